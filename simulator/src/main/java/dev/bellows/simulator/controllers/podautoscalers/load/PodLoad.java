package dev.bellows.simulator.controllers.podautoscalers.load;

import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.demand.WorkloadDemand;
import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.OomKill;
import dev.bellows.simulator.podscaling.PodReading;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What one pod is asked to do, what its containers use for that, and what the metrics server last saw of it. */
final class PodLoad {
    /** The kubelet's back-off between restarts, and how long a container must run for it to be forgotten. */
    private static final long FIRST_BACKOFF_SECONDS = 10;

    private static final long MAX_BACKOFF_SECONDS = 300;
    private static final long BACKOFF_RESET_SECONDS = 600;

    /** One container. Cpu is in millicores. */
    private static final class ContainerLoad {
        final WorkloadDemand.ContainerUsage demand;
        double wanted;
        double usedSeconds;
        long memory;

        ContainerLoad(WorkloadDemand.ContainerUsage demand) {
            this.demand = demand;
        }

        double forRequests(double rate) {
            return demand.cpuSecondsPerRequest() * 1000 * rate;
        }
    }

    private static final WorkloadDemand.ContainerUsage NO_DEMAND =
            new WorkloadDemand.ContainerUsage(Optional.empty(), 0, 0, 0, 0);

    final WorkloadLoad load;

    /** Kept by {@link NodeCpuShares}: its node's cpu, and the cpu that it has been counted for there. */
    NodeCpuShares.@Nullable NodeCpu nodeCpu;

    double counted;

    private final LivePod pod;
    private final long id;
    private final ContainerLoad[] parts;
    private Map<String, Long> oomAfterSeconds = Map.of();
    private List<Container> containers;
    private Optional<Resources> podLevelRequests;
    private Optional<PodReading.Usage> usage = Optional.empty();
    private long runningSince = Clock.NEVER;
    private long accountedUntil;
    private long backoff;
    private long killedAt = Long.MIN_VALUE;
    private double rate;
    private double wanted;
    private double granted = 1;

    PodLoad(WorkloadLoad load, LivePod pod, long id, List<WorkloadDemand.ContainerUsage> demands) {
        this.load = load;
        this.pod = pod;
        this.id = id;
        containers = pod.shape().spec().containers().running();
        podLevelRequests = pod.shape().spec().containers().podLevelRequests();
        parts = new ContainerLoad[containers.size()];
        Arrays.setAll(parts, index -> new ContainerLoad(demandOf(index, demands)));
    }

    private WorkloadDemand.ContainerUsage demandOf(int index, List<WorkloadDemand.ContainerUsage> demands) {
        WorkloadDemand.ContainerUsage found = NO_DEMAND;
        for (WorkloadDemand.ContainerUsage demand : demands) {
            if (demand.container().isEmpty() && index == 0) {
                found = demand;
            } else if (demand.container()
                    .equals(Optional.of(containers.get(index).name()))) {
                return demand;
            }
        }
        return found;
    }

    LivePod live() {
        return pod;
    }

    boolean hasEnded() {
        return pod.endReason() != null;
    }

    /** The millicores that it would use on an idle node. */
    double wanted() {
        return wanted;
    }

    long restartAt() {
        return runningSince;
    }

    Map<String, Long> oomAfterSeconds() {
        return oomAfterSeconds;
    }

    void start() {
        runningSince = pod.startedAt();
    }

    void resized() {
        containers = pod.shape().spec().containers().running();
        podLevelRequests = pod.shape().spec().containers().podLevelRequests();
    }

    /** Takes so many requests a second from now on, and gives the container that this kills, or -1. */
    int setRate(long now, double requests) {
        accrue(now);
        rate = requests;
        wanted = 0;
        boolean running = runningSince <= now;
        int victim = -1;
        for (int i = 0; i < parts.length; i++) {
            ContainerLoad part = parts[i];
            Resources limits = containers.get(i).limits();
            double cpu = running ? part.demand.baseCpuMillis() + part.forRequests(rate) : 0;
            part.wanted = limits.cpuMillis() > 0 ? Math.min(cpu, (double) limits.cpuMillis()) : cpu;
            part.memory = running
                    ? Math.round(part.demand.baseMemoryBytes() + part.demand.memoryBytesPerRequest() * rate)
                    : 0;
            wanted += part.wanted;
            if (victim < 0 && limits.memoryBytes() > 0 && part.memory > limits.memoryBytes()) {
                victim = i;
            }
        }
        return victim;
    }

