package dev.bellows.pricing.catalog;

import dev.bellows.pricing.PricingException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Machine types and unit rates, of one region or several. Immutable. A row without a region holds in every region, and
 * one without a zone in every zone of its region but the Local Zones.
 */
public final class Catalog {
    private final List<MachineType> types;
    private final List<UnitRates> rates;
    private final RowIndex<MachineType> typeIndex;
    private final RowIndex<UnitRates> rateIndex;

    /** Where this is one region of a built-in catalogue: the cloud, whose other regions and shapes are at hand. */
    private final Optional<Cloud> builtInCloud;

    private final boolean zoned;

    /** Where this is made of layers: what they come to in a zone, and under the empty name across zones. */
    private final @Nullable Function<String, Catalog> zoneViews;

    private volatile @Nullable List<String> regions;

    /** What {@link #inZone} has given, and under the empty name what {@link #acrossZones} has. */
    private final Map<String, Catalog> byZone = new ConcurrentHashMap<>();

    Catalog(List<MachineType> types, List<UnitRates> rates, Optional<Cloud> builtInCloud) {
        this(types, rates, builtInCloud, null);
    }

    private Catalog(
            List<MachineType> types,
            List<UnitRates> rates,
            Optional<Cloud> builtInCloud,
            @Nullable Function<String, Catalog> zoneViews) {
        this.zoneViews = zoneViews;
        this.builtInCloud = builtInCloud;
        this.types = List.copyOf(types);
        this.rates = List.copyOf(rates);
        this.zoned = hasZone(this.types);
        this.typeIndex = new RowIndex<>(this.types);
        this.rateIndex = new RowIndex<>(this.rates);
    }

    private static boolean hasZone(List<MachineType> types) {
        for (MachineType type : types) {
            if (type.zone().isPresent()) {
                return true;
            }
        }
        return false;
    }

    /**
     * Keeps the rows in the order given. Rates that state no rate are left out.
     *
     * @throws IllegalArgumentException if a name comes twice in a region or zone, or a region has two currencies
     */
    public static Catalog of(Collection<MachineType> types, Collection<UnitRates> rates) {
        List<UnitRates> stated = new ArrayList<>();
        for (UnitRates one : rates) {
            if (!one.isEmpty()) {
                stated.add(one);
            }
        }
        Currencies currencies = new Currencies();
        for (CatalogRow catalogRow : types) {
            currencies.add(catalogRow);
        }
        for (CatalogRow catalogRow : stated) {
            currencies.add(catalogRow);
        }
        return new Catalog(List.copyOf(types), stated, Optional.empty());
    }

    /** List prices in USD for the cloud's {@link Cloud#defaultRegion}. */
    public static Catalog builtIn(Cloud cloud) {
        return builtIn(cloud, cloud.defaultRegion());
    }

    /**
     * List prices in USD for one region, in any letter case. Its rows are the types that have a price there, so it has
     * none outside the {@link #builtInRegions}. It still finds the shape of every type of the cloud.
     */
    public static Catalog builtIn(Cloud cloud, String region) {
        return BuiltInCatalog.of(cloud).inRegion(region);
    }

    /** The regions for which prices are built in, sorted. */
    public static List<String> builtInRegions(Cloud cloud) {
        return BuiltInCatalog.of(cloud).regions();
    }

    /** What {@link #find} gives of a built-in type in any region, without the time that loading its prices takes. */
    public static Optional<MachineType> builtInShape(Cloud cloud, String name) {
        return BuiltInCatalog.of(cloud).shape(name);
    }

