package dev.bellows.pricing.catalog;

import dev.bellows.simulator.Internal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One catalogue in a list of them. A built-in one loads no prices until a region is asked for. */
@Internal
public sealed interface CatalogLayer {
    /** The cloud's id, or the file as the user wrote it. */
    String name();

    /** How a sentence names it. */
    String title();

    /** Empty where its rows hold everywhere. */
    List<String> regions();

    Catalog inRegion(String region);

    /** What holds where nothing names a region. */
    Catalog whole();

    /** The type, of which only the shape is sure to be given. */
    Optional<MachineType> find(String type);

    Optional<Cloud> cloud();

    /** Those that its rows state. */
    Set<String> currencies();

    /** A cloud's list prices. */
    record BuiltIn(Cloud of) implements CatalogLayer {
        @Override
        public String name() {
            return of.id();
        }

        @Override
        public String title() {
            return "the built-in " + of.id() + " catalogue";
        }

        @Override
        public List<String> regions() {
            return Catalog.builtInRegions(of);
        }

        @Override
        public Catalog inRegion(String region) {
            return Catalog.builtIn(of, region);
        }

        @Override
        public Catalog whole() {
            return Catalog.builtIn(of);
        }

        @Override
        public Optional<MachineType> find(String type) {
            return Catalog.builtInShape(of, type);
        }

        @Override
        public Optional<Cloud> cloud() {
            return Optional.of(of);
        }

        @Override
        public Set<String> currencies() {
            return Set.of("USD");
        }
    }

    /** A catalogue of the user's. */
    record OwnFile(String name, Catalog whole) implements CatalogLayer {
        @Override
        public String title() {
            return "the catalogue " + name;
        }

        @Override
        public List<String> regions() {
            return whole.regions();
        }

        @Override
        public Catalog inRegion(String region) {
            return whole.inRegion(region);
        }

        @Override
        public Optional<MachineType> find(String type) {
            return whole.find(type);
        }

        @Override
        public Optional<Cloud> cloud() {
            return whole.cloud();
        }

        @Override
        public Set<String> currencies() {
            Set<String> codes = new TreeSet<>();
            Stream.<CatalogRow>concat(whole.types().stream(), whole.rates().stream())
                    .forEach(row -> row.currency().ifPresent(codes::add));
            return codes;
        }
    }
}
