package dev.bellows.scenarios.loader.replay;

import dev.bellows.scenarios.timeline.recorded.ClusterHistory.ScrapeGap;
import dev.bellows.simulator.engine.metering.RecordedBill;
import dev.bellows.simulator.history.Backtest;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.Timeline;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The nodes that really ran, which a simulation of their span is held against.
 *
 * @param cluster has a priced node for each lease
 * @param generalCauses what the replay had to assume, which may explain any difference
 */
public record RecordedRun(
        Cluster cluster,
        List<RecordedBill.Lease> leases,
        Duration step,
        List<ScrapeGap> gaps,
        List<String> generalCauses) {
    /** Stands for the nodes in no group. */
    static final String NO_GROUP = "";

    public RecordedRun {
        leases = List.copyOf(leases);
        gaps = List.copyOf(gaps);
        generalCauses = List.copyOf(generalCauses);
    }

    /** The simulation must be of that timeline. */
    public Backtest against(Simulation simulation, AutoscalerSettings settings, Timeline timeline) {
        if (leases.isEmpty()) {
            return new Backtest(OptionalDouble.empty(), simulation.cost().total(), List.of(), Optional.empty());
        }
        Set<String> managed =
                simulation.nodeGroups().stream().map(Simulation.Group::name).collect(Collectors.toSet());
        Map<String, String> owners = new HashMap<>();
        for (Node node : cluster.nodes()) {
            owners.put(
                    node.name(),
                    NodeMatcher.ownerOf(node)
                            .filter(owner -> node.group().isPresent() || managed.contains(owner))
                            .orElse(NO_GROUP));
        }
        Map<String, List<RecordedBill.Lease>> recorded =
                leases.stream().collect(Collectors.groupingBy(lease -> owners.getOrDefault(lease.node(), NO_GROUP)));
        Map<String, List<RecordedBill.Lease>> simulated = simulation.nodes().stream()
                .collect(Collectors.groupingBy(
                        node -> node.nodeGroup().orElse(NO_GROUP),
                        Collectors.mapping(
                                node -> new RecordedBill.Lease(node.name(), node.readyAt(), node.endedAt()),
                                Collectors.toList())));
        long end = simulation.durationSeconds();
        List<PartingFinder.Sides> groups = Stream.concat(recorded.keySet().stream(), simulated.keySet().stream())
                .distinct()
                .sorted()
                .map(name -> new PartingFinder.Sides(
                        Optional.of(name).filter(stated -> !stated.equals(NO_GROUP)),
                        new NodeCounts(recorded.getOrDefault(name, List.of()), end),
                        new NodeCounts(simulated.getOrDefault(name, List.of()), end)))
                .toList();
        return new Backtest(
                RecordedBill.of(cluster, fromLaunch(owners, simulation), settings, timeline),
                simulation.cost().total(),
                groups.stream()
                        .map(sides -> new Backtest.Group(
                                sides.group(),
                                sides.recorded().nodeHours(),
                                sides.simulated().nodeHours(),
                                sides.recorded().curve(simulation.series()),
                                sides.simulated().curve(simulation.series())))
                        .toList(),
                new PartingFinder(this, simulation, groups).first());
    }

    /** A machine is paid for while it boots, on both sides, but a history sees it only once it has registered. */
    private List<RecordedBill.Lease> fromLaunch(Map<String, String> owners, Simulation simulation) {
        Map<String, Long> bootSeconds = new HashMap<>();
        // A NodePool's time shows only in the nodes that it launched.
        simulation.nodes().stream()
                .filter(node -> node.requestedAt() < node.readyAt() && node.readyAt() < node.endedAt())
                .forEach(node -> node.nodeGroup()
                        .ifPresent(pool -> bootSeconds.merge(pool, node.readyAt() - node.requestedAt(), Math::min)));
        cluster.nodeGroups()
                .forEach(group ->
                        bootSeconds.put(group.name(), group.provisionTime().toSeconds()));
        return leases.stream()
                .map(lease -> new RecordedBill.Lease(
                        lease.node(),
                        Math.max(
                                0,
                                lease.from()
                                        - bootSeconds.getOrDefault(owners.getOrDefault(lease.node(), NO_GROUP), 0L)),
                        lease.to()))
                .toList();
    }
}
