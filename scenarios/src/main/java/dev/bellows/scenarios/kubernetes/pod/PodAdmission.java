package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.node.v1.Overhead;
import io.fabric8.kubernetes.api.model.node.v1.Scheduling;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;

/** What the API server does to a new pod, and the objects that tell it what to do. */
public final class PodAdmission {
    private record RuntimeClass(Map<String, Quantity> overhead, AdmissionAdditions scheduling) {}

    private static final RuntimeClass PLAIN = new RuntimeClass(Map.of(), AdmissionAdditions.NONE);

    private final FieldReaders fields;
    private final PriorityClasses priorities;
    private final LimitRanges limitRanges;
    private final Map<String, RuntimeClass> runtimes = new HashMap<>();

    private final Map<String, RuntimeClass> runtimesSeenOnPods = new HashMap<>();
    private final NamespaceDefaults namespaces;
    private final Sidecars sidecars = new Sidecars();
    private Set<AdmissionPlugin> plugins = Set.of();

    public PodAdmission(FieldReaders fields) {
        this.fields = fields;
        priorities = new PriorityClasses(fields.warnings());
        limitRanges = new LimitRanges(fields);
        namespaces = new NamespaceDefaults(fields, this::runs);
    }

    public void setPlugins(Set<AdmissionPlugin> value) {
        plugins = value;
    }

    /** Whether the cluster's platform runs this plug-in. */
    public boolean runs(AdmissionPlugin plugin) {
        return plugins.contains(plugin);
    }

    public void addPriorityClass(ObjectIdentity id, Value root) {
        priorities.add(id, root);
    }

    public void addNamespace(ObjectIdentity id, Value root) {
        namespaces.add(id.name(), root.at("metadata", "annotations"));
        sidecars.addNamespace(id.name(), root);
    }

    public void addLimitRange(ObjectIdentity id, Value root) {
        limitRanges.add(id, root);
    }

    public void addRuntimeClass(ObjectIdentity id, Value root) {
        Value overhead = fields.known().check(root.get("overhead"), Overhead.class);
        Value scheduling = fields.known().check(root.get("scheduling"), Scheduling.class);
        runtimes.put(
                id.name(),
                new RuntimeClass(
                        fields.amounts().ofPod(overhead.get("podFixed")),
                        new AdmissionAdditions(
                                scheduling.get("nodeSelector").textMap(),
                                new PlacementReader(fields).tolerations(scheduling.get("tolerations")))));
    }

    /** What Kueue counts for one pod of this template. */
    public Resources queuedRequests(PodTemplate template) {
        PodSpec spec = template.spec();
        Map<String, Quantity> overhead = runtimes.getOrDefault(spec.getRuntimeClassName(), PLAIN).overhead;
        return PodRequests.queued(
                spec,
                limitRanges.defaultRequests(template.namespace()),
                overhead.isEmpty() ? spec.getOverhead() : overhead);
    }

    /** The value of a PriorityClass, if it is known; for the empty name, the default priority. */
    public OptionalInt priorityOf(String priorityClass) {
        return priorities.valueOf(priorityClass);
    }

    void learnFrom(PodTemplate pod) {
        priorities.learnFrom(pod);
        sidecars.learnFrom(pod);
        String runtime = pod.spec().getRuntimeClassName();
        if (pod.admitted() && !runtime.isEmpty()) {
            runtimesSeenOnPods.putIfAbsent(
                    runtime, new RuntimeClass(pod.spec().getOverhead(), AdmissionAdditions.NONE));
        }
    }

    Sidecars sidecars() {
        return sidecars;
    }

    /** The resources for which a LimitRange of the input gives a request. */
    Set<String> defaultedResources(String namespace) {
        return limitRanges.defaultRequests(namespace).keySet();
    }

    /** Whether a PriorityClass of the input is, or was, the default one. */
    boolean isDefaultPriority(String priorityClass) {
        return priorities.isDefault(priorityClass);
    }

