package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.controllers.podautoscalers.vpa.LimitRangeBounds;
import dev.bellows.simulator.controllers.podautoscalers.vpa.UpdateMode;
import dev.bellows.simulator.controllers.podautoscalers.vpa.UpdatePolicy;
import dev.bellows.simulator.controllers.podautoscalers.vpa.VpaAdmission;
import dev.bellows.simulator.controllers.podautoscalers.vpa.VpaSettings;
import dev.bellows.simulator.controllers.podautoscalers.vpa.VpaUpdater;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.ContainerPolicy;
import dev.bellows.simulator.podscaling.Sizing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Carries recommended sizes out: as the admission controller for new pods, and as the updater for those that run. */
final class PodResizer {
    /** A resize in place that the kubelet has not carried out. */
    private record DeferredResize(PodShape size, long since) {}

    private final ScaleTarget target;
    private final ControlPlane plane;
    private final VpaSettings settings;
    private final LimitRangeBounds limitRange;
    private final ObjectVersions<?> versions;

    /** The engine tells shapes apart by identity first, so equal ones must be one instance. */
    private final Map<PodShape, PodShape> shapes = new HashMap<>();

    private final IdentityHashMap<PodShape, PodShape> resized = new IdentityHashMap<>();
    private final Map<LivePod, DeferredResize> deferred = new LinkedHashMap<>();
    private List<Sizing> sizes = List.of();
    private List<ContainerPolicy> policies = List.of();
    private UpdatePolicy update = UpdatePolicy.of(UpdateMode.OFF);

    /** It sizes new pods for as long as the autoscaler with these versions exists. */
    PodResizer(ScaleTarget target, VpaSettings settings, LimitRangeBounds limitRange, ObjectVersions<?> versions) {
        this.limitRange = limitRange;
        this.target = target;
        this.settings = settings;
        this.versions = versions;
        plane = target.plane;
        plane.mutate(target.ref, shape -> admits() ? sized(shape) : shape);
    }

    List<Sizing> sizes() {
        return sizes;
    }

    /** Goes by these from now on. */
    void follow(List<Sizing> newSizes, List<ContainerPolicy> newPolicies, UpdatePolicy newUpdate) {
        sizes = newSizes;
        policies = newPolicies;
        update = newUpdate;
        resized.clear();
    }

    private boolean admits() {
        return update.mode().admits() && plane.now() >= versions.from() && plane.now() < versions.until();
    }

    private PodShape sized(PodShape shape) {
        return resized.computeIfAbsent(shape, unused -> {
            List<Container> before = shape.containers().running();
            List<Container> after = VpaAdmission.admit(before, limitRange.clamp(before, sizes), policies);
            return after.equals(before) ? shape : shapes.computeIfAbsent(shape.withContainers(after), same -> same);
        });
    }

    /** One pass of the updater. */
    void update() {
        if (!update.mode().updates() || sizes.isEmpty() || target.controller().isEmpty()) {
            return;
        }
        List<LivePod> pods = target.controller().orElseThrow().pods().stream()
                .filter(pod -> pod.boundAt() != Clock.NEVER)
                .toList();
        UpdaterPass pass = new UpdaterPass(pods, retryDeferred());
        List<VpaUpdater.Candidate> candidates = new ArrayList<>();
        pods.forEach(pod -> candidates.add(candidate(candidates.size(), pod)));
        PodShape template = target.controller().orElseThrow().workload().shape();
        List<Sizing> bounded = limitRange.clamp(template.containers().running(), sizes);
        VpaUpdater.runOnce(candidates, target.replicas(), bounded, policies, update, settings, pass);
        report(pass.resizedPods, "resized in place to");
        report(pass.evictedPods, "evicted, to come back with");
    }

    private VpaUpdater.Candidate candidate(int id, LivePod pod) {
        return new VpaUpdater.Candidate(
                id,
                false,
                plane.now() - pod.startedAt(),
                pod.shape().spec().containers().running(),
                target.oomAfterSeconds(pod));
    }

    /** Carries out the resizes for which there is room by now, and gives their number. */
    private int retryDeferred() {
        deferred.keySet().removeIf(pod -> pod.endReason() != null);
        int before = deferred.size();
        deferred.entrySet()
                .removeIf(entry -> plane.resize(entry.getKey(), entry.getValue().size()));
        return before - deferred.size();
    }

    private void report(int pods, String what) {
        if (pods > 0) {
            Resources requests = target.newPodRequests();
            target.noteResized(
                    pods,
                    what + " " + requests.cpuMillis() + "m of cpu and " + Quantities.mebibytes(requests.memoryBytes())
                            + " of memory");
        }
    }

    /** Carries out the requests of one pass of the updater, and counts them. A candidate's id is its index in the pods. */
    private final class UpdaterPass implements VpaUpdater.PodApi {
        private final List<LivePod> pods;
        private int resizedPods;
        private int evictedPods;

        UpdaterPass(List<LivePod> pods, int alreadyResized) {
            this.pods = pods;
            resizedPods = alreadyResized;
        }

        @Override
        public boolean canResize(VpaUpdater.Candidate candidate) {
            LivePod pod = pods.get((int) candidate.id());
            PodShape shape = pod.shape().spec();
            DeferredResize resize = deferred.get(pod);
            if (resize == null) {
                return VpaAdmission.keepsQos(
                        shape.containers().running(), sized(shape).containers().running());
            }
            LiveNode node = pod.node();
            Resources allocatable =
                    node == null ? Resources.NONE : node.node().spec().allocatable();
            return resize.size().requests().cpuMillis() <= allocatable.cpuMillis()
                    && resize.size().requests().memoryBytes() <= allocatable.memoryBytes()
                    && plane.now() - resize.since() <= settings.updaterSeconds() + UpdateMode.DEFERRED_SECONDS;
        }

        @Override
        public boolean requestResize(VpaUpdater.Candidate candidate) {
            LivePod pod = pods.get((int) candidate.id());
            if (deferred.containsKey(pod)) {
                return false;
            }
            PodShape size = sized(pod.shape().spec());
            if (plane.resize(pod, size)) {
                resizedPods++;
            } else {
                deferred.put(pod, new DeferredResize(size, plane.now()));
            }
            return true;
        }

        @Override
        public boolean evict(VpaUpdater.Candidate candidate) {
            LivePod pod = pods.get((int) candidate.id());
            if (plane.blockingBudget(pod) != null) {
                return false;
            }
            plane.end(pod, LivePod.EndReason.DELETED);
            evictedPods++;
            return true;
        }
    }
}
