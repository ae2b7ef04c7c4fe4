package dev.bellows.simulator.controllers.podautoscalers.load;

import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.demand.QueueDemand;
import dev.bellows.simulator.engine.demand.Signal;
import dev.bellows.simulator.engine.demand.WorkloadDemand;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.history.BacklogHistory;
import dev.bellows.simulator.history.Scaling;
import dev.bellows.simulator.podscaling.Observation;
import dev.bellows.simulator.podscaling.OomKill;
import dev.bellows.simulator.podscaling.PodReading;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One workload's demand, and the pods that share it. */
public final class WorkloadLoad {
    private final ControlPlane plane;
    private final WorkloadDemand demand;
    private final long windowSeconds;
    private final Chance chance;
    private final NodeCpuShares nodes;
    private final Consumer<WorkloadLoad> onChange;
    private final LoadMeter meter;
    private final List<PodLoad> pods = new ArrayList<>();
    private final Map<LivePod, PodLoad> byPod = new HashMap<>();
    private final List<OomKill> kills = new ArrayList<>();
    private final List<Scaling> killLog = new ArrayList<>();
    private final @Nullable QueueConsumers consumers;
    private long nextId;
    private double rate;
    private int ready;

    /** What the pods are asked to do each second: the rate, or what they take from the queue. */
    private double offered;

    /** The requests that had arrived at the last scrape, and their rate in the window before it. */
    private double scrapedRequests;

    private double scrapedRate;
    private long scrapedAt;
    private double requests;
    private long requestsAt;

    WorkloadLoad(
            ControlPlane plane,
            WorkloadDemand demand,
            long windowSeconds,
            SeriesSteps steps,
            NodeCpuShares nodes,
            Consumer<WorkloadLoad> onChange) {
        this.plane = plane;
        this.demand = demand;
        this.windowSeconds = windowSeconds;
        this.nodes = nodes;
        this.onChange = onChange;
        chance = plane.chance().of("demand " + demand.workload());
        meter = new LoadMeter(steps);
        boolean jobs = demand.workload().kind().equals(QueueDemand.SCALED_JOB);
        consumers = demand.queue()
                .map(queue -> new QueueConsumers(queue, jobs, windowSeconds, steps))
                .orElse(null);
    }

    /** The levels so far. */
    public LoadMeter meter() {
        return meter;
    }

    /** Ends the run of its queue, if it has one. */
    public Optional<BacklogHistory> closeQueue() {
        return Optional.ofNullable(consumers).map(QueueConsumers::close);
    }

    /** The messages of its queue that no pod has taken. */
    public long waitingMessages() {
        return consumers == null ? 0 : consumers.at(plane.now()).waiting();
    }

    /** The present value of an Object or External metric, if anything feeds it. */
    public OptionalDouble metric(String name) {
        scrape();
        Optional<WorkloadDemand.MetricSource> source = demand.source(name);
        return source.isPresent() ? OptionalDouble.of(value(name, source.get())) : OptionalDouble.empty();
    }

    private double value(String name, WorkloadDemand.MetricSource source) {
        long length = consumers == null ? 0 : consumers.at(plane.now()).length();
        return source.series().at(plane.now(), chance.of(name))
                + source.perRequest() * scrapedRate
                + source.perMessage() * (double) length;
    }

    /** Every kill so far, oldest first; a live view. */
    public List<OomKill> kills() {
        return kills;
    }

    /** The same, with those of one second as one entry. */
    public List<Scaling> killLog() {
        return killLog;
    }

    /** For each of the pod's containers that was killed, how long it had run before the last time. */
    public Map<String, Long> oomAfterSeconds(LivePod pod) {
        PodLoad found = byPod.get(pod);
        return found == null ? Map.of() : found.oomAfterSeconds();
    }

    /** The workload as its autoscalers see it now. */
    public Observation observe(int replicas, List<OomKill> newKills) {
        scrape();
        Map<String, Long> totals = Map.of();
        Map<String, Long> shares = Map.of();
        if (!demand.metrics().isEmpty()) {
            totals = new TreeMap<>();
            shares = new TreeMap<>();
            readMetrics(totals, shares);
        }
        List<PodReading> readings = new ArrayList<>(byPod.size());
        for (PodLoad pod : pods) {
            if (!pod.hasEnded()) {
                readings.add(pod.reading(shares));
            }
        }
        return new Observation(plane.now(), replicas, readings.size(), readings, totals, totals, newKills);
    }

    /** Some of its pods, as the autoscaler of another workload sees them now. */
    public List<PodReading> readingsOf(Collection<LivePod> selected) {
        List<PodReading> all = observe(0, List.of()).pods();
        List<PodLoad> live = pods.stream().filter(pod -> !pod.hasEnded()).toList();
        List<PodReading> readings = new ArrayList<>(selected.size());
        for (int i = 0; i < live.size(); i++) {
            if (selected.contains(live.get(i).live())) {
                readings.add(all.get(i));
            }
        }
        return readings;
    }

