package dev.bellows.pricing.importer;

import dev.bellows.pricing.PricingException;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.clouds.CloudImporter;
import dev.bellows.pricing.clouds.ImportLog;
import dev.bellows.pricing.clouds.aws.AwsImporter;

/** Picks the importer of a cloud. */
final class Importers {
    private Importers() {}

    static CloudImporter of(Cloud cloud, ImportLog log) {
        return switch (cloud) {
            case AWS -> new AwsImporter(log);
            case AZURE, GCP -> throw new PricingException("there is no importer for " + cloud.id());
        };
    }
}
