package dev.bellows.pricing.importer;

import dev.bellows.pricing.PricingException;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.CatalogException;
import dev.bellows.pricing.importer.download.ImportLog;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Someone else's importer: its failures are put down to it, and it need not know of {@code --region}. */
final class PluginImporter implements Importer {
    private final String cloud;
    private final ImportLog log;
    private final Importer importer;

    PluginImporter(ImporterProvider provider, ImportContext context) {
        this.cloud = provider.name();
        this.log = context.log();
        this.importer = guarded(cloud, () -> provider.create(context));
    }

    @Override
    public List<String> read(String name, InputStream bytes) throws IOException {
        try {
            return List.copyOf(importer.read(name, bytes));
        } catch (CatalogException | UncheckedIOException e) {
            throw e;
        } catch (RuntimeException | LinkageError e) {
            throw new CatalogException(name, 0, "", failed(cloud, e), e);
        }
    }

    @Override
    public Catalog finish() {
        Catalog all = guarded(cloud, importer::finish);
        return Catalog.of(
                all.types().stream().filter(type -> keeps(type.region())).toList(),
                all.rates().stream().filter(rates -> keeps(rates.region())).toList());
    }

    private boolean keeps(Optional<String> region) {
        return region.isEmpty() || !log.dropsRegion(region.get());
    }

    private static <T> T guarded(String cloud, Supplier<T> call) {
        try {
            return Objects.requireNonNull(call.get(), "it returned null");
        } catch (CatalogException e) {
            throw e;
        } catch (RuntimeException | LinkageError e) {
            throw new PricingException(failed(cloud, e), e);
        }
    }

    private static String failed(String cloud, Throwable failure) {
        return "the importer \"" + cloud + "\" failed: "
                + Objects.requireNonNullElseGet(failure.getMessage(), failure::toString);
    }
}
