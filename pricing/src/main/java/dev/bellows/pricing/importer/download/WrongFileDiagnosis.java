package dev.bellows.pricing.importer.download;

import dev.bellows.pricing.catalog.CatalogException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says what a file is when it is none of the importer's formats: another cloud's, an error page, or unknown. */
final class WrongFileDiagnosis {
    /** Fields that only one cloud has at the top of a page or a record. */
    private static final Map<String, String> CLOUD_BY_FIELD = cloudByField();

    private static final int MAX_ERROR_LENGTH = 300;
    private static final Pattern PAGE_TITLE = Pattern.compile("(?i)<(?:title|Message)>([^<]{1,200})<");

    private final String cloud;
    private final String formats;

    WrongFileDiagnosis(String cloud, String formats) {
        this.cloud = cloud;
        this.formats = formats;
    }

    private static Map<String, String> cloudByField() {
        Map<String, String> cloudByField = new HashMap<>();
        Stream.of("offerCode", "products", "PriceList", "SpotPriceHistory", "SpotPrice", "InstanceTypes", "VCpuInfo")
                .forEach(field -> cloudByField.put(field, "aws"));
        Stream.of("BillingCurrency", "NextPageLink", "armSkuName", "retailPrice", "locationInfo")
                .forEach(field -> cloudByField.put(field, "azure"));
        Stream.of("skus", "serviceRegions", "pricingInfo", "guestCpus")
                .forEach(field -> cloudByField.put(field, "gcp"));
        Stream.of("server_types", "server_type", "cpu_type").forEach(field -> cloudByField.put(field, "hetzner"));
        Stream.of("sizes", "price_hourly").forEach(field -> cloudByField.put(field, "digitalocean"));
        return cloudByField;
    }

    /** Refuses at the first field of another cloud, so as not to read gigabytes first. */
    void refuseIfForeign(PriceRecord object, String field) {
        String owner = CLOUD_BY_FIELD.get(field);
        if (owner != null && !owner.equals(cloud)) {
            throw foreign(object, owner);
        }
    }

    CatalogException tooLarge(PriceRecord object, String field) {
        return object.problem(unknown("its field " + PriceRecord.quote(field) + " is larger than any record"));
    }

    CatalogException ofJson(PriceRecord object) {
        Optional<String> error = Stream.of(object.get("error"), object.get("Error"), object)
                .flatMap(part -> Stream.of(part.text("message"), part.text("Message"), part.text()))
                .filter(text -> !text.isEmpty())
                .findFirst();
        if (error.isPresent()) {
            return object.problem(errorPage("the API's error message", error.get()));
        }
        Optional<String> owner = owner(object).filter(other -> !other.equals(cloud));
        if (owner.isPresent()) {
            return foreign(object, owner.get());
        }
        List<String> fields = object.children().stream()
                .map(field -> PriceRecord.quote(field.name()))
                .toList();
        return object.problem(
                unknown(fields.isEmpty() ? "it has no fields" : "it has the fields " + ImportLog.abbreviate(fields)));
    }

    CatalogException ofText(PriceFile file) {
        String head = file.head();
        String message;
        if (head.startsWith("<")) {
            Matcher title = PAGE_TITLE.matcher(head);
            message = errorPage("an HTML or XML page", title.find() ? title.group(1) : "");
        } else if (head.startsWith("PK\3\4")) {
            message = "is a zip archive or a workbook; give the JSON or CSV file itself, plain or gzipped";
        } else if (head.contains("OfferTermCode") && !cloud.equals("aws")) {
            return foreign(PriceRecord.of(file.name(), 1, "", ""), "aws");
        } else if (head.startsWith("instanceType,")) {
            message = "is a catalogue already, and needs no import";
        } else {
            message = unknown("it starts with "
                            + PriceRecord.quote(head.lines().findFirst().orElse("")))
                    + ". Ask the cloud's command for JSON output";
        }
        return new CatalogException(file.name(), message);
    }

    /** The owner of a format that has no distinctive top-level field. */
    private static Optional<String> owner(PriceRecord object) {
        if (object.has("product") || object.has("vers") || object.has("manifest")) {
            return Optional.of("aws");
        }
        if (object.has("Items") || object.get("value").children().stream().anyMatch(sku -> sku.has("resourceType"))) {
            return Optional.of("azure");
        }
        boolean google =
                object.text("kind").startsWith("compute#") || object.text("id").endsWith("/machineTypes");
        return google ? Optional.of("gcp") : Optional.empty();
    }

    private CatalogException foreign(PriceRecord object, String owner) {
        return object.problem("looks like a file of " + owner + ", but this import is for " + cloud
                + "; import each cloud by itself");
    }

    private static String errorPage(String kind, String says) {
        String shown = says.strip().substring(0, Math.min(says.strip().length(), MAX_ERROR_LENGTH));
        return "is " + kind + ", not prices, so the download failed" + (shown.isEmpty() ? "" : ": " + shown);
    }

    private String unknown(String clue) {
        return "is in no format known for " + cloud + " (" + clue + "). Known are " + formats;
    }
}
