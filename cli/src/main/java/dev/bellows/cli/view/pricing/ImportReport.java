package dev.bellows.cli.view.pricing;

import dev.bellows.cli.io.Streams;
import dev.bellows.cli.view.text.DiagnosticViews;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.Words;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.importer.ImportResult;
import dev.bellows.pricing.importer.ImportedFile;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Says what an import read, kept and dropped, in words and in JSON. */
public record ImportReport(String cloud, ImportResult result) {
    private static final int REGIONS_NAMED = 4;

    /** Rates alone price GCP's custom types, so they are worth writing. */
    public boolean isEmpty() {
        return result.catalog().types().isEmpty() && result.catalog().rates().isEmpty();
    }

    public void sayWhatWasRead(Streams streams) {
        for (ImportedFile file : result.files()) {
            streams.say(
                    "read",
                    file.name() + " (" + (file.formats().isEmpty() ? "nothing" : Words.list(file.formats())) + ")");
        }
        sayCounts(streams, "kept", result.kept());
        sayCounts(streams, "dropped", result.dropped());
        result.warnings().forEach(warning -> streams.say("warning", warning));
    }

    public String whyEmpty() {
        String why = result.dropped().isEmpty()
                ? "they hold no record that makes one"
                : "the most common reason to drop a record was: "
                        + largestFirst(result.dropped()).get(0).getKey();
        return "no machine type was found in the files, so nothing is written; " + why
                + "\nSee 'bellows pricing import --help' for what to download.";
    }

    /** What the catalogue holds, and how many of its cells are filled. */
    public String contents() {
        Catalog catalog = result.catalog();
        List<String> regions = catalog.regions();
        String where = regions.size() > REGIONS_NAMED ? Words.count(regions.size(), "region") : Words.list(regions);
        return Words.count(catalog.acrossZones().types().size(), "machine type")
                + (catalog.rates().isEmpty()
                        ? ""
                        : " and " + Words.count(catalog.rates().size(), "unit rate"))
                + (regions.isEmpty() ? "" : " in " + where)
                + (catalog.zones().isEmpty()
                        ? ""
                        : ", with prices for " + Words.count(catalog.zones().size(), "zone"))
                + catalog.asOf().map(date -> ", as of " + date).orElse(", undated")
                + "\n" + count(type -> type.onDemandHourly().isPresent()) + " with an on-demand price, "
                + count(type -> type.spotHourly().isPresent()) + " with a spot price, "
                + count(type -> type.cpu().isPresent() && type.memoryGiB().isPresent()) + " with cpu and memory";
    }

    public void writeJson(Writer out) {
        JsonOutput.document(out, json -> {
            json.text("cloud", cloud);
            json.objects("files", result.files(), file -> {
                json.text("name", file.name());
                json.texts("formats", file.formats());
            });
            json.map("kept", result.kept(), json::whole);
            json.map("dropped", result.dropped(), json::whole);
            DiagnosticViews.write(json, result.diagnostics());
            json.objects("types", result.catalog().acrossZones().types(), type -> ListingJson.type(type, json));
            json.objects(
                    "zonePrices",
                    result.catalog().types().stream()
                            .filter(type -> type.zone().isPresent())
                            .toList(),
                    type -> ListingJson.type(type, json));
            json.objects("rates", result.catalog().rates(), rates -> ListingJson.rates(rates, json));
        });
    }

    private String count(Predicate<MachineType> test) {
        return Words.number(result.catalog().types().stream()
                .filter(test)
                .map(type -> List.of(type.name(), type.region()))
                .distinct()
                .count());
    }

    private static void sayCounts(Streams streams, String label, Map<String, Long> counts) {
        long total = counts.values().stream().mapToLong(Long::longValue).sum();
        int width = Words.number(total).length();
        StringBuilder text = new StringBuilder(Words.count(total, "record"));
        for (Map.Entry<String, Long> entry : largestFirst(counts)) {
            String count = Words.number(entry.getValue());
            text.append('\n').append(" ".repeat(width - count.length())).append(count);
            text.append("  ").append(entry.getKey());
        }
        streams.say(label, text.toString());
    }

    private static List<Map.Entry<String, Long>> largestFirst(Map<String, Long> counts) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .toList();
    }
}
