package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.Identity;
import dev.bellows.scenarios.kubernetes.field.Interner;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.scenarios.kubernetes.field.Selectors;
import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.Requirement;
import dev.bellows.simulator.model.Requirement.Operator;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import io.fabric8.kubernetes.api.model.PersistentVolumeSpec;
import io.fabric8.kubernetes.api.model.VolumeNodeAffinity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Persistent volumes and their claims, as far as they tie a pod to some nodes. */
public final class Volumes {
    private static final List<String> PLACES = List.of(Labels.ZONE, Labels.REGION);

    /** These drivers' labels repeat the zone, and the autoscaler puts them on its templates too. */
    private static final Set<String> DRIVER_ZONES = Set.of("topology.ebs.csi.aws.com/zone", "topology.gke.io/zone");

    private final FieldReaders fields;
    private final Map<String, NodeAffinity> volumes = new HashMap<>();
    private final Interner<NodeAffinity> affinities = new Interner<>();

    /** From {@code namespace/claim} to its volume. Either side may name the other, and a binding is never undone. */
    private final NavigableMap<String, String> bindings = new TreeMap<>();

    public Volumes(FieldReaders fields) {
        this.fields = fields;
    }

    public void addVolume(Identity id, Value root) {
        Value spec = fields.known().check(root.get("spec"), PersistentVolumeSpec.class);
        Value required = fields.known()
                .check(spec.get("nodeAffinity"), VolumeNodeAffinity.class)
                .get("required");
        NodeAffinity affinity = Selectors.of(
                fields.selectors().nodes(required),
                key -> DRIVER_ZONES.contains(key) ? Labels.ZONE : NodeLabels.stable(key));
        Map<String, String> labels =
                NodeLabels.stable(root.at("metadata", "labels").textMap());
        volumes.put(id.name(), affinities.intern(withZoneLabels(affinity, labels)));
        Value claim = spec.get("claimRef");
        // A released volume still names a claim that is gone, and a new claim may have taken that name.
        if (claim.get("name").isPresent()
                && !List.of("Released", "Failed")
                        .contains(root.at("status", "phase").textOr(""))) {
            String namespace =
                    fields.identities().namespaceOr(claim.get("namespace").textOr(""));
            bindings.putIfAbsent(namespace + "/" + claim.get("name").text(), id.name());
        }
    }

    public void addClaim(Identity id, Value root) {
        Value spec = fields.known().check(root.get("spec"), PersistentVolumeClaimSpec.class);
        String volume = spec.get("volumeName").textOr("");
        if (!volume.isEmpty()) {
            bindings.put(id.namespace() + "/" + id.name(), volume);
        }
    }

    /** The template's volumes that not every node can attach. */
    List<BoundVolume> of(PodTemplate template) {
        List<BoundVolume> bound = new ArrayList<>();
        for (String claim : template.claims()) {
            String volume = bindings.get(template.namespace() + "/" + claim);
            NodeAffinity affinity = volume == null ? null : volumes.get(volume);
            if (volume == null || affinity == null) {
                warnOfUnbound(template, claim);
            } else if (!affinity.equals(NodeAffinity.ANY)) {
                bound.add(new BoundVolume(volume, affinity));
            }
        }
        return bound;
    }

    /** What follows the prefix in the name of each bound claim of the namespace that has it. */
    List<String> boundSuffixes(String namespace, String prefix) {
        String start = namespace + "/" + prefix;
        return bindings.subMap(start, start + Character.MAX_VALUE).keySet().stream()
                .map(claim -> claim.substring(start.length()))
                .toList();
    }

    void warnOfUnbound(PodTemplate template, String claim) {
        fields.warnings()
                .add(
                        "unbound claims",
                        template.location(),
                        "the claim " + claim + " is not bound to a PersistentVolume in the input; such claims are not"
                                + " modelled, so their pods may go to any node");
    }

    /** Before node affinity, labels gave a volume's zones. They bind only the nodes that have a zone or a region. */
    private static NodeAffinity withZoneLabels(NodeAffinity affinity, Map<String, String> labels) {
        List<Requirement> inPlace = new ArrayList<>();
        for (String key : PLACES) {
            String places = labels.get(key);
            boolean stated = affinity.terms().stream()
                    .allMatch(term -> term.requirements().stream()
                            .anyMatch(
                                    rule -> rule.key().equals(key) || rule.key().equals(Labels.ZONE)));
            if (places != null && !stated) {
                inPlace.add(new Requirement(key, Operator.IN, List.of(places.split("__", -1))));
            }
        }
        if (inPlace.isEmpty()) {
            return affinity;
        }
        LabelSelector nowhere = new LabelSelector(PLACES.stream()
                .map(key -> new Requirement(key, Operator.DOES_NOT_EXIST, List.of()))
                .toList());
        // A zone implies its region, and a node group may well state only the zone.
        LabelSelector narrowest = new LabelSelector(inPlace.subList(0, 1));
        return Selectors.both(affinity, new NodeAffinity(List.of(narrowest, nowhere)));
    }
}
