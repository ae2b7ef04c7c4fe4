package dev.bellows.pricing.importer;

/**
 * Adds a cloud to {@code bellows pricing import}. Providers are found by {@link java.util.ServiceLoader}, the built-in
 * ones too.
 */
public interface ImporterProvider {
    /** What the user calls the cloud, in any letter case, such as {@code hetzner}. */
    String name();

    /** A new importer, for one import. */
    Importer create(ImportContext context);
}
