package dev.bellows.simulator.provider;

import dev.bellows.simulator.chance.Chance;
import dev.bellows.simulator.clock.Clock;
import dev.bellows.simulator.clock.ControlPlane;
import dev.bellows.simulator.clock.LivePod;
import dev.bellows.simulator.cluster.GroupState;
import dev.bellows.simulator.cluster.LiveCluster;
import dev.bellows.simulator.cluster.Member;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.history.Incident;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.settings.Durations;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Keeps each group's nodes at its target, as far as there is capacity. */
public final class Provider {
    /** A node that is paid for and has yet to register. */
    public record Launched(GroupState group, String name, long since) {}

    private static final double SECONDS_PER_HOUR = 3600;

    private final ControlPlane plane;
    private final LiveCluster cluster;
    private final Map<String, Double> interruptionsPerHour;
    private final Map<String, Pool> pools = new LinkedHashMap<>();
    private final Map<String, Long> zonesDownUntil = new HashMap<>();
    private final Set<String> names = new HashSet<>();

    public Provider(ControlPlane plane, Map<String, Double> interruptionsPerHour) {
        this.plane = plane;
        this.interruptionsPerHour = interruptionsPerHour;
        cluster = plane.cluster();
        cluster.groups().forEach(group -> pools.put(group.name(), new Pool(group)));
        for (Member member : cluster.members()) {
            names.add(member.name());
            drawInterruption(member);
        }
    }

    /** Raises a group's target, unless the cloud refuses. */
    public boolean grow(GroupState group, int nodes) {
        Pool pool = pool(group.name());
        if (plane.now() < pool.refusesUntil) {
            return false;
        }
        group.resize(nodes);
        order(pool, nodes);
        return true;
    }

    /** Deletes a node, and lowers its group's target with it. */
    public void delete(Member node) {
        plane.removeNode(node, LivePod.Fate.DELETED);
        Objects.requireNonNull(node.group()).resize(-1);
    }

    /** When the oldest node that is still owed was requested. */
    public long oldestRequest() {
        long oldest = Clock.NEVER;
        for (Pool pool : pools.values()) {
            oldest = pool.orders.isEmpty()
                    ? oldest
                    : Math.min(oldest, pool.orders.iterator().next().requestedAt);
        }
        return oldest;
    }

    /** Gives up the group's nodes that were requested before that second and have not come, and says how many. */
    public int cancelRequestedBefore(GroupState group, long second) {
        Set<Pool.Order> orders = pool(group.name()).orders;
        int before = orders.size();
        orders.removeIf(order -> order.requestedAt < second);
        group.resize(orders.size() - before);
        return before - orders.size();
    }

    /** The nodes on their way; for the end of a run, as it gives them their names. */
    public List<Launched> launched() {
        List<Launched> launched = new ArrayList<>();
        for (Pool pool : pools.values()) {
            pool.orders.stream()
                    .filter(Pool.Order::isLaunched)
                    .forEach(order -> launched.add(new Launched(pool.group, pool.nextName(names), order.launchedAt)));
        }
        return launched;
    }

    public void apply(Event.OutOfCapacity event) {
        Pool pool = pool(event.nodeGroup());
        long until = end(event.lasting());
        pool.emptyUntil = Math.max(pool.emptyUntil, until);
        pool.refusesUntil = event.silent() ? pool.refusesUntil : Math.max(pool.refusesUntil, until);
        report(
                Incident.Kind.OUT_OF_CAPACITY,
                event.nodeGroup(),
                "no capacity" + words(event.lasting())
                        + (event.silent() ? "; resizes are accepted, and no node comes" : "; resizes are refused"));
    }

    public void apply(Event.Interrupt event) {
        List<Member> nodes = new ArrayList<>(pool(event.nodeGroup()).group.members());
        Chance.shuffle(nodes, plane.chance().of(event.nodeGroup()).at("interrupt", plane.now()));
        lose(
                nodes.subList(0, Math.min(event.nodes(), nodes.size())),
                Incident.Kind.INTERRUPTION,
                event.nodeGroup(),
                "");
    }

    public void apply(Event.ZoneOutage event) {
        zonesDownUntil.merge(event.zone(), end(event.lasting()), Math::max);
        for (Pool pool : pools.values()) {
            pool.orders.stream()
                    .filter(order -> pool.zones.get(order.zone).equals(event.zone()))
                    .forEach(order -> order.launchedAt = Clock.NEVER);
        }
        List<Member> nodes = cluster.members().stream()
                .filter(node -> Pool.zoneOf(node.node().spec()).equals(event.zone()))
                .toList();
        lose(nodes, Incident.Kind.ZONE_OUTAGE, event.zone(), "down" + words(event.lasting()) + "; ");
        pools.values().forEach(this::launch);
    }

