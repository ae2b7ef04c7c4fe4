package dev.bellows.simulator.controllers.karpenter.disruption;

import static dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels.ON_DEMAND;
import static dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels.SPOT;
import static dev.bellows.simulator.controllers.karpenter.disruption.DisruptionFixture.atOnce;
import static dev.bellows.simulator.controllers.karpenter.disruption.DisruptionFixture.budget;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.controllers.karpenter.api.DisruptionReason;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.api.NodePoolBudget;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.StayingNode;
import dev.bellows.simulator.controllers.karpenter.provisioning.NewNodeClaim;
import dev.bellows.simulator.controllers.karpenter.provisioning.PassResult;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Each law is held to every command by which a drawn cluster settles. */
class DisruptionLawsTest {
    @Property(seed = "1", tries = 100)
    void noBudgetIsExceeded(@ForAll long seed) {
        DisruptionFixture fixture = drawn(seed);
        settle(fixture, command -> {
            for (NodePool pool : fixture.pools) {
                List<StateNode> own = fixture.cluster.nodes().stream()
                        .filter(node -> node.nodePool().orElseThrow().equals(pool.name()))
                        .toList();
                long taken = own.stream().filter(command.nodes()::contains).count();
                long deleting = own.stream().filter(StateNode::isDeleting).count();
                for (NodePoolBudget budget : pool.disruption().budgets()) {
                    if (taken > 0
                            && (budget.reasons().isEmpty() || budget.reasons().contains(command.reason()))) {
                        assertTrue(taken + deleting <= budget.nodes().of(own.size()), budget::toString);
                    }
                }
            }
        });
    }

    @Property(seed = "2", tries = 100)
    void noConsolidationCostsMore(@ForAll long seed) {
        settle(drawn(seed), command -> {
            double before = command.nodes().stream()
                    .mapToDouble(node -> priceOf(node.spec()))
                    .sum();
            double after = command.replacements().stream()
                    .mapToDouble(claim -> priceOf(launch(claim)))
                    .sum();
            assertTrue(command.reason() == DisruptionReason.DRIFTED || after < before, after + " for " + before);
        });
    }

    /** One loop rules candidates out; the other tries every one. */
    @Property(seed = "3", tries = 200)
    void shortcutsChangeNoAnswer(@ForAll long seed) {
        DisruptionFixture fixture = drawn(seed);
        SplittableRandom random = new SplittableRandom(seed);
        DisruptionLoop quick = fixture.loop(true);
        DisruptionLoop thorough = fixture.loop(false);
        for (int second = 0; second < 300; second += 10) {
            Optional<DisruptionCommand> command = quick.decide(fixture.at(second));
            assertEquals(
                    thorough.decide(fixture.at(second)).map(DisruptionLawsTest::describe),
                    command.map(DisruptionLawsTest::describe));
            command.ifPresentOrElse(found -> carryOut(fixture, found), () -> endOnePod(fixture, random));
        }
    }

    @Property(seed = "4", tries = 50)
    void aSettledClusterHasAReasonForEveryNode(@ForAll long seed) {
        DisruptionFixture fixture = drawn(seed);
        settle(fixture, command -> {});
        List<StayingNode> staying = fixture.loop(true).explain(Optional.empty(), fixture.at(0));
        assertEquals(fixture.cluster.nodes().size(), staying.size());
        for (StayingNode node : staying) {
            assertTrue(node.verdict() != Verdict.WAITS_ITS_TURN, node::toString);
        }
    }

    @Property(seed = "5", tries = 200)
    void sweepsLoseNoPodOverfillNoNodeAndOnlySave(@ForAll long seed) {
        DisruptionFixture fixture = drawn(seed);
        DisruptionLoop loop = fixture.loop(true);
        long pods = podsIn(fixture);
        for (DisruptionMethod method : DisruptionMethod.values()) {
            loop.sweep(method, () -> fixture.at(0), command -> {
                double before = priceOf(fixture);
                carryOut(fixture, command);
                // As in Karpenter, 0.1 + 0.11 is a little more than 0.21.
                assertTrue(
                        method == DisruptionMethod.DRIFT || priceOf(fixture) < before + 1e-9, () -> describe(command));
                assertEquals(pods, podsIn(fixture));
                for (StateNode node : fixture.cluster.nodes()) {
                    long requested = node.pods().stream()
                            .mapToLong(pod -> pod.shape().cpu())
                            .sum();
                    assertTrue(requested <= node.spec().allocatable().cpuMillis(), node::name);
                }
            });
        }
    }

    private static long podsIn(DisruptionFixture fixture) {
        return fixture.cluster.nodes().stream()
                .mapToLong(node -> node.pods().size())
                .sum();
    }

    private static double priceOf(DisruptionFixture fixture) {
        return fixture.cluster.nodes().stream()
                .mapToDouble(node -> priceOf(node.spec()))
                .sum();
    }

