package dev.bellows.scenarios.kubernetes.volume;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.Requirement;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The StorageClasses of the input, which say where and when a volume is made for a claim that has none. */
final class StorageClasses {
    private static final String IMMEDIATE = "Immediate";
    private static final List<String> MODES = List.of(IMMEDIATE, "WaitForFirstConsumer");

    /**
     * @param driver its provisioner, or the CSI driver that has taken over from that
     * @param immediate whether the volume is made before its pod is placed, and so without regard to it
     * @param nodes those for which a volume may be made
     */
    record StorageClass(
            String name,
            String driver,
            boolean immediate,
            NodeAffinity nodes,
            VolumeReach reach,
            boolean isDefault,
            Instant created) {
        boolean provisions() {
            return !driver.isEmpty() && !driver.equals("kubernetes.io/no-provisioner");
        }
    }

    private final Map<String, StorageClass> classes = new TreeMap<>();
    private boolean hasDumpedClass;

    void add(ObjectIdentity id, Value root) {
        List<LabelSelector> terms = root.get("allowedTopologies").items().stream()
                .map(term -> term.get("matchLabelExpressions").items().stream()
                        .map(StorageClasses::requirement)
                        .toList())
                .map(LabelSelector::new)
                .toList();
        boolean isDefault = Stream.of("storageclass.kubernetes.io", "storageclass.beta.kubernetes.io")
                .map(domain -> root.at("metadata", "annotations", domain + "/is-default-class"))
                .anyMatch(annotation -> annotation.textOr("").equals("true"));
        String provisioner = root.get("provisioner").textOr("");
        String driver = InTreePlugin.driverNamed("kubernetes.io/", provisioner).orElse(provisioner);
        hasDumpedClass |= StorageObjects.isInCluster(id, root);
        classes.put(
                id.name(),
                new StorageClass(
                        id.name(),
                        driver,
                        KnownFields.choice(root.get("volumeBindingMode"), MODES, IMMEDIATE)
                                .equals(IMMEDIATE),
                        // No terms allow every node, but an empty term allows none.
                        terms.isEmpty()
                                ? NodeAffinity.ANY
                                : VolumeTopology.of(terms.stream()
                                        .filter(term -> !term.requirements().isEmpty())
                                        .toList()),
                        VolumeReach.of(driver, root.get("parameters").entries()),
                        isDefault,
                        // A manifest is newer than anything in a dump.
                        root.at("metadata", "creationTimestamp")
                                .optional(Value::instant)
                                .orElse(Instant.MAX)));
    }

    boolean isEmpty() {
        return classes.isEmpty();
    }

    /** The claim's class. Of several default ones the newest counts, and of equally new ones the first by name. */
    Optional<StorageClass> of(ClaimSpec claim) {
        if (claim.storageClass().isPresent()) {
            return claim.storageClass().map(classes::get);
        }
        return classes.values().stream()
                .filter(StorageClass::isDefault)
                .min(Comparator.comparing(StorageClass::created).reversed().thenComparing(StorageClass::name));
    }

    /** The name of the claim's class, whether or not that is in the input; empty for none. */
    String nameFor(ClaimSpec claim) {
        return claim.storageClass().or(() -> of(claim).map(StorageClass::name)).orElse("");
    }

    /** Whether a class that the claim asks for, and that is not here, can be taken not to exist. */
    boolean seemComplete(ClaimObject claim) {
        return hasDumpedClass || (claim.inCluster() && !classes.isEmpty());
    }

    private static Requirement requirement(Value expression) {
        List<String> values = expression.get("values").textList();
        if (values.isEmpty()) {
            throw expression.get("values").error("needs at least one value");
        }
        return new Requirement(KnownFields.requiredText(expression.get("key")), Requirement.Operator.IN, values);
    }
}
