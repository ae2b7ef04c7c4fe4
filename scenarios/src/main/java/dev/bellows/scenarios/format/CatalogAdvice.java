package dev.bellows.scenarios.format;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.scenarios.format.platform.Platform;
import java.util.Optional;

/** The commands that make a catalogue for a region. */
final class CatalogAdvice {
    private CatalogAdvice() {}

    /** For a platform whose cloud has an importer and no built-in catalogue. */
    static Optional<String> ofPlatform(Platform platform) {
        return Optional.of("no built-in catalogue has " + platform
                        + "'s machine types; write one with bellows pricing import " + platform.id()
                        + ", and name it in pricing.catalog")
                .filter(advice -> platform == Platform.HETZNER || platform == Platform.DIGITALOCEAN);
    }

    static String of(Optional<Cloud> cloud, String region) {
        // The text is meant to be pasted into a shell, so only a plain name goes into it.
        String name = region.matches("[a-z0-9-]+") ? region : "REGION";
        if (cloud.isEmpty()) {
            return "Add rows for " + name + " to the catalogue, or give each node group an hourlyPrice.";
        }
        String commands = switch (cloud.get()) {
            case AWS -> """
                    curl -o offer.json https://pricing.us-east-1.amazonaws.com/offers/v1.0/aws/AmazonEC2/current/REGION/index.json
                    aws ec2 describe-spot-price-history --region REGION --product-descriptions Linux/UNIX --start-time "$(date -u +%FT%TZ)" --output json > spot.json
                    bellows pricing import aws offer.json spot.json --out prices.csv
                    """;
            case AZURE -> """
                    curl -G -o page1.json https://prices.azure.com/api/retail/prices --data-urlencode "\\$filter=serviceName eq 'Virtual Machines' and armRegionName eq 'REGION'"
                    # and each page's NextPageLink, as page2.json and so on
                    bellows pricing import azure page*.json --out prices.csv
                    """;
            case GCP -> """
                    curl -o skus1.json -H "Authorization: Bearer $(gcloud auth print-access-token)" "https://cloudbilling.googleapis.com/v1/services/6F81-5844-456A/skus?pageSize=5000"
                    # and again with &pageToken= each page's nextPageToken, as skus2.json and so on
                    gcloud compute machine-types list --filter="zone~^REGION" --format=json > types.json
                    bellows pricing import gcp skus*.json types.json --out prices.csv
                    """;
        };
        return "To make a catalogue for " + name + ":\n"
                + commands.replace("REGION", name).indent(2) + "Then add --set pricing.catalog=prices.csv";
    }
}
