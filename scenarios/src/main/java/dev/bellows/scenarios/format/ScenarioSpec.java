package dev.bellows.scenarios.format;

import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Overrides;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.platform.AutoscalingProfile;
import dev.bellows.scenarios.format.platform.DefaultFlags;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.scenarios.format.platform.PlatformDetection;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.NodeObject;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A {@code Scenario} document whose keys and types have been checked. Each method reads one part of it. */
public final class ScenarioSpec {
    /** A word that every valid Scenario holds, in its {@code apiVersion}. */
    public static final String API_VERSION_PREFIX = "bellows";

    private final ScenarioFormat format;
    private final Document document;
    private final Value spec;

    /** Checks the document against the format. */
    public ScenarioSpec(ScenarioFormat format, Document document) {
        format.document().check(document.root());
        this.format = format;
        this.document = document;
        spec = document.root().get("spec");
    }

    /** Whether the object is meant as a Scenario, even if misspelt. Other tools have kinds of the same name. */
    public static boolean isScenario(Document document) {
        return (document.apiVersion().startsWith(API_VERSION_PREFIX) && !InstanceTypesFormat.matches(document))
                || (document.kind().equalsIgnoreCase(ScenarioFormat.KIND)
                        && document.group().isEmpty());
    }

    /** What stands in for the Scenario where the input has none, so that {@code --set} has something to change. */
    public static Document blank() {
        return Document.blank(ScenarioFormat.API_VERSION, ScenarioFormat.KIND);
    }

    /** This Scenario with one value changed, as by {@code --set}. */
    public ScenarioSpec with(String key, String value) {
        Overrides change = new Overrides("default", format.kinds());
        change.add(key, value);
        return new ScenarioSpec(format, change.applyToScenario(document));
    }

    public Optional<String> name() {
        return Optional.of(document.name()).filter(name -> !name.isEmpty());
    }

    /** A field of the spec, to report on. */
    public Value field(String... path) {
        return spec.at(path);
    }

    public List<Value> includes() {
        return spec.get("include").itemsOrSelf();
    }

    public Optional<Long> seed() {
        return spec.get("seed").optional(seed -> seed.longValue(Long.MIN_VALUE, Long.MAX_VALUE));
    }

    public Optional<Instant> startTime() {
        return spec.get("startTime").optional(Value::instant);
    }

    /** The one that it states, else the one that the cluster's nodes, the cloud's files or the machine types show. */
    public Optional<Platform> shownPlatform(List<NodeObject> nodes, Optional<Platform> files, List<String> moreTypes) {
        return spec.get("platform")
                .optional(Value::text)
                .flatMap(Platform::named)
                .or(() -> {
                    List<String> types = Stream.concat(
                                    nodeGroups().stream().flatMap(group -> group.instanceType().stream()),
                                    moreTypes.stream())
                            .toList();
                    Optional<Cloud> cloud = types.stream()
                            .flatMap(type -> Cloud.ofInstanceType(type).stream())
                            .findFirst()
                            .or(() -> Cloud.named(spec.at("pricing", "cloud").textOr(""))
                                    .filter(stated ->
                                            !types.isEmpty() || nodeGroups().isEmpty()));
                    Optional<Platform> ofProvider =
                            Platform.ofProvider(flags().get("cloud-provider").textOr(""));
                    return PlatformDetection.of(
                            nodes,
                            files.filter(shown -> shown.provider().isPresent())
                                    .or(() -> ofProvider)
                                    .or(() -> files),
                            cloud);
                });
    }

    /** As far as this document alone shows it. That of a loaded scenario states what its other inputs showed. */
    public Optional<Platform> shownPlatform() {
        return shownPlatform(List.of(), Optional.empty(), List.of());
    }

    public Platform platform() {
        return shownPlatform().orElse(Platform.PLAIN);
    }

    /** Absent on any platform but GKE. */
    public Optional<AutoscalingProfile> autoscalingProfile() {
        Value stated = spec.get("autoscalingProfile");
        Optional<AutoscalingProfile> usual = platform().usualProfile();
        if (stated.isPresent() && usual.isEmpty()) {
            throw stated.error(
                    "is a setting of GKE, but the platform is " + platform() + "; leave it out, or add platform: gke");
        }
        return stated.optional(name -> AutoscalingProfile.named(name.text())).or(() -> usual);
    }

