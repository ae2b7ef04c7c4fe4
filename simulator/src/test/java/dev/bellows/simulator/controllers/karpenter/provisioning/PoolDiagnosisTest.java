package dev.bellows.simulator.controllers.karpenter.provisioning;

import static dev.bellows.simulator.controllers.karpenter.provisioning.PassFixture.in;
import static dev.bellows.simulator.controllers.karpenter.provisioning.PassFixture.pod;
import static dev.bellows.simulator.controllers.karpenter.provisioning.PassFixture.pool;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.SpreadConstraint;
import dev.bellows.simulator.model.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PoolDiagnosisTest {
    private static final NodeClass MACHINES = NodeClass.of(PassFixture.TYPES);

    static Stream<Arguments> podsWithoutAPlace() {
        Taint gpu = new Taint("gpu", "", Taint.Effect.NO_SCHEDULE);
        LabelSelector db = LabelSelector.of(Map.of("app", "db"));
        NodeRequirement twoTypes = new NodeRequirement(
                Labels.INSTANCE_TYPE, NodeRequirement.Operator.EXISTS, List.of(), OptionalInt.of(2));
        return Stream.of(
                Arguments.of(pool(MACHINES, Resources.NONE, List.of(gpu)), pod("1"), new Misfit.Untolerated(gpu)),
                Arguments.of(
                        pool(), selecting("team", "ml"), new Misfit.OutsidePool("team", "team=ml", Optional.empty())),
                Arguments.of(
                        pool(in("team", "web")),
                        selecting("team", "ml"),
                        new Misfit.OutsidePool("team", "team=ml", Optional.of("team=web"))),
                Arguments.of(
                        pool(),
                        selecting(Labels.ARCH, "s390x"),
                        new Misfit.NoInstanceType(List.of(Labels.ARCH + "=s390x"))),
                Arguments.of(
                        pool(in(Labels.INSTANCE_TYPE, "small")),
                        selecting(Labels.ARCH, "arm64"),
                        new Misfit.NoInstanceType(List.of(Labels.ARCH + "=arm64", Labels.INSTANCE_TYPE + "=small"))),
                Arguments.of(
                        pool(in(KarpenterLabels.CAPACITY_TYPE, "spot")),
                        selecting(Labels.ZONE, "c"),
                        new Misfit.NoOffering(List.of(Labels.ZONE + "=c", KarpenterLabels.CAPACITY_TYPE + "=spot"))),
                Arguments.of(pool(), pod("9"), new Misfit.NoTypeLargeEnough("cpu", 9000, 0, 8000, false)),
                Arguments.of(
                        pool(MACHINES, Resources.NONE.with("cpu", 3000), List.of()),
                        pod("3"),
                        new Misfit.OverPoolLimit("cpu", 3000, 0, 4000)),
                Arguments.of(
                        pool(MACHINES, Resources.NONE.with("nodes", 0), List.of()),
                        pod("1"),
                        new Misfit.OverPoolLimit("nodes", 0, 0, 1)),
                Arguments.of(pool(twoTypes), pod("5"), new Misfit.TooFewValues(Labels.INSTANCE_TYPE, 2, 1)),
                Arguments.of(
                        pool(),
                        pod("1").affinity(List.of(PodAffinityTerm.of(Labels.ZONE, db))),
                        new Misfit.NoCompanion(Labels.ZONE, db)),
                Arguments.of(
                        pool(),
                        pod("1").spread(List.of(SpreadConstraint.required("rack", 1, db))),
                        new Misfit.NoTopologyKey("rack")),
                Arguments.of(
                        pool(),
                        selecting(Labels.HOSTNAME, "n1"),
                        new Misfit.IgnoredPod("it selects nodes by the restricted label " + Labels.HOSTNAME)));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("podsWithoutAPlace")
    void namesWhatRuledOutEveryMachine(NodePool pool, PodShape.Builder pod, Misfit expected) {
        PassResult result = new PassFixture().pass(pool, pod);
        assertEquals(
                Map.of("default", List.of(expected)), result.unplaced().get(0).reasons());
    }

    private static PodShape.Builder selecting(String key, String value) {
        return pod("1").nodeSelector(Map.of(key, value));
    }
}
