package dev.bellows.scenarios.format;

import dev.bellows.pricing.PriceBasis;
import dev.bellows.pricing.PriceSource;
import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModels;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.CatalogPricing;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.optimum.Packing;
import dev.bellows.simulator.optimum.Recommendation;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The machine types that a scenario could buy, and their prices.
 *
 * @param region the one that the scenario states or that its zones show
 * @param types each knows its cpu and memory
 * @param typesOfRegion the same for any region, as a cluster may span several
 * @param basisOfNodes says where the prices of some nodes come from
 * @param sourcesOfGroups says which layer gave each of some groups its price
 * @param assumed whether the cloud is a guess, as nothing in the scenario shows one
 */
public record CandidateMachineTypes(
        Optional<Cloud> cloud,
        Optional<Platform> shownPlatform,
        boolean prefixDelegation,
        Optional<String> region,
        List<MachineType> types,
        Function<String, List<MachineType>> typesOfRegion,
        PricingModel model,
        Function<Collection<NodeSpec>, PriceBasis> basisOfNodes,
        Function<List<NodeGroup>, List<PriceSource>> sourcesOfGroups,
        boolean assumed) {
    /** Those of the scenario's catalogue; without one, those of the first cloud that has a type that is wanted. */
    public static CandidateMachineTypes of(ScenarioSpec spec, Predicate<MachineType> wanted, ClassLoader plugins) {
        ScenarioPrices prices = spec.prices(spec.nodeGroups(), plugins, new Warnings());
        boolean assumed = !prices.catalogs().exists();
        Value model = spec.field("pricing", "cloud");
        if (assumed && !model.textOr(PricingModels.RATES).equals(PricingModels.RATES)) {
            throw model.error(
                    "the pricing model " + model.text() + " lists no machine types for --catalog; set pricing.catalog"
                            + ", or name the candidates with --node-group");
        }
        Optional<String> toImport = CatalogAdvice.ofPlatform(spec.platform());
        if (assumed && toImport.isPresent()) {
            throw new InputException(Location.NOWHERE, toImport.get());
        }
        if (assumed) {
            Cloud cloud = Stream.of(Cloud.values())
                    .filter(one -> Catalog.builtIn(one).types().stream().anyMatch(wanted))
                    .findFirst()
                    .orElse(Cloud.AWS);
            prices = spec.with("pricing.cloud", cloud.id()).prices(spec.nodeGroups(), plugins, new Warnings());
        }
        if (prices.basis().advice().isPresent()) {
            throw new InputException(Location.NOWHERE, prices.basis().advice().get());
        }
        ScenarioPrices found = prices;
        CatalogChoice catalogs = prices.catalogs();
        Catalog catalog = catalogs.local(List.of())
                .orElseThrow(() -> new InputException(
                        Location.NOWHERE,
                        "there are no machine types for --catalog in "
                                + catalogs.region().orElse("") + ": "
                                + catalogs.coverage(catalogs.region().orElse(""))));
        return new CandidateMachineTypes(
                catalogs.cloud(),
                spec.shownPlatform(),
                spec.delegatesPrefixes(),
                catalogs.region(),
                sized(catalog),
                region -> sized(catalogs.inRegion(region)),
                prices.model(),
                prices::basisOf,
                groups -> found.sources(groups, spec.nodeGroups()),
                assumed);
    }

    /** Those of a model that was given in code. */
    public static CandidateMachineTypes of(PricingModel model, PriceBasis basis) {
        if (model instanceof CatalogPricing pricing) {
            return new CandidateMachineTypes(
                    pricing.catalog().cloud(),
                    Optional.empty(),
                    false,
                    Optional.empty(),
                    sized(pricing.catalog()),
                    region -> sized(pricing.catalog().inRegion(region)),
                    model,
                    unused -> basis,
                    unused -> List.of(),
                    false);
        }
        throw new InputException(
                Location.NOWHERE, "the pricing model lists no machine types; give the scenario a CatalogPricing");
    }

    /** What makes nodes of the types: the scenario's platform or, where it shows none, the cloud's managed service. */
    public Platform platform() {
        return shownPlatform.or(() -> cloud.map(Platform::managedOn)).orElse(Platform.PLAIN);
    }

    /** Where the prices of all the types come from. */
    public PriceBasis basis() {
        return basisOfNodes.apply(List.of());
    }

    /** Where the prices of an answer's groups come from: today's, the recommended ones, and those of the packing. */
    public PriceBasis basis(Recommendation recommended, Packing packing, List<NodeGroup> candidates) {
        Set<String> packed =
                packing.nodes().stream().map(Packing.Nodes::nodeGroup).collect(Collectors.toSet());
        List<NodeGroup> used = Stream.of(
                        recommended.today().nodeGroups().stream(),
                        recommended.setup().nodeGroups().stream(),
                        candidates.stream().filter(group -> packed.contains(group.name())))
                .flatMap(Function.identity())
                .toList();
        return basisOfNodes
                .apply(used.stream().map(NodeGroup::template).toList())
                .withNodeGroups(sourcesOfGroups.apply(used).stream().distinct().toList());
    }

    private static List<MachineType> sized(Catalog catalog) {
        return catalog.acrossZones().types().stream()
                .filter(type -> type.cpu().isPresent() && type.memoryGiB().isPresent())
                .toList();
    }
}