    /** What holds for the flags that {@code autoscaler} leaves out. */
    public DefaultFlags defaultFlags() {
        Optional<AutoscalingProfile> profile = autoscalingProfile();
        return spec.get("autoscalerVersion")
                .optional(version -> version.parse(DefaultFlags::ofVersion))
                .orElseGet(() -> DefaultFlags.of(platform(), profile));
    }

    boolean delegatesPrefixes() {
        return spec.get("prefixDelegation").booleanOr(false);
    }

    public FlagsReader flags() {
        return new FlagsReader(spec.get("autoscaler"));
    }

    /** The groups, in order. */
    public List<GroupSpec> nodeGroups() {
        Map<String, GroupSpec> groups = new LinkedHashMap<>();
        long nodes = 0;
        for (Value entry : spec.get("nodeGroups").items()) {
            GroupSpec group = new GroupSpec(entry, delegatesPrefixes());
            GroupSpec earlier = groups.put(group.name(), group);
            if (earlier != null) {
                Location first = earlier.field("name").location();
                throw group.field("name")
                        .error("two node groups are named " + group.name() + "; the first is at "
                                + Location.of(first.file(), first.line()));
            }
            nodes += group.size().orElse(0);
            if (nodes > ScenarioFormat.MAX_NODES) {
                throw group.field("size")
                        .error("the groups' sizes add up to more than the limit of " + ScenarioFormat.MAX_NODES
                                + " nodes");
            }
        }
        return List.copyOf(groups.values());
    }

    /** What {@code pricing} comes to for these groups, whose machine types and zones may imply its cloud and region. */
    public ScenarioPrices prices(List<GroupSpec> groups, ClassLoader plugins, Warnings warnings) {
        return prices(groups, List.of(), plugins, warnings);
    }

    /** The same beside nodes in these regions, which have their prices even if the scenario's own region has none. */
    public ScenarioPrices prices(
            List<GroupSpec> groups, List<String> nodeRegions, ClassLoader plugins, Warnings warnings) {
        Platform platform = platform();
        if (!field("pricing", "catalog").isPresent()
                && !field("pricing", "cloud").isPresent()
                && groups.stream().anyMatch(group -> group.hourlyPrice().isEmpty())) {
            CatalogAdvice.ofPlatform(platform)
                    .ifPresent(advice -> warnings.add(PriceWarning.PRICES_NOT_BUILT_IN, advice));
        }
        return platform.billsByPod()
                ? ScenarioPrices.billedByPod(platform.toString(), spec.get("pricing"), groups, warnings)
                : ScenarioPrices.read(spec.get("pricing"), groups, nodeRegions, plugins, warnings);
    }

    /** The keys of {@code pricing} that are not stated, but follow from the groups' machine types and zones. */
    public Map<String, String> impliedPricing() {
        Value pricing = spec.get("pricing");
        CatalogChoice catalogs = new CatalogChoice(pricing, nodeGroups());
        Map<String, String> implied = new LinkedHashMap<>();
        if (!pricing.get("cloud").isPresent() && !pricing.get("catalog").isPresent()) {
            catalogs.cloud().ifPresent(cloud -> implied.put("cloud", cloud.id()));
        }
        if (!pricing.get("region").isPresent()) {
            catalogs.region().ifPresent(region -> implied.put("region", region));
        }
        return implied;
    }

    /** The settings that {@code priceExpander} and {@code expanderOptions} give, over the defaults. */
    public ExpanderSettings expanderSettings(ClassLoader plugins) {
        ExpanderSettings defaults =
                ExpanderOptionsReader.addTo(ExpanderSettings.defaults(), spec.get("expanderOptions"), plugins);
        Value stated = spec.get("priceExpander");
        return defaults.withNotExistPenalty(stated.get("notExistPenalty")
                        .optional(Value::doubleValue)
                        .orElse(defaults.notExistPenalty()))
                .withGpuUnfitness(
                        stated.get("gpuUnfitness").optional(Value::doubleValue).orElse(defaults.gpuUnfitness()));
    }
}
