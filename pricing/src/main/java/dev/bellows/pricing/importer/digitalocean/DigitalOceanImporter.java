package dev.bellows.pricing.importer.digitalocean;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.importer.download.AvailabilityWarning;
import dev.bellows.pricing.importer.download.CloudImporter;
import dev.bellows.pricing.importer.download.CountedListing;
import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.ImportWarning;
import dev.bellows.pricing.importer.download.JsonCursor;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a catalogue of DigitalOcean's Droplet sizes, with a row for each region that sells one. */
public final class DigitalOceanImporter implements CloudImporter {
    private static final String SIZES = "sizes";
    private static final Pattern PAGE_NUMBER = Pattern.compile("[?&]page=(\\d{1,9})");

    private final ImportLog log;
    private final CountedListing listing = new CountedListing(SIZES);
    private final SortedMap<String, DropletSize> sizes = new TreeMap<>();
    private final SortedSet<String> conflicting = new TreeSet<>();

    /** Those that a node pool may have; empty if the files do not say. */
    private final Set<String> nodeSizes = new HashSet<>();

    public DigitalOceanImporter(ImportLog log) {
        this.log = log;
    }

    @Override
    public Optional<String> read(JsonCursor json) {
        List<String> slugs = new ArrayList<>();
        PriceRecord object =
                json.envelope(Map.of(SIZES, () -> json.records(size -> slugs.add(add(DropletSize.of(size, true))))));
        if (object.has(SIZES)) {
            if (object.has("meta") || object.has("links")) {
                listing.add(
                        slugs,
                        object.get("meta").get("total").whole(),
                        highestPage(object.get("links").get("pages")));
            }
        } else if (object.has("slug") && object.has("vcpus")) {
            // doctl prints bare records, and leaves out every field that is false.
            add(DropletSize.of(object, false));
        } else if (object.get("options").has(SIZES)) {
            object.get("options").get(SIZES).children().forEach(size -> nodeSizes.add(size.required("slug")));
            return Optional.of("Kubernetes options");
        } else {
            return Optional.empty();
        }
        return Optional.of(SIZES);
    }

    @Override
    public String formats() {
        return "the answers of /v2/sizes and /v2/kubernetes/options, and `doctl compute size list -o json`";
    }

    /** A page does not state its own number, which is one more than that of its link {@code prev}. */
    private static int highestPage(PriceRecord links) {
        int highest = 1;
        for (PriceRecord link : links.children()) {
            Matcher number = PAGE_NUMBER.matcher(link.text());
            if (number.find()) {
                highest = Math.max(
                        highest,
                        Integer.parseInt(number.group(1)) + (link.name().equals("prev") ? 1 : 0));
            }
        }
        return highest;
    }

    private String add(DropletSize size) {
        String slug = size.type().name();
        DropletSize earlier = sizes.put(slug, size);
        if (earlier != null && !earlier.equals(size)) {
            conflicting.add(slug);
        }
        return slug;
    }

    @Override
    public Catalog finish() {
        listing.check(log);
        if (!conflicting.isEmpty()) {
            CountedListing.mixed(log, "they disagree on " + ImportLog.abbreviate(conflicting));
        }
        List<MachineType> rows = new ArrayList<>();
        List<String> unavailable = new ArrayList<>();
        List<String> withoutPrice = new ArrayList<>();
        sizes.forEach((slug, size) -> {
            List<String> regions = size.regions().stream().filter(log::wants).toList();
            if (!nodeSizes.isEmpty() && !nodeSizes.contains(slug)) {
                log.drop("not for Kubernetes nodes");
            } else if (size.regions().isEmpty()) {
                log.drop("not available");
                unavailable.add(slug);
            } else if (regions.isEmpty()) {
                log.drop("another region");
            } else if (size.type().onDemandHourly().isEmpty()) {
                log.drop("no hourly price");
                withoutPrice.add(slug);
            } else {
                log.keep("size");
                regions.forEach(region ->
                        rows.add(size.type().toBuilder().region(region).build()));
            }
        });
        AvailabilityWarning.IMPORT_TYPES_UNAVAILABLE.report(unavailable, log);
        if (!withoutPrice.isEmpty()) {
            log.warn(ImportWarning.IMPORT_PRICES_MISSING, "no hourly price for " + ImportLog.abbreviate(withoutPrice));
        }
        rows.sort(Comparator.comparing((MachineType row) -> row.region().orElse(""))
                .thenComparing(MachineType::name));
        return Catalog.of(rows, List.of());
    }
}
