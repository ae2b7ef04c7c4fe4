package dev.bellows.scenarios.document;

import static dev.bellows.scenarios.document.ObjectKind.Trait.CLUSTER_SCOPED;
import static dev.bellows.scenarios.document.ObjectKind.Trait.NOT_NAMED_BY_EVENTS;
import static dev.bellows.scenarios.document.ObjectKind.Trait.SCALABLE;

import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The kinds that a user can name in {@code --set} and in events: Kubernetes' own, and those of the controllers. */
public final class ObjectKinds {
    /** Those that describe node groups and their machines: Cluster API's, OpenShift's and Rancher's. */
    public static final List<ObjectKind> MACHINES = List.of(
            ObjectKind.of("MachineDeployment", "cluster.x-k8s.io", "md", NOT_NAMED_BY_EVENTS),
            ObjectKind.of("MachinePool", "cluster.x-k8s.io", "mp", NOT_NAMED_BY_EVENTS),
            ofMachines("MachineSet", List.of("cluster.x-k8s.io", "machine.openshift.io"), "ms"),
            ofMachines("Machine", List.of("cluster.x-k8s.io", "machine.openshift.io")),
            ofMachines("MachineAutoscaler", List.of("autoscaling.openshift.io")),
            ofMachines("Cluster", List.of("provisioning.cattle.io")));

    private static final List<ObjectKind> BUILT_IN = List.of(
            ObjectKind.of(Ref.DEPLOYMENT, "apps", "deploy", SCALABLE),
            ObjectKind.of(Ref.REPLICA_SET, "apps", "rs", SCALABLE),
            ObjectKind.of(Ref.STATEFUL_SET, "apps", "sts", SCALABLE),
            ObjectKind.of(Ref.DAEMON_SET, "apps", "ds"),
            ObjectKind.of(Ref.REPLICATION_CONTROLLER, "", "rc", SCALABLE),
            ObjectKind.of(Ref.JOB, "batch", "job", SCALABLE),
            ObjectKind.of(Ref.CRON_JOB, "batch", "cj"),
            ObjectKind.of(Ref.POD, "", "po"),
            ObjectKind.of(Ref.DISRUPTION_BUDGET, "policy", "pdb"),
            ObjectKind.of("ConfigMap", "", "cm", NOT_NAMED_BY_EVENTS),
            ObjectKind.of("Service", "", "svc", NOT_NAMED_BY_EVENTS),
            ObjectKind.of("LimitRange", "", "limits", NOT_NAMED_BY_EVENTS),
            ObjectKind.of("PersistentVolumeClaim", "", "pvc", NOT_NAMED_BY_EVENTS),
            clusterScoped("Node", "", "no"),
            clusterScoped("Namespace", "", "ns"),
            clusterScoped("PersistentVolume", "", "pv"),
            clusterScoped("PriorityClass", "scheduling.k8s.io", "pc"),
            clusterScoped("RuntimeClass", "node.k8s.io"),
            clusterScoped("StorageClass", "storage.k8s.io", "sc"),
            clusterScoped("CSINode", "storage.k8s.io"));

    private final List<ObjectKind> custom;
    private final List<ObjectKind> all;
    private final UnaryOperator<Document> defaults;

    /** Kubernetes' own kinds, and these. */
    public ObjectKinds(List<ObjectKind> custom) {
        this(custom, object -> object);
    }

    /** As above, where {@code defaults} fills in the fields of an object that {@code --set} is to edit. */
    public ObjectKinds(List<ObjectKind> custom, UnaryOperator<Document> defaults) {
        this.defaults = defaults;
        this.custom = List.copyOf(custom);
        all = Stream.of(BUILT_IN, custom, MACHINES).flatMap(List::stream).toList();
    }

    /** Whether it describes the machines of a Cluster API group. Each infrastructure provider has such kinds. */
    public static boolean isMachineTemplate(String group, String kind) {
        return group.equals("infrastructure.cluster.x-k8s.io") && kind.matches(".+Machine(Template|Pool)");
    }

    public List<ObjectKind> all() {
        return all;
    }

    /** Those of the controllers. */
    public List<ObjectKind> custom() {
        return custom;
    }

    /** Whether objects of that kind are in a namespace. Those of an unknown kind are. */
    public boolean isNamespaced(String kind) {
        return all.stream().noneMatch(known -> known.name().equals(kind) && known.has(CLUSTER_SCOPED));
    }

    Document withDefaults(Document object) {
        return defaults.apply(object);
    }

    /** Reads {@code hpa}, {@code Service.serving.knative.dev}, {@code deployments.v1.apps} or {@code Service.core}. */
    KindName parse(String typed) {
        String[] parts = typed.toLowerCase(Locale.ROOT).split("\\.", 2);
        Optional<ObjectKind> abbreviated = all.stream()
                .filter(kind -> kind.shortNames().contains(parts[0]))
                .findFirst();
        return new KindName(
                abbreviated.map(kind -> kind.name().toLowerCase(Locale.ROOT)).orElse(parts[0]),
                parts.length > 1
                        ? Optional.of(parts[1].replaceFirst("^(v\\d+((alpha|beta)\\d+)?(\\.|$)|core$)", ""))
                        : abbreviated
                                .filter(this::sharesName)
                                .map(kind -> kind.groups().get(0)));
    }

    /** If so, its short name also says which group is meant. */
    private boolean sharesName(ObjectKind kind) {
        return all.stream()
                .anyMatch(other -> !other.equals(kind) && other.name().equals(kind.name()));
    }

    private static ObjectKind ofMachines(String name, List<String> groups, String... shortNames) {
        return new ObjectKind(name, groups, List.of(shortNames), name, Set.of(NOT_NAMED_BY_EVENTS));
    }

    private static ObjectKind clusterScoped(String name, String group, String... shortNames) {
        return new ObjectKind(
                name, List.of(group), List.of(shortNames), name, Set.of(CLUSTER_SCOPED, NOT_NAMED_BY_EVENTS));
    }
}
