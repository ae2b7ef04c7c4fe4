package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.Identity;
import dev.bellows.scenarios.kubernetes.pod.PodTemplates;
import dev.bellows.scenarios.kubernetes.pod.Shapes;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Collects pods and controllers, and settles which pods there are. */
public final class Workloads {
    /** The order in which objects are handed on. */
    public static final Comparator<Ref> BY_NAME =
            Comparator.comparing(Ref::namespace).thenComparing(Ref::name).thenComparing(Ref::kind);

    /**
     * The pods of an input, and the controllers that want more or fewer.
     *
     * @param locations where each workload and DaemonSet is written
     * @param nodeReferences for each node that a pod is bound to, the first place that names it
     */
    public record Result(
            List<Workload> workloads,
            List<DaemonSet> daemonSets,
            List<Pod> pods,
            Map<Ref, Location> locations,
            Map<String, Location> nodeReferences) {}

    private final Warnings warnings;
    private final NodeReferences nodes = new NodeReferences();
    private final PodReader podReader;
    private final ControllerReader controllerReader;
    private final Map<Ref, PodObject> pods = new LinkedHashMap<>();
    private final Map<Ref, Controller> controllers = new LinkedHashMap<>();

    public Workloads(FieldReaders fields) {
        warnings = fields.warnings();
        PodTemplates templates = new PodTemplates(fields);
        podReader = new PodReader(fields, templates, nodes);
        controllerReader = new ControllerReader(fields, templates, nodes);
    }

    public void addPod(Identity id, Value root) {
        Ref ref = id.ref(Ref.POD);
        podReader.read(id, root).ifPresentOrElse(pod -> pods.put(ref, pod), () -> pods.remove(ref));
        if (pods.size() > Settlement.MOST_PODS) {
            throw Settlement.tooManyPods(root.location());
        }
    }

    public void addController(Ref ref, Identity id, Value root) {
        controllers.put(ref, controllerReader.read(ref, id, root, Optional.ofNullable(controllers.get(ref))));
    }

    public Result settle(Shapes shapes) {
        return new Settlement(controllers, shapes, warnings).settle(pods.values(), nodes);
    }
}
