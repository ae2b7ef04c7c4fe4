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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Persistent volumes, their claims and their classes, as far as they tie a pod to some nodes. */
public final class Volumes {
    private static final List<String> PLACES = List.of(Labels.ZONE, Labels.REGION);

    /** These drivers' labels repeat the zone, and the autoscaler puts them on its templates too. */
    private static final Set<String> DRIVER_ZONES = Set.of("topology.ebs.csi.aws.com/zone", "topology.gke.io/zone");

    /** The sources of volumes that are mounted without being attached. */
    private static final List<String> UNATTACHED = List.of("local", "hostPath", "nfs", "azureFile");

    /** @param driver absent if the volume takes none of a node's attachments */
    private record Volume(NodeAffinity nodes, Optional<String> driver) {}

    private final FieldReaders fields;
    private final AttachLimits attachLimits;
    private final StorageClasses classes = new StorageClasses();
    private final Map<String, Volume> volumes = new HashMap<>();
    private final Set<String> usedClaims = new HashSet<>();
    private final Interner<NodeAffinity> affinities = new Interner<>();

    /** From {@code namespace/claim} to its volume. Either side may name the other, and a binding is never undone. */
    private final NavigableMap<String, String> bindings = new TreeMap<>();

    /** The claim objects, by {@code namespace/claim}. */
    private final NavigableMap<String, Claim> claims = new TreeMap<>();

    public Volumes(FieldReaders fields, AttachLimits attachLimits) {
        this.fields = fields;
        this.attachLimits = attachLimits;
    }

    /** The label of a node that a volume's or a class's topology key stands for. */
    static String nodeLabel(String key) {
        return DRIVER_ZONES.contains(key) ? Labels.ZONE : NodeLabels.stable(key);
    }

    public void addStorageClass(Identity id, Value root) {
        classes.add(id, root);
    }

    public void addVolume(Identity id, Value root) {
        Value spec = fields.known().check(root.get("spec"), PersistentVolumeSpec.class);
        Value required = fields.known()
                .check(spec.get("nodeAffinity"), VolumeNodeAffinity.class)
                .get("required");
        NodeAffinity affinity = Selectors.of(fields.selectors().nodes(required), Volumes::nodeLabel);
        Map<String, String> labels =
                NodeLabels.stable(root.at("metadata", "labels").textMap());
        Optional<String> driver =
                UNATTACHED.stream().anyMatch(source -> spec.get(source).isPresent())
                        ? Optional.empty()
                        : Optional.of(spec.at("csi", "driver").textOr(AttachLimits.UNKNOWN_DRIVER));
        volumes.put(id.name(), new Volume(affinities.intern(withZoneLabels(affinity, labels)), driver));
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
        claims.put(id.namespace() + "/" + id.name(), Claim.of(id.name(), root));
        String volume = spec.get("volumeName").textOr("");
        if (!volume.isEmpty()) {
            bindings.put(id.namespace() + "/" + id.name(), volume);
        }
    }

    /** The template's volumes that not every node can attach, those that are still to be made among them. */
    List<BoundVolume> of(PodTemplate template) {
        List<BoundVolume> tied = new ArrayList<>();
        for (Claim claim : template.claims()) {
            String key = key(template, claim);
            String name = bindings.get(key);
            Optional<BoundVolume> volume = name != null
                    ? Optional.ofNullable(volumes.get(name)).map(bound -> new BoundVolume(name, bound.nodes))
                    : described(key, claim)
                            .flatMap(classes::of)
                            .map(type -> new BoundVolume("of class " + type.name(), type.nodes()));
            volume.filter(found -> !found.nodeAffinity().equals(NodeAffinity.ANY))
                    .ifPresent(tied::add);
        }
        return tied;
    }

    /** Takes note that so many pods like this one run or are wanted, and warns of claims that cannot be followed. */
    void use(PodTemplate template, List<Claim> used, int pods) {
        for (Claim claim : used) {
            String key = key(template, claim);
            boolean eachItsOwn = claim.made() && !claims.containsKey(key) && !bindings.containsKey(key);
            if (eachItsOwn || usedClaims.add(key)) {
                driver(template, claim)
                        .ifPresent(driver -> attachLimits.use(driver, eachItsOwn ? pods : 1, template.location()));
                doubt(key, claim)
                        .ifPresent(doubt -> fields.warnings()
                                .add(
                                        doubt,
                                        template.location(),
                                        "the claim " + claim.name() + " is not bound to a PersistentVolume in the input"
                                                + doubt));
            }
        }
    }

    /** What follows the prefix in the name of each known claim of the namespace that has it. */
    List<String> suffixes(String namespace, String prefix) {
        String start = namespace + "/" + prefix;
        return Stream.of(bindings, claims)
                .flatMap(known -> known.subMap(start, start + Character.MAX_VALUE).keySet().stream())
                .map(claim -> claim.substring(start.length()))
                .toList();
    }

    private static String key(PodTemplate template, Claim claim) {
        return template.namespace() + "/" + claim.name();
    }

    /** The claim as its object has it, else as it will be made. */
    private Optional<Claim> described(String key, Claim claim) {
        return Optional.ofNullable(claims.get(key)).or(() -> Optional.of(claim).filter(Claim::made));
    }

    private Optional<String> driver(PodTemplate template, Claim claim) {
        String key = key(template, claim);
        Volume volume = Optional.ofNullable(bindings.get(key)).map(volumes::get).orElse(null);
        if (volume != null) {
            return volume.driver;
        }
        return Optional.of(described(key, claim)
                .flatMap(classes::of)
                .map(StorageClasses.StorageClass::provisioner)
                .orElse(AttachLimits.UNKNOWN_DRIVER));
    }

    /** The rest of the warning, if the real pod may be tied to nodes in a way that is not known here. */
    private Optional<String> doubt(String key, Claim claim) {
        String anyNode = "; its pods may go to any node";
        if (bindings.containsKey(key)) {
            return volumes.containsKey(bindings.get(key))
                    ? Optional.empty()
                    : Optional.of(", which lacks its volume" + anyNode);
        }
        Claim described = described(key, claim).orElse(null);
        if (described == null) {
            return Optional.of(", which lacks the claim too" + anyNode
                    + ", though a cluster would hold them back until it exists");
        }
        StorageClasses.StorageClass type = classes.of(described).orElse(null);
        if (described.storageClass().equals(Optional.of("")) || (type != null && !type.provisions())) {
            return Optional.of(
                    ", and nothing will make one; its pods are placed as if a volume were free wherever they go");
        }
        if (type == null) {
            return Optional.of(", which lacks its StorageClass too (kubectl get storageclasses)" + anyNode);
        }
        return type.immediate()
                ? Optional.of(
                        ", and its StorageClass binds at once; a cluster would hold its pods back until then, and then"
                                + " keep them to the volume's zone, which is not known yet")
                : Optional.empty();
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