    /** What the input's objects account for in the running pods of a template. */
    AdmissionAdditions explained(PodTemplate template) {
        return runtimes.getOrDefault(template.spec().getRuntimeClassName(), PLAIN)
                .scheduling
                .and(additions(template))
                .and(namespaces.superseded(template.namespace()));
    }

    /** Whether the API server refuses the pods of a template, in which case this warns. */
    boolean refuses(PodTemplate template) {
        Optional<String> why = template.admitted() ? Optional.empty() : namespaces.refusal(template);
        why.ifPresent(reason -> fields.warnings()
                .add(PodWarning.REFUSED_BY_NAMESPACE, template.location(), "no such pods are made, since " + reason));
        return why.isPresent();
    }

    /** The pod as it runs. Defaulting changes nothing the second time, but a dumped pod is not admitted again. */
    PodShape.Builder admit(PodTemplate written) {
        PodTemplate template = written.admitted() ? written : sidecars.inject(written);
        PodSpec spec = template.spec();
        RuntimeClass runtime = template.admitted() ? PLAIN : runtime(template);
        PodRequests requests = PodRequests.defaulted(
                spec,
                template.admitted() ? LimitRanges.Defaults.NONE : limitRanges.defaults(template),
                runtime.overhead.isEmpty() ? spec.getOverhead() : runtime.overhead);
        PriorityClasses.Priority priority = priorities.of(template);
        return shape(
                        template,
                        requests,
                        template.admitted() ? AdmissionAdditions.NONE : runtime.scheduling.and(additions(template)))
                .hostPorts(PodPlacement.hostPorts(spec, true))
                .priority(priority.value())
                .quotaTraits(requests.quotaTraits(priorities.nameOf(template)))
                .preempts(priority.preempts());
    }

    /** The pod straight from its template. */
    PodShape.Builder bypass(PodTemplate template) {
        PodSpec spec = template.spec();
        return shape(template, PodRequests.asWritten(spec), ofWorkload(template))
                .hostPorts(PodPlacement.hostPorts(spec, false))
                .priority(Objects.requireNonNullElse(spec.getPriority(), 0));
    }

    /** The DaemonSet controller chooses nodes by its template, so a toleration that its pods get later adds no node. */
    private AdmissionAdditions additions(PodTemplate template) {
        AdmissionAdditions ofPod = namespaces.of(template.namespace());
        if (runs(AdmissionPlugin.EXTENDED_RESOURCE_TOLERATION)) {
            ofPod = ofPod.and(AdmissionAdditions.forDevices(template.spec()));
        }
        return ofWorkload(template).and(template.ofDaemonSet() ? ofPod.withoutTolerations() : ofPod);
    }

    /** What the platform writes into the workload itself. */
    private AdmissionAdditions ofWorkload(PodTemplate template) {
        return runs(AdmissionPlugin.GKE_ARM_TOLERATION)
                ? AdmissionAdditions.forGkeTaints(template.spec())
                : AdmissionAdditions.NONE;
    }

    private static PodShape.Builder shape(PodTemplate template, PodRequests requests, AdmissionAdditions added) {
        Map<String, String> nodeSelector = new TreeMap<>(template.spec().getNodeSelector());
        nodeSelector.putAll(added.nodeSelector());
        return PodShape.builder(requests.effective())
                .scoredRequests(requests.scored())
                .containers(requests.containers())
                .nodeSelector(NodeLabels.stable(nodeSelector))
                .tolerations(PodPlacement.tolerations(template, added.tolerations()));
    }

    private RuntimeClass runtime(PodTemplate template) {
        String name = template.spec().getRuntimeClassName();
        RuntimeClass runtime = runtimes.getOrDefault(name, runtimesSeenOnPods.get(name));
        if (!name.isEmpty() && runtime == null) {
            fields.warnings()
                    .add(
                            PodWarning.RUNTIME_CLASS_MISSING,
                            "missing runtime classes",
                            template.location(),
                            "RuntimeClass " + name + " is not in the input, so its overhead and its choice of nodes"
                                    + " are not applied");
        }
        return Objects.requireNonNullElse(runtime, PLAIN);
    }
}