    private static void endOnePod(DisruptionFixture fixture, SplittableRandom random) {
        List<StateNode> busy = fixture.cluster.nodes().stream()
                .filter(node -> !node.pods().isEmpty())
                .toList();
        if (!busy.isEmpty() && random.nextInt(4) > 0) {
            busy.get(random.nextInt(busy.size())).pods().remove(0);
            fixture.cluster.markChanged();
        }
    }

    private static DisruptionFixture drawn(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        DisruptionFixture fixture = new DisruptionFixture();
        fixture.spotToSpot = random.nextBoolean();
        List<List<String>> bought =
                List.of(List.of(ON_DEMAND), List.of(ON_DEMAND), List.of(SPOT), List.of(SPOT, ON_DEMAND));
        List<PodShape> shapes = IntStream.range(0, 5)
                .mapToObj(app -> shape("app" + app, random))
                .toList();
        for (String name : List.of("one", "two")) {
            List<String> capacityTypes = bought.get(random.nextInt(bought.size()));
            NodePoolBudget forOneReason =
                    budget(random.nextInt(4), false, DisruptionReason.values()[random.nextInt(3)]);
            NodePool pool = fixture.pool(
                    name,
                    atOnce(budget(random.nextInt(10, 100), true), forOneReason),
                    capacityTypes.toArray(String[]::new));
            for (int left = random.nextInt(1, 8); left > 0; left--) {
                int cores = random.nextInt(1, 20);
                StateNode node = fixture.node(pool, cores, random.nextInt(10) == 0 ? SPOT : capacityTypes.get(0));
                long free = cores * 1000L;
                for (int tries = random.nextInt(20); tries > 0; tries--) {
                    PodShape shape = shapes.get(random.nextInt(shapes.size()));
                    if (shape.requests().cpuMillis() <= free) {
                        free -= shape.requests().cpuMillis();
                        node.pods().add(fixture.batch(shape));
                    }
                }
                node.setDeleting(random.nextInt(25) == 0);
            }
        }
        if (random.nextInt(5) == 0) {
            fixture.pending.add(PodsToPlace.pending(fixture.batch(shapes.get(0)), 1));
        }
        fixture.cluster.markChanged();
        return fixture;
    }

    private static PodShape shape(String app, SplittableRandom random) {
        PodShape.Builder pod = DisruptionFixture.pod(app, 250L * random.nextInt(1, 14));
        return switch (random.nextInt(8)) {
            case 0 -> pod.nodeSelector(Map.of(KarpenterLabels.NODE_POOL, "one")).build();
            case 1 ->
                pod.nodeSelector(Map.of(KarpenterLabels.CAPACITY_TYPE, ON_DEMAND))
                        .build();
            case 2 ->
                pod.antiAffinity(List.of(PodAffinityTerm.of(Labels.HOSTNAME, LabelSelector.of(Map.of("app", app)))))
                        .build();
            default -> pod.build();
        };
    }

    private static void settle(DisruptionFixture fixture, Consumer<DisruptionCommand> check) {
        DisruptionLoop loop = fixture.loop(true);
        for (int left = 200; left > 0; left--) {
            Optional<DisruptionCommand> command = loop.propose(fixture.at(0));
            if (command.isEmpty()) {
                return;
            }
            check.accept(command.get());
            carryOut(fixture, command.get());
        }
        throw new AssertionError("does not settle");
    }

    private static void carryOut(DisruptionFixture fixture, DisruptionCommand command) {
        Predicate<PodsToPlace> moves =
                pods -> !pods.isPending() && command.nodes().contains(pods.from());
        for (PassResult.Nomination move : command.moves()) {
            if (moves.test(move.pods())) {
                move.node().pods().add(move.pods().batch());
                fixture.cluster.markChanged(move.node());
            }
        }
        for (NewNodeClaim claim : command.replacements()) {
            fixture.add(
                    claim.nodePool(),
                    launch(claim),
                    claim.pods().stream().filter(moves).map(PodsToPlace::batch).toList());
        }
        command.nodes().forEach(fixture.cluster::remove);
    }

    private static NodeSpec launch(NewNodeClaim claim) {
        return claim.launch(new SplittableRandom(0)).orElseThrow().spec();
    }

    private static double priceOf(NodeSpec node) {
        return node.capacity().cpuMillis()
                / 1000.0
                * (SPOT.equals(node.labels().get(KarpenterLabels.CAPACITY_TYPE)) ? 0.01 : 0.04);
    }

    private static String describe(DisruptionCommand command) {
        return command.method() + " " + command.nodes() + " "
                + command.replacements().stream()
                        .map(claim -> claim.instanceTypes().stream()
                                .map(InstanceType::name)
                                .toList())
                        .toList();
    }
}
