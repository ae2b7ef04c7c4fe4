package dev.bellows.pricing.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.GZIPInputStream;

/**
 * One cloud's built-in shapes and prices, in the files that docs/reference/pricing.md describes. A region is read when it is
 * first asked for. Nearly every run needs one, and {@link CatalogReader} is slow to start, so this relies on the files
 * being plain: their columns in order, and no quotes. A test checks that both readers agree.
 */
final class BuiltInCatalog {
    private static final Map<Cloud, BuiltInCatalog> BY_CLOUD = new ConcurrentHashMap<>();
    private static final String USD = "USD";

    /** A row of {@code regions.csv}. A region's file dates only its on-demand prices. */
    private record Dates(String spotAsOf, String windowsAsOf) {}

    private final Cloud cloud;
    private final Map<String, Dates> regions = new LinkedHashMap<>();

    /** The rows of {@code shapes.csv} by their name in lower case, left as text until they are needed. */
    private final Map<String, String> shapes = new HashMap<>();

    private final Map<String, Catalog> loaded = new ConcurrentHashMap<>();

    private BuiltInCatalog(Cloud cloud) {
        this.cloud = cloud;
        for (String row : rows("regions.csv")) {
            String[] cells = cells(row);
            regions.put(cells[0], new Dates(cells[1], cells[2]));
        }
        for (String row : rows("shapes.csv")) {
            shapes.put(normalize(firstCell(row)), row);
        }
    }

    static BuiltInCatalog of(Cloud cloud) {
        return BY_CLOUD.computeIfAbsent(cloud, BuiltInCatalog::new);
    }

    List<String> regions() {
        return List.copyOf(regions.keySet());
    }

    List<String> typeNames() {
        return shapes.values().stream().map(BuiltInCatalog::firstCell).sorted().toList();
    }

    Optional<MachineType> shape(String name) {
        if (shapes.containsKey(normalize(name))) {
            return Optional.of(shapeBuilder(name).build());
        }
        return cloud == Cloud.GCP ? CustomType.parse(name).map(CustomType::shape) : Optional.empty();
    }

    Catalog inRegion(String name) {
        return regions.containsKey(normalize(name))
                ? loaded.computeIfAbsent(normalize(name), this::load)
                : new Catalog(List.of(), List.of(), Optional.of(cloud));
    }

    private Catalog load(String name) {
        Dates dates = Objects.requireNonNull(regions.get(name));
        List<MachineType> types = new ArrayList<>();
        for (String row : rows(name.concat(".csv.gz"))) {
            types.add(readPricedType(cells(row), name, dates));
        }
        return new Catalog(types, cloud == Cloud.GCP ? rates(name) : List.of(), Optional.of(cloud));
    }

    /** A few retired types have a price and no shape. */
    private MachineType.Builder shapeBuilder(String name) {
        String row = shapes.get(normalize(name));
        if (row == null) {
            return MachineType.builder(name);
        }
        String[] cells = cells(row);
        MachineType.Builder type = MachineType.builder(cells[0])
                .cpu(Double.parseDouble(cells[1]))
                .memoryGiB(Double.parseDouble(cells[2]))
                .gpuModel(cells[4])
                .arch(cells[5]);
        if (!cells[3].isEmpty()) {
            type.gpus(Integer.parseInt(cells[3]));
        }
        return cells[6].isEmpty() ? type : type.maxPods(Integer.parseInt(cells[6]));
    }

    private MachineType readPricedType(String[] cells, String region, Dates dates) {
        String asOf = cells[3];
        MachineType.Builder type =
                shapeBuilder(cells[0]).region(region).currency(USD).asOf(asOf);
        if (!cells[1].isEmpty()) {
            type.onDemandHourly(Double.parseDouble(cells[1]));
        }
        if (!cells[2].isEmpty()) {
            type.spotHourly(Double.parseDouble(cells[2])).spotAsOf(unlessSame(dates.spotAsOf(), asOf));
        }
        if (!cells[4].isEmpty()) {
            type.windowsHourly(Double.parseDouble(cells[4])).windowsAsOf(unlessSame(dates.windowsAsOf(), asOf));
        }
        return type.build();
    }

    private static String unlessSame(String date, String asOf) {
        return date.equals(asOf) ? "" : date;
    }

    private List<UnitRates> rates(String region) {
        List<UnitRates> rates = new ArrayList<>();
        for (String row : rows("rates.csv")) {
            String[] cells = cells(row);
            if (cells[1].equals(region)) {
                rates.add(new UnitRates(
                        cells[0],
                        Optional.of(region),
                        number(cells[2]),
                        number(cells[3]),
                        number(cells[4]),
                        number(cells[5]),
                        number(cells[6]),
                        number(cells[7]),
                        Optional.of(USD),
                        Optional.of(cells[8])));
            }
        }
        return rates;
    }

    /** One of the cloud's files, unpacked. */
    InputStream open(String file) throws IOException {
        InputStream stored = Objects.requireNonNull(
                BuiltInCatalog.class.getResourceAsStream(String.join("/", cloud.id(), file)), file);
        return file.endsWith(".gz") ? new GZIPInputStream(stored) : stored;
    }

    /** The lines under the header. */
    List<String> rows(String file) {
        try (InputStream in = open(file)) {
            String[] lines = new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n", 0);
            return Arrays.asList(lines).subList(1, lines.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String[] cells(String row) {
        return row.split(",", -1);
    }

    static String firstCell(String row) {
        return row.substring(0, row.indexOf(','));
    }

    private static String normalize(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static OptionalDouble number(String cell) {
        return cell.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(Double.parseDouble(cell));
    }
}