    /** The second at which a shortage ends, and what is owed is launched. */
    private long end(Optional<Duration> lasting) {
        long until = lasting.map(time -> plane.now() + Clock.seconds(time)).orElse(Clock.NEVER);
        if (until != Clock.NEVER) {
            plane.clock().at(until, () -> pools.values().forEach(this::launch));
        }
        return until;
    }

    private static String words(Optional<Duration> lasting) {
        return lasting.map(time -> " for " + Durations.format(time)).orElse(" from now on");
    }

    private void lose(List<Member> nodes, Incident.Kind kind, String subject, String prefix) {
        long pods = 0;
        Map<String, Integer> perGroup = new LinkedHashMap<>();
        for (Member node : nodes) {
            pods += ControlPlane.podsOn(node).stream()
                    .filter(pod -> pod.isOrdinary() && pod.fate() == null && pod.boundAt() != Clock.NEVER)
                    .count();
            plane.removeNode(node, LivePod.Fate.INTERRUPTED);
            node.node().group().ifPresent(group -> perGroup.merge(group, 1, Integer::sum));
        }
        report(
                kind,
                subject,
                prefix + nodes.size() + (nodes.size() == 1 ? " node" : " nodes") + " lost, with " + pods
                        + (pods == 1 ? " pod" : " pods"));
        perGroup.forEach((group, lost) -> {
            Pool pool = pool(group);
            if (plane.now() < pool.refusesUntil) {
                pool.group.resize(-lost);
                Change change = new Change(
                        plane.now(),
                        group,
                        -lost,
                        Change.Reason.REFUSED,
                        "no capacity to replace lost nodes",
                        Optional.empty());
                plane.tell(observer -> observer.resized(change));
            } else {
                order(pool, lost);
            }
        });
    }

    private void order(Pool pool, int nodes) {
        for (int i = 0; i < nodes; i++) {
            pool.orders.add(new Pool.Order(plane.now()));
        }
        launch(pool);
    }

    /** Launches what is owed, each node in the working zone that has the fewest. */
    private void launch(Pool pool) {
        long now = plane.now();
        List<Integer> working = IntStream.range(0, pool.zones.size())
                .filter(zone -> now >= zonesDownUntil.getOrDefault(pool.zones.get(zone), 0L))
                .boxed()
                .toList();
        if (now < pool.emptyUntil || working.isEmpty()) {
            return;
        }
        int[] sizes = pool.sizesByZone();
        for (Pool.Order order : pool.orders) {
            if (!order.isLaunched()) {
                order.launchedAt = now;
                order.zone = Collections.min(working, Comparator.comparingInt(zone -> sizes[zone]));
                sizes[order.zone]++;
                // It registers just after the count of the second in which its time is up.
                plane.clock()
                        .at(now + Clock.seconds(pool.group.spec().provisionTime()) + 1, () -> arrive(pool, order, now));
            }
        }
    }

    private void arrive(Pool pool, Pool.Order order, long launchedAt) {
        if (order.launchedAt != launchedAt || !pool.orders.remove(order)) {
            return;
        }
        NodeSpec spec = cluster.started(pool.group.spec().arriving(order.zone));
        Member member = cluster.register(
                Node.builder(pool.nextName(names), spec)
                        .group(pool.group.name())
                        .build(),
                pool.group);
        plane.tell(observer -> observer.nodeAdded(member, launchedAt));
        drawInterruption(member);
    }

    private void drawInterruption(Member node) {
        double rate = node.node().group().map(interruptionsPerHour::get).orElse(0.0);
        if (rate <= 0) {
            return;
        }
        double draw = plane.chance().of(node.name()).at("interruption", 0).nextDouble();
        double seconds =
                Math.min(-StrictMath.log1p(-draw) / rate * SECONDS_PER_HOUR, (double) Timeline.LONGEST.toSeconds());
        plane.clock().at(plane.now() + (long) Math.ceil(seconds), () -> {
            if (cluster.member(node.name()) != null) {
                lose(
                        List.of(node),
                        Incident.Kind.INTERRUPTION,
                        node.node().group().orElseThrow(),
                        "");
            }
        });
    }

    private void report(Incident.Kind kind, String subject, String detail) {
        Incident incident = new Incident(plane.now(), kind, subject, detail);
        plane.tell(observer -> observer.befell(incident));
    }

    private Pool pool(String group) {
        Pool pool = pools.get(group);
        if (pool == null) {
            throw new IllegalArgumentException("an event names the unknown node group " + group);
        }
        return pool;
    }
}