    /** Lets it have that part of the cpu that it wants. Gives whether that is a change. */
    boolean grant(long now, double part) {
        if (part == granted) {
            return false;
        }
        accrue(now);
        granted = part;
        return true;
    }

    /** The least time that one request takes within its containers' cpu limits. */
    double secondsAtCpuLimit() {
        double seconds = 0;
        for (int i = 0; i < parts.length; i++) {
            long limit = containers.get(i).limits().cpuMillis();
            long spare = limit - parts[i].demand.baseCpuMillis();
            if (limit > 0 && spare > 0) {
                seconds = Math.max(seconds, parts[i].forRequests(1) / (double) spare);
            }
        }
        return seconds;
    }

    String describeExcess(int index) {
        Container container = containers.get(index);
        return container.name() + " needed " + Quantities.mebibytes(parts[index].memory)
                + " of memory, above its limit of "
                + Quantities.mebibytes(container.limits().memoryBytes());
    }

    /** The first restart is at once, which takes a second here; each further one waits twice as long as the last. */
    OomKill kill(long now, int index) {
        Container container = containers.get(index);
        long ran = now - runningSince;
        backoff = ran > BACKOFF_RESET_SECONDS ? 0 : backoff;
        runningSince = now + Math.max(1, backoff);
        backoff = Math.min(MAX_BACKOFF_SECONDS, Math.max(FIRST_BACKOFF_SECONDS, 2 * backoff));
        killedAt = pod.isReady() ? now : killedAt;
        oomAfterSeconds = new TreeMap<>(oomAfterSeconds);
        oomAfterSeconds.put(container.name(), ran);
        return new OomKill(now, id, container.name(), container.requests().memoryBytes(), ran);
    }

    void addTo(LoadMeter.Levels levels) {
        if (pod.boundAt() == Clock.NEVER) {
            return;
        }
        double served = 1;
        for (int i = 0; i < parts.length; i++) {
            ContainerLoad part = parts[i];
            double used = part.wanted * granted;
            double needed = part.forRequests(rate);
            if (needed > 0 && used < part.demand.baseCpuMillis() + needed) {
                served = Math.min(served, Math.max(0, used - part.demand.baseCpuMillis()) / needed);
            }
            levels.addContainer(requestsOf(i), used, part.memory);
        }
        levels.addPod(rate * (1 - served));
    }

    /** Pod-level requests count once, with the first container. */
    private Resources requestsOf(int container) {
        if (podLevelRequests.isEmpty()) {
            return containers.get(container).requests();
        }
        return container == 0 ? podLevelRequests.get() : Resources.NONE;
    }

    private void accrue(long now) {
        if (now > accountedUntil) {
            for (ContainerLoad part : parts) {
                part.usedSeconds += part.wanted * granted * (now - accountedUntil);
            }
            accountedUntil = now;
        }
    }

    /**
     * Takes a sample, if its containers have run through the whole window. A workload's pods mostly use the same, so
     * they share the sample of the pod before where they can.
     */
    Optional<PodReading.Usage> scrape(long now, long window, Optional<PodReading.Usage> neighbour) {
        accrue(now);
        if (runningSince > now - window) {
            usage = Optional.empty();
        } else if (neighbour.isPresent() && uses(neighbour.get().containers(), window)) {
            usage = neighbour;
        } else {
            PodReading.Use[] uses = new PodReading.Use[parts.length];
            Arrays.setAll(uses, i -> new PodReading.Use(Math.round(parts[i].usedSeconds / window), parts[i].memory));
            usage = Optional.of(new PodReading.Usage(now, window, List.of(uses)));
        }
        for (ContainerLoad part : parts) {
            part.usedSeconds = 0;
        }
        return usage;
    }

    private boolean uses(List<PodReading.Use> uses, long window) {
        boolean same = uses.size() == parts.length;
        for (int i = 0; same && i < parts.length; i++) {
            same = uses.get(i).cpuMillis() == Math.round(parts[i].usedSeconds / window)
                    && uses.get(i).memoryBytes() == parts[i].memory;
        }
        return same;
    }

    PodReading reading(Map<String, Long> metrics) {
        boolean bound = pod.boundAt() != Clock.NEVER;
        long started = pod.startedAt();
        return new PodReading(
                id,
                bound ? PodReading.Phase.RUNNING : PodReading.Phase.PENDING,
                pod.isReady(),
                false,
                started,
                pod.isReady() ? pod.readyAt() : Math.max(started, killedAt),
                containers,
                usage,
                pod.isReady() ? metrics : Map.of(),
                podLevelRequests);
    }
}
