package dev.bellows.simulator.engine.cloud;

import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.cluster.NodeReadiness;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.NodeDrainer;
import dev.bellows.simulator.engine.controlplane.PodGarbageCollector;
import dev.bellows.simulator.history.Incident;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.settings.Durations;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.OfferingFilter;
import dev.bellows.simulator.timeline.Timeline;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Launches machines for their owners and registers them as nodes, as far as there is capacity. */
public final class SimulatedCloud {
    private record Shortage(OfferingFilter of, long until, boolean silent) {}

    /** What the cloud knows of one owner. */
    private static final class Account {
        final NodeOwner owner;

        /** Oldest first. */
        final Set<NodeRequest> requests = new LinkedHashSet<>();

        final List<Shortage> shortages = new ArrayList<>();

        int nextNodeIndex;

        Account(NodeOwner owner) {
            this.owner = owner;
        }
    }

    private final ControlPlane plane;
    private final LiveCluster cluster;
    private final Map<String, Double> interruptionsPerHour;
    private final Map<String, Account> accounts = new LinkedHashMap<>();
    private final Map<String, Long> zonesDownUntil = new HashMap<>();
    private final Set<String> nodeNames = new HashSet<>();
    private final boolean listsUnregisteredInstances;

    /** Drains the nodes that have been given notice, as the clouds' termination handlers do, until they are taken. */
    private final NodeDrainer terminationHandler;

    private final Set<LiveNode> underNotice = new HashSet<>();

    public SimulatedCloud(ControlPlane plane, Timeline timeline) {
        this.plane = plane;
        cluster = plane.cluster();
        interruptionsPerHour = timeline.interruptionsPerHour();
        listsUnregisteredInstances = timeline.listsUnregisteredInstances();
        long unlimited = Timeline.LONGEST.toSeconds();
        terminationHandler = new NodeDrainer(
                plane, new NodeDrainer.Timeouts(0, unlimited, unlimited), LivePod.EndReason.INTERRUPTED);
    }

    /** Whether an autoscaler sees an instance for each request, also for one that never becomes a node. */
    public boolean listsUnregisteredInstances() {
        return listsUnregisteredInstances;
    }

    public void addOwner(NodeOwner owner) {
        accounts.put(owner.name(), new Account(owner));
    }

    /** In the order in which they were added. */
    public List<NodeOwner> owners() {
        return accounts.values().stream().map(account -> account.owner).toList();
    }

    /** Takes over the nodes and requests that the run begins with. Call it once all owners are added. */
    public void start() {
        for (LiveNode node : cluster.liveNodes()) {
            nodeNames.add(node.name());
            scheduleInterruption(node);
            if (node.readiness() == NodeReadiness.STARTING) {
                scheduleReadiness(node);
            }
        }
        launchAllRequests();
    }

    private void scheduleReadiness(LiveNode node) {
        long registeredAt = node.node().created().map(plane.clock()::secondOf).orElse(0L);
        long bootedAt = node.owner()
                .map(accounts::get)
                .map(account -> account.owner.bootedAt(registeredAt))
                .orElse(registeredAt + Clock.seconds(NodeGroup.DEFAULT_PROVISION_TIME));
        plane.clock().at(bootedAt + 1, () -> {
            if (cluster.liveNode(node.name()) != null) {
                cluster.finishStarting(node);
                plane.notifyObservers(observer -> {
                    observer.nodeStarted(node);
                    observer.nodeFreed(node);
                });
            }
        });
    }

    /** Whether the owner's requests fail at once. Without capacity they may also be accepted, and stay open. */
    public boolean refuses(NodeOwner owner) {
        return refusal(owner, filter -> true).isPresent();
    }

    /** What has run out, if requests for one machine fail at once. The test tells the shortages that concern it. */
    public Optional<OfferingFilter> refusal(NodeOwner owner, Predicate<OfferingFilter> concerns) {
        return shortages(owner)
                .filter(shortage -> !shortage.silent())
                .map(Shortage::of)
                .filter(concerns)
                .findFirst();
    }

    public boolean hasCapacity(NodeOwner owner, String zone) {
        return hasCapacity(owner, zone, filter -> true);
    }

    public boolean hasCapacity(NodeOwner owner, String zone, Predicate<OfferingFilter> concerns) {
        return !isDown(zone) && shortages(owner).map(Shortage::of).noneMatch(concerns);
    }

    public boolean isDown(String zone) {
        return plane.now() < zonesDownUntil.getOrDefault(zone, 0L);
    }

    private Stream<Shortage> shortages(NodeOwner owner) {
        List<Shortage> shortages = account(owner.name()).shortages;
        shortages.removeIf(shortage -> shortage.until() <= plane.now());
        return shortages.stream();
    }

