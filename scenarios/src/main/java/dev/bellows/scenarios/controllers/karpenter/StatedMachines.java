package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.format.InstanceTypesFormat;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.KeptEvents;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;

/** The machines of the {@code InstanceTypes} documents, which all pools share. An event may replace a document. */
final class StatedMachines {
    private final FieldReaders fields;
    private final ObjectStore<List<InstanceType>> documents = new ObjectStore<>();
    private final Map<String, InstanceType> atStart = new HashMap<>();
    private Optional<Location> location = Optional.empty();

    StatedMachines(FieldReaders fields) {
        this.fields = fields;
    }

    void add(Document document, long second) {
        Value root = document.strict().root();
        InstanceTypesFormat.DOCUMENT.check(root);
        Value list = root.at("spec", "types");
        if (list.items().isEmpty()) {
            throw list.error("lists no machine");
        }
        Map<String, InstanceType> types = new LinkedHashMap<>();
        for (Value entry : list.items()) {
            InstanceType type = type(entry);
            if (types.put(type.name(), type) != null) {
                throw entry.get("name").error("two types are named " + type.name());
            }
        }
        if (second == ObjectStore.INPUT) {
            atStart.putAll(types);
            location = Optional.of(document.location());
        } else if (location.isEmpty()) {
            throw root.get("kind")
                    .error("an event can only replace machines; give the first InstanceTypes with the input");
        }
        documents.put(
                new Ref(document.kind(), "", document.name()),
                second,
                List.copyOf(types.values()),
                document.location());
    }

    /** Of a document of the input; absent if the machines are to come from a catalogue. */
    Optional<Location> location() {
        return location;
    }

    /** The machines from each second in which they change. Of two types of one name, the later document's counts. */
    NavigableMap<Long, NodeClass> bySecond(KeptEvents events) {
        List<ObjectVersions<List<InstanceType>>> all = documents.entries(events).stream()
                .map(ObjectStore.Entry::versions)
                .toList();
        NavigableMap<Long, NodeClass> classes = new TreeMap<>();
        all.forEach(versions -> versions.bySecond()
                .keySet()
                .forEach(second -> classes.computeIfAbsent(second, unused -> at(all, second))));
        return classes;
    }

    /** The price of the offering that a machine with these labels is. One that does not say how it was bought is on demand. */
    OptionalDouble hourlyPrice(Map<String, String> labels) {
        InstanceType type = atStart.get(labels.getOrDefault(Labels.INSTANCE_TYPE, ""));
        String zone = labels.get(Labels.ZONE);
        boolean spot = NodeLabels.saySpot(labels);
        return type == null
                ? OptionalDouble.empty()
                : type.offerings().stream()
                        .filter(offering -> offering.isSpot() == spot
                                && (zone == null || offering.zone().equals(zone)))
                        .mapToDouble(InstanceOffering::hourlyPrice)
                        .findFirst();
    }

    Optional<InstanceType> typeOf(Map<String, String> labels) {
        return Optional.ofNullable(atStart.get(labels.getOrDefault(Labels.INSTANCE_TYPE, "")));
    }

    private NodeClass at(List<ObjectVersions<List<InstanceType>>> all, long second) {
        Map<String, InstanceType> types = new LinkedHashMap<>();
        all.stream()
                .filter(versions -> versions.from() <= second)
                .sorted(Comparator.comparing(versions -> versions.bySecond().floorKey(second)))
                .forEach(versions -> versions.at(second)
                        .forEach(type -> types.put(
                                type.name(),
                                versions.bySecond().floorKey(second) == 0
                                        ? atStart.getOrDefault(type.name(), type)
                                        : type)));
        return NodeClass.of(List.copyOf(types.values()));
    }

    private InstanceType type(Value entry) {
        Resources capacity = fields.amounts().ofNode(entry.get("capacity"));
        for (String resource : List.of(Resources.CPU, Resources.MEMORY)) {
            if (capacity.get(resource) == 0) {
                throw entry.at("capacity", resource).expected("an amount above 0");
            }
        }
        NodeSpec machine = NodeSpec.builder(capacity)
                .allocatable(fields.amounts().ofNode(entry.get("allocatable")))
                .labels(NodeLabels.stable(entry.get("labels").textMap()))
                .build();
        for (Value amount : entry.get("allocatable").entries()) {
            if (machine.allocatable().get(amount.key()) > machine.capacity().get(amount.key())) {
                throw amount.error("is more than the capacity");
            }
        }
        Map<String, String> labels = new HashMap<>(machine.labels());
        labels.keySet().removeAll(List.of(Labels.INSTANCE_TYPE, Labels.ZONE, KarpenterLabels.CAPACITY_TYPE));
        return new InstanceType(
                entry.get("name").text(),
                labels,
                machine.capacity(),
                machine.allocatable(),
                offerings(entry.get("offerings")));
    }

    private static List<InstanceOffering> offerings(Value list) {
        Map<String, InstanceOffering> offerings = new LinkedHashMap<>();
        for (Value entry : list.items()) {
            InstanceOffering offering = new InstanceOffering(
                    entry.get("zone").text(),
                    entry.get("capacityType").textOr(KarpenterLabels.ON_DEMAND),
                    entry.get("hourlyPrice").doubleValue(),
                    entry.get("available").booleanOr(true),
                    entry.get("labels").textMap());
            if (offerings.put(offering.zone() + " " + offering.capacityType(), offering) != null) {
                throw entry.error("a second " + offering.capacityType() + " offering in " + offering.zone());
            }
        }
        return List.copyOf(offerings.values());
    }
}
