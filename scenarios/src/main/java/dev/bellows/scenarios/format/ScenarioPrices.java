package dev.bellows.scenarios.format;

import dev.bellows.pricing.PodRates;
import dev.bellows.pricing.PriceBasis;
import dev.bellows.pricing.PriceSource;
import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModels;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.CatalogLayer;
import dev.bellows.pricing.catalog.CatalogPricing;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.DateRange;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.catalog.PodRateFit;
import dev.bellows.pricing.catalog.ZoneNames;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.model.CappedHours;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What {@code spec.pricing} comes to: a model, an account of where its prices are from, and machine shapes. */
public final class ScenarioPrices {
    private final CatalogChoice catalogs;
    private final ModelChoice choice;
    private final PricingModel model;
    private final PriceBasis basis;

    /** Present where the node prices are a catalogue's. */
    private final Optional<CatalogPricing> catalog;

    /** The model that is named, by itself. */
    private final Optional<PricingModel> named;

    private ScenarioPrices(
            CatalogChoice catalogs,
            ModelChoice choice,
            Optional<CatalogPricing> catalog,
            Optional<PricingModel> named,
            PriceBasis basis) {
        this.catalogs = catalogs;
        this.choice = choice;
        this.catalog = catalog;
        this.named = named;
        this.basis = basis;
        PricingModel listed = catalog.isPresent() ? catalog.get() : PricingModels.none();
        model = choice.paid(
                named.map(upper -> PricingModels.layered(listed, upper)).orElse(listed));
    }

    static ScenarioPrices read(
            Value pricing, List<GroupSpec> groups, List<String> nodeRegions, ClassLoader plugins, Warnings warnings) {
        CatalogChoice catalogs = new CatalogChoice(pricing, groups);
        ModelChoice choice = new ModelChoice(pricing);
        boolean namesCatalog = pricing.get("catalog").isPresent();
        if (choice.isOtherModel() && !choice.isPlugin() && namesCatalog) {
            throw pricing.get("catalog")
                    .error("cannot be used with the pricing model " + choice.name() + "; leave one of them out");
        }
        if (!choice.isOtherModel()
                && catalogs.exists()
                && !pricing.get("options").entries().isEmpty()) {
            throw pricing.get("options").error("a catalogue takes no options");
        }
        boolean modelAlone = !catalogs.exists() || (choice.isOtherModel() && !namesCatalog);
        Optional<Catalog> local = modelAlone ? Optional.empty() : catalogs.local(nodeRegions);
        if (local.isPresent()) {
            return ofCatalog(catalogs, choice, local.get(), plugins);
        }
        if (modelAlone || choice.isPlugin()) {
            String source = choice.name().equals(PricingModels.RATES) ? PriceBasis.STATED.source() : choice.title();
            return new ScenarioPrices(
                    catalogs,
                    choice,
                    Optional.empty(),
                    Optional.of(choice.create(Optional.empty(), plugins)),
                    undated(source, choice, Optional.empty(), Optional.empty()));
        }
        String region = catalogs.region().orElseThrow();
        String advice = "there are no prices for " + region + ": " + catalogs.coverage(region)
                + ", so only its machine shapes are used. " + CatalogAdvice.of(catalogs.cloud(), region);
        return withoutNodePrices(
                catalogs, choice, Optional.of(region), groups, PriceWarning.NO_PRICES_FOR_REGION.of(advice), warnings);
    }

    /** For a platform that bills what pods request, where a machine's price says nothing of the cost. */
    static ScenarioPrices billedByPod(String platform, Value pricing, List<GroupSpec> groups, Warnings warnings) {
        Diagnostic why = PriceWarning.BILLED_BY_POD.of(platform
                + " bills by the pod and not by the node, and Bellows has no rates for that, so the costs are unknown");
        return withoutNodePrices(
                new CatalogChoice(pricing, groups), new ModelChoice(pricing), Optional.empty(), groups, why, warnings);
    }

