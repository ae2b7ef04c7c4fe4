package dev.bellows.pricing.importer;

import dev.bellows.pricing.PricingException;
import dev.bellows.pricing.Providers;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.CatalogException;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.importer.download.Downloads;
import dev.bellows.pricing.importer.download.ImportLog;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/**
 * Joins a cloud's own price and machine files into a catalogue. Files are recognised by content and streamed, gzipped
 * or not, and their order makes no difference.
 *
 * <pre>{@code
 * ImportResult result = PriceImport.of(Cloud.AWS).file(offer).file(instanceTypes).region("eu-west-1").run();
 * }</pre>
 */
public final class PriceImport {
    private record Source(String name, LongSupplier size, Function<Downloads, List<String>> reader) {}

    private static final long UNKNOWN_SIZE = -1;
    private static final int LAST_YEAR = 9999;

    private final ImporterProvider provider;
    private final List<Source> sources = new ArrayList<>();
    private final List<String> regions = new ArrayList<>();
    private Optional<LocalDate> asOf = Optional.empty();
    private Optional<LocalDate> today = Optional.empty();
    private ImportProgress progress = (bytes, totalBytes) -> {};

    private PriceImport(ImporterProvider provider) {
        this.provider = provider;
    }

    public static PriceImport of(Cloud cloud) {
        return of(cloud.id(), PriceImport.class.getClassLoader());
    }

    /**
     * An import for the cloud of that name, in any letter case: a built-in one, or that of an {@link ImporterProvider}
     * which {@code plugins} finds.
     *
     * @throws PricingException if there is none, or a plug-in cannot be loaded
     */
    public static PriceImport of(String cloud, ClassLoader plugins) {
        Providers<ImporterProvider> providers = new Providers<>(
                "importer", ImporterProvider.class, ImporterProvider::name, plugins, PricingException::new);
        List<String> names = providers.names();
        return names.stream()
                .filter(name -> names.contains(cloud) ? name.equals(cloud) : name.equalsIgnoreCase(cloud))
                .findFirst()
                .map(name -> new PriceImport(providers.named(name)))
                .orElseThrow(() -> new PricingException("unknown cloud \"" + cloud + "\"; the cloud comes first, and"
                        + " the known ones are " + String.join(", ", names) + "\nFor any other, write its prices as a"
                        + " CSV file with the columns instanceType,cpu,memoryGiB,onDemandHourly and name that as"
                        + " pricing.catalog (docs/reference/pricing.md), or add an importer with --plugin."));
    }

    /** The cloud's name, as its importer spells it. */
    public String cloud() {
        return provider.name();
    }

    /** Adds a file. */
    public PriceImport file(Path path) {
        sources.add(new Source(path.toString(), () -> size(path), downloads -> downloads.read(path)));
        return this;
    }

    /** Adds a stream, which {@link #run} reads and leaves open. Messages call it {@code name}. */
    public PriceImport stream(String name, InputStream bytes) {
        sources.add(new Source(name, () -> UNKNOWN_SIZE, downloads -> downloads.read(name, bytes)));
        return this;
    }

    /** Keeps this region, and any others named so. Without it, every region in the files is kept. */
    public PriceImport region(String region) {
        if (region.isBlank()) {
            throw new IllegalArgumentException("the name of a region is empty");
        }
        regions.add(region.strip());
        return this;
    }

    /** Dates the prices that their files do not date. Without it they stay undated, as a file's age proves nothing.
     * Only the prices in force on that day count. */
    public PriceImport asOf(LocalDate day) {
        if (day.getYear() < 0 || day.getYear() > LAST_YEAR) {
            throw new IllegalArgumentException("the year must have four digits, got " + day);
        }
        this.asOf = Optional.of(day);
        return this;
    }

    /** The day on which prices must be in force, unless {@link #asOf} names one. It dates nothing. */
    public PriceImport today(LocalDate day) {
        this.today = Optional.of(day);
        return this;
    }

    public PriceImport progress(ImportProgress listener) {
        this.progress = Objects.requireNonNull(listener);
        return this;
    }

    /**
     * Reads the files.
     *
     * @throws CatalogException if one cannot be read, is cut off, or is in none of this cloud's formats
     */
    public ImportResult run() {
        long[] sizes = sources.stream().mapToLong(one -> one.size().getAsLong()).toArray();
        OptionalLong total = LongStream.of(sizes).anyMatch(size -> size == UNKNOWN_SIZE)
                ? OptionalLong.empty()
                : OptionalLong.of(LongStream.of(sizes).sum());
        AtomicLong read = new AtomicLong();
        ImportLog log = new ImportLog(regions, asOf.or(() -> today));
        ImportContext context = new ImportContext(log, asOf);
        Importer importer = provider instanceof BuiltInImporterProvider
                ? provider.create(context)
                : new PluginImporter(provider, context);
        Downloads downloads = new Downloads(importer::read, bytes -> progress.read(read.addAndGet(bytes), total));
        List<ImportedFile> files = new ArrayList<>();
        for (Source source : sources) {
            files.add(new ImportedFile(source.name(), source.reader().apply(downloads)));
        }
        files.sort(Comparator.comparing(ImportedFile::name));
        Catalog catalog = importer.finish();
        return new ImportResult(
                asOf.map(day -> dated(catalog, day.toString())).orElse(catalog),
                files,
                log.kept(),
                log.dropped(),
                log.diagnostics());
    }

    private static Catalog dated(Catalog catalog, String day) {
        return Catalog.of(
                catalog.types().stream()
                        .map(type -> type.asOf().isEmpty()
                                        && (type.onDemandHourly().isPresent()
                                                || type.spotHourly().isPresent())
                                ? type.toBuilder().asOf(day).build()
                                : type)
                        .toList(),
                catalog.rates().stream()
                        .map(rates ->
                                rates.toBuilder().asOf(rates.asOf().orElse(day)).build())
                        .toList());
    }

    /** Refuses a missing file now, rather than after the gigabytes before it. */
    private static long size(Path path) {
        if (Files.notExists(path)) {
            throw new CatalogException(path.toString(), "no such file");
        }
        return Files.isRegularFile(path) ? path.toFile().length() : UNKNOWN_SIZE;
    }
}
