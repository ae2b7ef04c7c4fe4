package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.RegionPrices;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;

/** Gives each node class its machines, from the catalogue of the cluster's region. It loads nothing until it is asked. */
public final class CatalogMachines {
    private record ClassSettings(ProviderMachines provider, Map<String, String> zones) {}

    /** A zone and a capacity type; {@code pricedAs} is the first zone that has the same prices. */
    private record OfferingPlace(String zone, String pricedAs, boolean spot, Map<String, String> labels) {}

    private final MachineInputs inputs;
    private final ScenarioSpec scenario;
    private final ClassLoader plugins;
    private final Warnings warnings;
    private final Map<Cloud, String> regions = new HashMap<>();
    private final Map<Cloud, RegionPrices> prices = new HashMap<>();
    private final Map<ClassSettings, NodeClass> made = new HashMap<>();

    public CatalogMachines(MachineInputs inputs, ScenarioSpec scenario, ClassLoader plugins, Warnings warnings) {
        this.inputs = inputs;
        this.scenario = scenario;
        this.plugins = plugins;
        this.warnings = warnings;
    }

    /**
     * The machines of the class that a pool refers to. Classes with equal settings share an instance.
     *
     * @param nodeClass absent if it is not in the input
     * @throws InputException if no catalogue has the machines of that kind of class, or a field of it is wrong
     */
    public NodeClass nodeClass(Value reference, Optional<Document> nodeClass) {
        NodeClassKind kind = NodeClassKind.of(reference)
                .orElseThrow(
                        () -> reference.error(
                                "Bellows knows the machines of EC2NodeClass (karpenter.k8s.aws), NodeClass (eks.amazonaws.com) and AKSNodeClass (karpenter.azure.com); for any other, list them in an InstanceTypes document"));
        String name = reference.get("name").textOr("");
        if (nodeClass.isEmpty()) {
            warnings.add(
                    MachineWarning.NODE_CLASS_ASSUMED,
                    "the " + kind.objectKind().name() + " " + name
                            + " is not in the input, so its machines have the provider's default image, disk and kubelet settings");
        }
        Value root = nodeClass
                .orElseGet(() ->
                        Document.blank(kind.group() + "/v1", kind.objectKind().name()))
                .root();
        ProviderMachines provider = kind == NodeClassKind.AKS
                ? AksMachines.read(root.get("spec"), inputs, warnings)
                : new Ec2NodeClassReader(inputs, warnings).read(kind, name, root.get("spec"));
        Cloud cloud = kind.cloud();
        Map<String, String> zones = new LaunchZones(inputs, cloud, regionOf(cloud), warnings).of(root);
        return made.computeIfAbsent(new ClassSettings(provider, zones), settings -> make(settings, cloud));
    }

    /** Of a running machine with these labels, as Karpenter reckons it. */
    public OptionalDouble hourlyPrice(Map<String, String> labels) {
        Optional<Cloud> cloud = inputs.cloud();
        String type = labels.get(Labels.INSTANCE_TYPE);
        if (cloud.isEmpty() || type == null) {
            return OptionalDouble.empty();
        }
        boolean spot = KarpenterLabels.SPOT.equals(labels.get(KarpenterLabels.CAPACITY_TYPE));
        return withFee(
                pricesOf(cloud.get()),
                type,
                Resources.NONE,
                labels.getOrDefault(Labels.ZONE, ""),
                spot,
                Ec2Machines.feeShare(labels));
    }

    private static OptionalDouble withFee(
            RegionPrices catalog, String type, Resources capacity, String zone, boolean spot, double feeShare) {
        OptionalDouble price = catalog.hourly(type, capacity, zone, spot);
        return feeShare == 0 || price.isEmpty()
                ? price
                : OptionalDouble.of(price.getAsDouble()
                        + feeShare * catalog.hourly(type, capacity, zone, false).orElse(0));
    }

    private String regionOf(Cloud cloud) {
        return regions.computeIfAbsent(
                cloud,
                unused -> inputs.region()
                        .or(() -> RegionPrices.regionOf(scenario))
                        .orElseGet(() -> {
                            warnings.add(
                                    MachineWarning.LAUNCH_REGION_ASSUMED,
                                    "nothing names a region, so Karpenter's machines are those of "
                                            + cloud.defaultRegion() + "; set pricing.region for another");
                            return cloud.defaultRegion();
                        }));
    }

    private RegionPrices pricesOf(Cloud cloud) {
        return prices.computeIfAbsent(cloud, unused -> new RegionPrices(scenario, cloud, regionOf(cloud), plugins));
    }

    private NodeClass make(ClassSettings settings, Cloud cloud) {
        RegionPrices catalog = pricesOf(cloud);
        List<OfferingPlace> places = places(settings, catalog);
        String region = regionOf(cloud);
        Map<String, InstanceType> types = new TreeMap<>();
        for (MachineType type : catalog.types()) {
            Optional<ProviderMachines.TypeShape> found = settings.provider().shapeOf(type);
            if (found.isEmpty()) {
                continue;
            }
            ProviderMachines.TypeShape shape = found.get();
            List<InstanceOffering> offerings = offerings(type.name(), shape, places, catalog);
            if (!offerings.isEmpty()) {
                Map<String, String> labels = new HashMap<>(shape.labels());
                labels.put(Labels.REGION, region);
                types.put(
                        type.name(),
                        new InstanceType(type.name(), labels, shape.capacity(), shape.allocatable(), offerings));
            }
        }
        return settings.provider().nodeClass(List.copyOf(types.values()));
    }

    /** Spot comes first, so that it wins a tie of price, as in both providers. */
    private static List<OfferingPlace> places(ClassSettings settings, RegionPrices catalog) {
        List<OfferingPlace> places = new ArrayList<>();
        for (boolean spot : new boolean[] {true, false}) {
            settings.zones().forEach((zone, id) -> {
                String pricedAs = settings.zones().keySet().stream()
                        .filter(other -> catalog.areAlike(zone, other))
                        .findFirst()
                        .orElse(zone);
                places.add(new OfferingPlace(
                        zone, pricedAs, spot, new TreeMap<>(settings.provider().offeringLabels(zone, id, spot))));
            });
        }
        return places;
    }

    /** Without a price there is no offering, as in the AWS provider. */
    private static List<InstanceOffering> offerings(
            String type, ProviderMachines.TypeShape shape, List<OfferingPlace> places, RegionPrices catalog) {
        List<InstanceOffering> offerings = new ArrayList<>(places.size());
        Map<String, OptionalDouble> byZone = new HashMap<>();
        for (OfferingPlace place : places) {
            if (place.zone().equals(place.pricedAs())) {
                byZone.put(
                        place.zone(),
                        withFee(
                                catalog,
                                type,
                                shape.capacity(),
                                place.zone(),
                                place.spot(),
                                Ec2Machines.feeShare(shape.labels())));
            }
            OptionalDouble price = byZone.getOrDefault(place.pricedAs(), OptionalDouble.empty());
            if (price.isPresent()) {
                offerings.add(new InstanceOffering(
                        place.zone(),
                        place.spot() ? KarpenterLabels.SPOT : KarpenterLabels.ON_DEMAND,
                        price.getAsDouble(),
                        true,
                        place.labels()));
            }
        }
        return offerings;
    }
}