    private static ScenarioPrices ofCatalog(
            CatalogChoice catalogs, ModelChoice choice, Catalog local, ClassLoader plugins) {
        CatalogPricing model = CatalogPricing.of(local, catalogs::inRegion);
        Optional<PricingModel> plugin =
                choice.isPlugin() ? Optional.of(choice.create(Optional.of(model), plugins)) : Optional.empty();
        Optional<PodRates> stated = choice.statedRates();
        double paid = 1 - choice.discount();
        boolean pluginPricesPods =
                plugin.isPresent() && plugin.get().podPrice(Resources.NONE).isPresent();
        Optional<PodRates> rates = stated.isPresent() || pluginPricesPods
                ? stated
                : model.fit()
                        .map(PodRateFit::rates)
                        .map(fit -> new PodRates(fit.cpu() * paid, fit.memory() * paid, fit.gpu() * paid));
        Optional<DateRange> dates = DateRange.ofTypes(local.types());
        List<String> regions = local.regions();
        PriceBasis basis = new PriceBasis(
                (plugin.isPresent() ? choice.title() + " over " : "") + catalogs.title(),
                regions.stream().findFirst(),
                local.currency(),
                dates.map(DateRange::oldest),
                rates,
                stated.isEmpty() && rates.isPresent(),
                Optional.empty(),
                dates.map(DateRange::newest),
                regions,
                choice.discount(),
                List.of());
        return new ScenarioPrices(catalogs, choice, Optional.of(model), plugin, basis);
    }

    private static ScenarioPrices withoutNodePrices(
            CatalogChoice catalogs,
            ModelChoice choice,
            Optional<String> region,
            List<GroupSpec> groups,
            Diagnostic why,
            Warnings warnings) {
        if (groups.stream().anyMatch(group -> !group.field("hourlyPrice").isPresent())) {
            warnings.add(why);
        }
        PriceBasis basis = undated(PriceBasis.STATED.source(), choice, region, Optional.of(why.text()));
        return new ScenarioPrices(catalogs, choice, Optional.empty(), Optional.empty(), basis);
    }

    private static PriceBasis undated(
            String source, ModelChoice choice, Optional<String> region, Optional<String> advice) {
        return new PriceBasis(
                source,
                region,
                Optional.empty(),
                Optional.empty(),
                choice.statedRates(),
                false,
                advice,
                Optional.empty(),
                List.of(),
                choice.discount(),
                List.of());
    }

    /** The same prices for a cluster that turns out to be in this region of this cloud, which the scenario left open. */
    public PricingModel modelIn(Cloud cloud, String region) {
        CatalogPricing listed = catalogs.exists()
                ? CatalogPricing.of(catalogs.inRegion(region), catalogs::inRegion)
                : CatalogPricing.of(Catalog.builtIn(cloud, region));
        return choice.paid(listed);
    }

    /** The catalogue files, and those that a plug-in's model read. */
    public List<Path> files() {
        return Stream.concat(catalogs.files().stream(), model.files().stream()).toList();
    }

    /** What gave each of the groups its price. One that has no spec is a candidate. */
    public List<PriceSource> sources(List<NodeGroup> groups, List<GroupSpec> specs) {
        Map<String, GroupSpec> byName = new HashMap<>();
        specs.forEach(spec -> byName.put(spec.name(), spec));
        Optional<PriceLayers> layers = catalog.map(all -> new PriceLayers(catalogs, all));
        List<PriceSource> sources = new ArrayList<>();
        for (NodeGroup group : groups) {
            GroupSpec spec = byName.get(group.name());
            double own = spec == null
                    ? 0
                    : spec.field("discount").optional(Value::doubleValue).orElse(0.0);
            NodeSpec node = group.template();
            if (spec != null && spec.hourlyPrice().isPresent()) {
                sources.add(new PriceSource(group.name(), "hourlyPrice", "its hourlyPrice", 0, own));
            } else if (named.isPresent() && named.get().nodePrice(node).isPresent()) {
                sources.add(new PriceSource(group.name(), choice.name(), choice.title(), choice.discount(), own));
            } else if (layers.isPresent() && model.nodePrice(node).isPresent()) {
                CatalogLayer layer = layers.get().of(node);
                sources.add(new PriceSource(group.name(), layer.name(), layer.title(), choice.discount(), own));
            }
        }
        return sources;
    }

    /**
     * The commitments, with the discounts that the prices of these groups and of other nodes have had, and the monthly
     * caps in the regions of the billed nodes.
     */
    public BillingTerms billing(List<GroupSpec> groups, List<NodeSpec> billed) {
        return choice.billing(groups)
                .withCaps(
                        catalog.map(all -> MonthlyCaps.of(all, groups, billed)).orElse(CappedHours.NONE));
    }

    public PricingModel model() {
        return model;
    }

    /** Of the whole catalogue of the scenario's region. */
    public PriceBasis basis() {
        return basis;
    }