    private void readMetrics(Map<String, Long> totals, Map<String, Long> shares) {
        long sharing =
                Math.max(1, byPod.keySet().stream().filter(LivePod::isReady).count());
        demand.metrics().forEach((name, source) -> {
            double value = value(name, source);
            totals.put(name, Math.round(value * 1000));
            shares.put(name, Math.round(value * 1000 / (source.perPod() ? 1 : sharing)));
        });
    }

    /** Takes up the rate of this second, and of each later one in which it changes. */
    void followRate() {
        countRequests();
        rate = demand.rate().at(plane.now(), chance);
        if (consumers != null) {
            consumers.at(plane.now()).setRate(rate);
        }
        if (plane.now() == 0) {
            scrapedRate = rate;
        }
        onChange.accept(this);
        long next = demand.rate().nextChange(plane.now());
        if (next != Signal.NEVER) {
            plane.clock().at(next, this::followRate);
        }
    }

    private void countRequests() {
        requests += rate * (plane.now() - requestsAt);
        requestsAt = plane.now();
    }

    void add(LivePod pod) {
        PodLoad added = new PodLoad(this, pod, nextId++, demand.containers());
        pods.add(added);
        byPod.put(pod, added);
    }

    void bind(LivePod pod) {
        PodLoad bound = Objects.requireNonNull(byPod.get(pod));
        bound.start();
        if (pod.isInherited()) {
            meter.firstStart().alreadyRuns();
        }
        nodes.add(bound);
    }

    void resize(LivePod pod) {
        Objects.requireNonNull(byPod.get(pod)).resized();
    }

    void remove(LivePod pod) {
        nodes.remove(Objects.requireNonNull(byPod.remove(pod)));
        if (consumers != null) {
            consumers.ended(plane.now(), pod);
        }
    }

    /** Gives each ready pod its share. Where that kills some, the rest must share again. */
    void distributeRequests() {
        long now = plane.now();
        pods.removeIf(PodLoad::hasEnded);
        ready = 0;
        for (PodLoad pod : pods) {
            ready += pod.live().isReady() ? 1 : 0;
            if (consumers != null && pod.live().isReady()) {
                consumers.isReady(plane, pod);
            }
        }
        offered = nextOffered();
        for (PodLoad pod : pods) {
            int victim = pod.setRate(now, pod.live().isReady() ? offered / ready : 0);
            if (victim >= 0) {
                kill(pod, victim);
            }
            nodes.wants(pod);
        }
    }

    private double nextOffered() {
        return consumers == null ? rate : consumers.expectedThroughput(plane.now(), rate, ready);
    }

    private void kill(PodLoad pod, int container) {
        long now = plane.now();
        Scaling last = killLog.isEmpty() ? null : killLog.get(killLog.size() - 1);
        if (last != null && last.atSeconds() == now) {
            killLog.set(killLog.size() - 1, new Scaling(now, last.kind(), last.pods() + 1, last.detail()));
        } else {
            killLog.add(new Scaling(now, Scaling.Kind.OOM_KILLED, 1, pod.describeExcess(container)));
        }
        kills.add(pod.kill(now, container));
        long delay = pod.restartAt() - now;
        plane.restart(pod.live(), delay);
        plane.clock().after(delay, () -> onChange.accept(this));
        onChange.accept(this);
    }

    /** Records the use, once the nodes have divided their cpu. */
    void updateMeter() {
        LoadMeter.Levels levels = new LoadMeter.Levels(rate, ready);
        for (PodLoad pod : pods) {
            pod.addTo(levels);
        }
        if (consumers != null) {
            consumers.work(plane.now(), ready, offered, levels.takeUnserved());
        }
        meter.set(plane.now(), levels);
        if (consumers != null) {
            consumers.at(plane.now()).meter().countFrom(meter.firstStart().end());
        }
    }

    /** Takes this second's samples, if they are due and have not been taken. Doing so just before they are read finds the pods in the processor's cache. */
    void scrape() {
        if (plane.now() - scrapedAt < windowSeconds) {
            return;
        }
        scrapedAt = plane.now();
        countRequests();
        scrapedRate = (requests - scrapedRequests) / windowSeconds;
        scrapedRequests = requests;
        if (nextOffered() != offered) {
            onChange.accept(this);
        }
        Optional<PodReading.Usage> last = Optional.empty();
        for (PodLoad pod : pods) {
            last = pod.scrape(plane.now(), windowSeconds, last);
        }
    }
}