    /** Opens so many requests, which the owner then {@linkplain #launch launches}. */
    public void request(NodeOwner owner, int count, long requestedAt) {
        for (int i = 0; i < count; i++) {
            request(owner, requestedAt);
        }
    }

    public NodeRequest request(NodeOwner owner, long requestedAt) {
        NodeRequest request = new NodeRequest(requestedAt);
        account(owner.name()).requests.add(request);
        return request;
    }

    /** Gives up a request, with any machine that is booting for it. */
    public void cancel(NodeOwner owner, NodeRequest request) {
        account(owner.name()).requests.remove(request);
    }

    /** Oldest first; a live view that must not be changed. */
    public Collection<NodeRequest> openRequests(NodeOwner owner) {
        return account(owner.name()).requests;
    }

    /** Gives up the open requests from before that second, and says how many there were. */
    public int cancelRequestsBefore(NodeOwner owner, long second) {
        Set<NodeRequest> requests = account(owner.name()).requests;
        int before = requests.size();
        requests.removeIf(request -> request.requestedAt() < second);
        return before - requests.size();
    }

    /** Starts a machine for a request. Its node registers with the first wave after it has booted. */
    public void launch(NodeOwner owner, NodeRequest request, Offering offering, long bootedAtMillis) {
        Account account = account(owner.name());
        long now = plane.now();
        request.launch(offering, now);
        plane.clock().atMillis(plane.arrivals().schedule(bootedAtMillis), () -> {
            if (request.launchedAt() == now && account.requests.remove(request)) {
                register(account, request);
            }
        });
    }

    private void register(Account account, NodeRequest request) {
        Offering offering = request.offering().orElseThrow();
        LiveNode node = cluster.register(Node.builder(nextNodeName(account), offering.node())
                .group(account.owner.name())
                .hourlyPrice(account.owner.hourlyPrice(offering, 0))
                .build());
        account.owner.nodeRegistered(request, node);
        plane.notifyObservers(observer -> observer.nodeAdded(node, request.launchedAt()));
        scheduleInterruption(node);
    }

    /** Deletes a node that its owner no longer needs. */
    public void terminate(LiveNode node) {
        plane.removeNode(node, LivePod.EndReason.DELETED);
    }

    /** The owner's machines that are booting; for the end of a run, as it gives them their names. */
    public List<BootingNode> bootingNodes(NodeOwner owner) {
        Account account = account(owner.name());
        List<BootingNode> nodes = new ArrayList<>();
        for (NodeRequest request : account.requests) {
            request.offering()
                    .ifPresent(offering -> nodes.add(new BootingNode(
                            owner.name(),
                            nextNodeName(account),
                            request.launchedAt(),
                            owner.priceOverTime(offering, nodes.size()),
                            owner.isSpot(offering, nodes.size()))));
        }
        return nodes;
    }

    /** A name that no node of the run has had. */
    private String nextNodeName(Account account) {
        String name;
        do {
            name = account.owner.name() + "-" + account.nextNodeIndex++;
        } while (!nodeNames.add(name));
        return name;
    }

    public void apply(Event.OutOfCapacity event) {
        Account account = account(event.nodeGroup());
        long until = scheduleRecovery(event.lasting());
        account.shortages.add(new Shortage(event.only(), until, event.silent()));
        report(
                Incident.Kind.OUT_OF_CAPACITY,
                event.nodeGroup(),
                "no capacity" + event.only().describe() + describe(event.lasting())
                        + (event.silent() ? "; resizes are accepted, and no node comes" : "; resizes are refused"));
    }