    /** With the regions and dates of the prices of these nodes. */
    public PriceBasis basisOf(Collection<NodeSpec> nodes) {
        return catalog.map(model -> PricesUsed.of(basis, model, nodes)).orElse(basis);
    }

    /** Whether a plug-in's model, or another that is no catalogue, has a say. */
    public boolean usesOtherModel() {
        return choice.isOtherModel();
    }

    /** The zone IDs that the catalogues have prices for, and that {@code pricing.zoneIds} gives no name. */
    public Set<String> unnamedZoneIds() {
        return catalogs.unnamedZoneIds();
    }

    /** Whether the catalogues may have prices for the zone, under an ID that is not known to be its own. */
    public boolean lacksIdOf(String zone) {
        return catalogs.lacksIdOf(zone);
    }

    /** The catalogue's row for the node, where a catalogue is in use. */
    public Optional<MachineType> catalogType(NodeSpec node) {
        return Optional.ofNullable(node.labels().get(Labels.INSTANCE_TYPE))
                .flatMap(type -> catalog.flatMap(all -> all.catalogOf(node).find(type)));
    }

    public boolean usesCatalog() {
        return catalog.isPresent();
    }

    /** The scenario's region, where the catalogue lacks it and prices only those of some groups or nodes. */
    public Optional<String> lackingRegion() {
        return catalogs.region().filter(region -> usesCatalog() && !catalogs.covers(region));
    }

    /** The built-in catalogue's default region, where that holds because nothing names another. */
    public Optional<String> assumedRegion() {
        return usesCatalog() ? catalogs.assumedRegion() : Optional.empty();
    }

    /** The cloud that is stated, or that the catalogue or the machine types show. */
    public Optional<Cloud> cloud() {
        return catalogs.cloud();
    }

    CatalogChoice catalogs() {
        return catalogs;
    }

    /** Why a catalogue that is in use has no price for a node, in a clause; absent where none is in use. */
    public Optional<String> whyUnpriced(NodeSpec node) {
        String type = node.labels().get(Labels.INSTANCE_TYPE);
        if (type == null || catalog.isEmpty()) {
            return Optional.empty();
        }
        Catalog regional = catalog.get().catalogOf(node);
        Optional<String> region = regional.regions().stream().findFirst();
        String zone = node.labels().getOrDefault(Labels.ZONE, "");
        if (ZoneNames.localZoneOf(zone).isPresent()) {
            return Optional.of(zone + " is a Local Zone or Wavelength Zone, with prices of its own, and "
                    + catalogs.title() + " has none there for " + (node.spot() ? "a spot " : "") + type
                    + " (bellows pricing import aws reads them)");
        }
        if (region.isEmpty() && basis.region().isPresent()) {
            return Optional.of("it is in " + node.labels().getOrDefault(Labels.REGION, zone)
                    + ", and the prices are those of " + basis.region().get());
        }
        if (catalogs.shape(type).isEmpty()) {
            return Optional.of(catalogs.unknown(type));
        }
        boolean windows = CatalogPricing.isWindows(node);
        boolean byParts = !windows
                && catalogs.cloud().equals(Optional.of(Cloud.GCP))
                && (type.contains("custom-")
                        || (node.gpuType().isPresent()
                                && catalogs.shape(type).orElseThrow().gpus().orElse(0) == 0));
        return Optional.of(catalogs.title() + " has no " + (node.spot() ? "spot" : "on-demand")
                + (windows ? " Windows" : "") + " price for " + type
                + node.gpuType().map(gpu -> " with " + gpu).orElse("")
                + (zone.isEmpty() || regional.zones().isEmpty() ? region : Optional.of(zone))
                        .map(name -> " in " + name)
                        .orElse("")
                + (byParts ? " (pricing.cloud: gce, or a catalogue with unit rates, prices it by its parts)" : "")
                + (catalogs.isBuiltIn() && !byParts && !windows
                        ? " (a catalogue from bellows pricing import may have one)"
                        : ""));
    }

    /** What a stated type may be a slip for. A slip can hide which cloud a name is of, and with that its catalogue. */
    Optional<String> misspelling(String type) {
        if (catalogs.exists() || !basis.source().equals(PriceBasis.STATED.source())) {
            return Optional.empty();
        }
        List<String> near = catalogs.near(type);
        return near.isEmpty() || near.stream().anyMatch(type::equalsIgnoreCase)
                ? Optional.empty()
                : Optional.of(catalogs.unknown(type));
    }
}