    /**
     * Reads a CSV file, as {@link #write} or a spreadsheet saved it.
     *
     * @throws CatalogException if it cannot be read
     */
    public static Catalog read(Path file) {
        String name = file.toString();
        if (Files.isDirectory(file)) {
            throw new CatalogException(name, "this is a folder; a catalogue is one CSV file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return read(name, in);
        } catch (NoSuchFileException e) {
            throw new CatalogException(name, 0, "", "no such file", e);
        } catch (IOException e) {
            throw new CatalogException(name, 0, "", "the file cannot be read; check its path and permissions", e);
        }
    }

    /**
     * Reads CSV from a stream, which stays open. Messages call it {@code name}.
     *
     * @throws CatalogException if it cannot be read
     */
    public static Catalog read(String name, InputStream in) {
        return CatalogReader.read(name, in);
    }

    /** Writes CSV from which {@link #read} gets every value back exactly. */
    public void write(Appendable out) throws IOException {
        CatalogWriter.write(this, out);
    }

    /** Every row, those of single zones among them. {@link #acrossZones} has one for each type and region. */
    public List<MachineType> types() {
        return types;
    }

    public List<UnitRates> rates() {
        return rates;
    }

    /** The regions that rows name, sorted. */
    public List<String> regions() {
        List<String> known = regions;
        if (known == null) {
            // Threads that race here get equal answers.
            known = stated(CatalogRow::region);
            regions = known;
        }
        return known;
    }

    /** The zones that rows name, sorted. */
    public List<String> zones() {
        return zoned ? stated(CatalogRow::zone) : List.of();
    }

    /**
     * One row for each type of a region's catalogue, with the prices that hold in this zone: its own, else the region's.
     * A Local Zone or Wavelength Zone has its own or none. The answer is kept, so asking again costs nothing.
     */
    public Catalog inZone(String zone) {
        if (zoneViews != null) {
            return byZone.computeIfAbsent(zone, zoneViews);
        }
        if (zone.isEmpty()) {
            return acrossZones();
        }
        return byZone.computeIfAbsent(zone, name -> {
            boolean local = ZoneNames.localZoneOf(name).isPresent();
            return zoned || local
                    ? new Catalog(ZoneRows.inZone(types, name), rates, local ? Optional.empty() : builtInCloud)
                    : this;
        });
    }

    /**
     * One row for each type and region, for a machine whose zone is not known. Each price is the region's, else the mean
     * of those of its zones, Local Zones aside.
     */
    public Catalog acrossZones() {
        if (zoneViews != null) {
            return inZone("");
        }
        return zoned
                ? byZone.computeIfAbsent("", none -> new Catalog(ZoneRows.acrossZones(types), rates, builtInCloud))
                : this;
    }

    /**
     * The rows of this region, in any letter case, and those without a region that none of them replaces. A built-in
     * catalogue gives that of the region.
     */
    public Catalog inRegion(String region) {
        if (builtInCloud.isPresent()) {
            return builtIn(builtInCloud.get(), region);
        }
        List<MachineType> kept = typeIndex.inRegion(region);
        List<UnitRates> keptRates = rateIndex.inRegion(region);
        return kept.size() == types.size() && keptRates.size() == rates.size()
                ? this
                : new Catalog(kept, keptRates, Optional.empty());
    }

    /**
     * The type of that name: exactly, else ignoring letter case. A GCP custom name, such as {@code n2-custom-8-16384},
     * gives its shape, and a price where every rate that it needs is here. A type that is here for several regions
     * gives its shape alone; ask {@link #inRegion} first for its price, which is that of {@link #acrossZones}.
     */
    public Optional<MachineType> find(String name) {
        if (zoneViews != null) {
            return acrossZones().find(name);
        }
        List<MachineType> rows = zoned ? ZoneRows.acrossZones(typeIndex.named(name)) : typeIndex.named(name);
        if (rows.size() == 1) {
            return Optional.of(rows.get(0));
        }
        if (!rows.isEmpty()) {
            return rows.stream()
                    .filter(row -> row.cpu().isPresent() && row.memoryGiB().isPresent())
                    .findFirst()
                    .or(() -> Optional.of(rows.get(0)))
                    .map(MachineType::shape);
        }
        return CustomType.parse(name)
                .filter(custom -> cloud().orElse(Cloud.GCP) == Cloud.GCP)
                .map(custom -> custom.pricedBy(this))
                .or(() -> builtInCloud.flatMap(cloud -> builtInShape(cloud, name)));
    }

    /** The rates of that name, found as {@link #find} finds a type; absent if they are here for several regions. */
    public Optional<UnitRates> findRates(String name) {
        List<UnitRates> rows = rateIndex.named(name);
        return rows.size() == 1 ? Optional.of(rows.get(0)) : Optional.empty();
    }

    /** Up to three names that the user may have meant, nearest first. */
    public List<String> nearNames(String name) {
        return NearNames.of(
                name,
                builtInCloud
                        .map(cloud -> BuiltInCatalog.of(cloud).typeNames())
                        .orElseGet(() ->
                                types.stream().map(MachineType::name).distinct().toList()));
    }

    /** The currency, if the rows that state one agree. They always do within a region. */
    public Optional<String> currency() {
        List<String> currencies = stated(CatalogRow::currency);
        return currencies.size() == 1 ? Optional.of(currencies.get(0)) : Optional.empty();
    }

    /**
     * The oldest date of any row, such as {@code 2026-07-30} or {@code 2026-08}. A built-in catalogue, where a few old
     * rows would misdate all the rest, gives the date of most of its types.
     */
    public Optional<String> asOf() {
        if (builtInCloud.isPresent()) {
            return types.stream()
                    .flatMap(type -> type.asOf().stream())
                    .collect(Collectors.groupingBy(date -> date, TreeMap::new, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .max(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey);
        }
        return stated(CatalogRow::asOf).stream().findFirst();
    }

    /** The cloud whose names the types have, if there is just one. */
    public Optional<Cloud> cloud() {
        if (builtInCloud.isPresent()) {
            return builtInCloud;
        }
        List<Cloud> clouds = types.stream()
                .map(MachineType::name)
                .distinct()
                .flatMap(name -> Cloud.ofInstanceType(name).stream())
                .distinct()
                .toList();
        if (clouds.isEmpty() && !rates.isEmpty()) {
            return Optional.of(Cloud.GCP);
        }
        return clouds.size() == 1 ? Optional.of(clouds.get(0)) : Optional.empty();
    }

    Catalog withZoneViews(Function<String, Catalog> views) {
        return new Catalog(types, rates, builtInCloud, views);
    }

    Catalog requireOneRegion() {
        List<String> regions = regions();
        if (regions.size() > 1) {
            throw new PricingException(
                    "the catalogue holds several regions; choose one of " + String.join(", ", regions));
        }
        return this;
    }

    private List<String> stated(Function<CatalogRow, Optional<String>> field) {
        // Nearly all rows say the same, and comparing without case is slow, so repeats go first.
        Set<String> spellings = new LinkedHashSet<>();
        for (List<? extends CatalogRow> rows : List.of(types, rates)) {
            for (CatalogRow row : rows) {
                Optional<String> value = field.apply(row);
                if (value.isPresent()) {
                    spellings.add(value.get());
                }
            }
        }
        TreeSet<String> values = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        values.addAll(spellings);
        return List.copyOf(values);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Catalog catalog && types.equals(catalog.types) && rates.equals(catalog.rates);
    }

    @Override
    public int hashCode() {
        return Objects.hash(types, rates);
    }

    @Override
    public String toString() {
        return "Catalog[" + types.size() + " types, " + rates.size() + " rates, regions=" + regions() + "]";
    }
}