    public void apply(Event.Price event) {
        account(event.nodeGroup()).owner.changePrice(event);
        String change = event.hourlyPrice().isPresent()
                ? plain(event.hourlyPrice().getAsDouble()) + " an hour"
                : plain(event.factor().orElseThrow()) + " times as much";
        report(
                Incident.Kind.PRICE_CHANGE,
                event.nodeGroup(),
                "a node" + event.only().describe()
                        + event.zone().map(zone -> " in " + zone).orElse("") + " costs " + change + " from now on");
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    public void apply(Event.Interrupt event) {
        NodeOwner nodeOwner = account(event.nodeGroup()).owner;
        String owner = nodeOwner.name();
        List<LiveNode> nodes = new ArrayList<>(cluster.liveNodes());
        nodes.removeIf(node -> !node.owner().equals(Optional.of(owner)) || underNotice.contains(node));
        Chance.shuffle(nodes, plane.chance().of(owner).at("interrupt", plane.now()));
        // A NodePool may mix capacity types, and it is the spot nodes that a cloud takes back.
        nodes.sort(Comparator.comparing(node -> node.group() == null && node.isOnDemand()));
        interrupt(
                nodes.subList(0, Math.min(event.nodes(), nodes.size())),
                owner,
                event.notice().orElse(nodeOwner.interruptionNotice()));
    }

    private void interrupt(List<LiveNode> nodes, String owner, Duration notice) {
        if (notice.isZero()) {
            takeAway(nodes, Incident.Kind.INTERRUPTION, owner, "");
            return;
        }
        underNotice.addAll(nodes);
        for (LiveNode node : nodes) {
            terminationHandler.drain(node, () -> account(owner).owner.drainedUnderNotice(node));
            plane.notifyObservers(observer -> observer.nodeCordoned(node));
        }
        plane.clock().at(plane.now() + Clock.seconds(notice), () -> {
            nodes.forEach(underNotice::remove);
            List<LiveNode> left = nodes.stream()
                    .filter(node -> cluster.liveNode(node.name()) != null)
                    .toList();
            long early = nodes.stream()
                    .filter(node -> node.group() == null && !left.contains(node))
                    .count();
            takeAway(
                    left,
                    Incident.Kind.INTERRUPTION,
                    owner,
                    "after a notice of " + Durations.format(notice) + ", "
                            + (early > 0 ? early + " drained in time and " : ""));
        });
    }

    public void apply(Event.ZoneOutage event) {
        zonesDownUntil.merge(event.zone(), scheduleRecovery(event.lasting()), Math::max);
        accounts.values().stream()
                .flatMap(account -> account.requests.stream())
                .filter(request -> request.offering().map(Offering::zone).equals(Optional.of(event.zone())))
                .forEach(NodeRequest::loseMachine);
        List<LiveNode> nodes = cluster.liveNodes().stream()
                .filter(node -> Offering.zoneOf(node.node().spec()).equals(event.zone()))
                .toList();
        takeAway(nodes, Incident.Kind.ZONE_OUTAGE, event.zone(), "down" + describe(event.lasting()) + "; ");
        launchAllRequests();
    }

    /** Has the open requests launched when a shortage ends, and gives that second. */
    private long scheduleRecovery(Optional<Duration> lasting) {
        long until = lasting.map(time -> plane.now() + Clock.seconds(time)).orElse(Clock.NEVER);
        if (until != Clock.NEVER) {
            plane.clock().at(until, this::launchAllRequests);
        }
        return until;
    }

    private void launchAllRequests() {
        accounts.values().forEach(account -> account.owner.launchRequests());
    }

    private static String describe(Optional<Duration> lasting) {
        return lasting.map(time -> " for " + Durations.format(time)).orElse(" from now on");
    }

    private void scheduleInterruption(LiveNode node) {
        double rate = node.owner()
                .map(accounts::get)
                .map(account ->
                        interruptionsPerHour.getOrDefault(account.owner.name(), account.owner.interruptionsPerHour()))
                .orElse(0.0);
        if (rate <= 0 || node.isOnDemand()) {
            return;
        }
        double draw = plane.chance().of(node.name()).at("interruption", 0).nextDouble();
        double seconds = Math.min(
                -StrictMath.log1p(-draw) / rate * Clock.SECONDS_PER_HOUR, (double) Timeline.LONGEST.toSeconds());
        plane.clock().at(plane.now() + (long) Math.ceil(seconds), () -> {
            if (cluster.liveNode(node.name()) != null && !underNotice.contains(node)) {
                NodeOwner owner = account(node.owner().orElseThrow()).owner;
                interrupt(List.of(node), owner.name(), owner.interruptionNotice());
            }
        });
    }

    private void takeAway(List<LiveNode> nodes, Incident.Kind kind, String where, String prefix) {
        long pods = 0;
        Map<String, Integer> lostByOwner = new LinkedHashMap<>();
        for (LiveNode node : nodes) {
            pods += ControlPlane.podsOn(node).stream()
                    .filter(pod -> pod.isOrdinary() && pod.endReason() == null && pod.boundAt() != Clock.NEVER)
                    .count();
            PodGarbageCollector.loseNode(plane, node);
            node.owner().ifPresent(owner -> lostByOwner.merge(owner, 1, Integer::sum));
        }
        report(
                kind,
                where,
                prefix + nodes.size() + (nodes.size() == 1 ? " node" : " nodes") + " lost, with " + pods
                        + (pods == 1 ? " pod" : " pods"));
        lostByOwner.forEach((owner, count) -> account(owner).owner.nodesLost(count));
    }

    private void report(Incident.Kind kind, String where, String detail) {
        Incident incident = new Incident(plane.now(), kind, where, detail);
        plane.notifyObservers(observer -> observer.incident(incident));
    }

    private Account account(String owner) {
        Account account = accounts.get(owner);
        if (account == null) {
            throw new IllegalArgumentException("an event names the unknown node group " + owner);
        }
        return account;
    }
}
