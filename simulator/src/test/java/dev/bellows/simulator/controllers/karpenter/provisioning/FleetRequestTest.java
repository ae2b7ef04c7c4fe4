package dev.bellows.simulator.controllers.karpenter.provisioning;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetRequestTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # types sent | prefers spot | last resort | run out | launched
            60 | false | none  | none            | small a spot
            60 | false | none  | small a spot    | small b spot
            60 | false | none  | small . spot    | medium a spot
            60 | false | none  | .* spot         | small a on-demand
            1  | false | none  | small . spot    | small a on-demand
            1  | true  | none  | small . spot    | nothing
            60 | true  | none  | small . spot    | medium a spot
            60 | true  | none  | '(small|medium) . spot' | nothing
            60 | true  | small | none            | medium a spot
            """)
    void launchesTheCheapestOfferingThatTheProviderAsksFor(
            int maxTypes, boolean prefersSpot, String lastResort, String runOut, String expected) {
        NodeClass machines = new NodeClass(
                PassFixture.TYPES, Set.of(), Map.of(), maxTypes, prefersSpot, false, Set.of(lastResort), true);
        NewNodeClaim claim = new PassFixture()
                .pass(PassFixture.pool(machines, Resources.NONE, List.of()), PassFixture.pod("1"))
                .nodeClaims()
                .get(0);
        Optional<MachineLaunch> launch =
                claim.launch((type, offering) -> name(type, offering).matches(runOut), new SplittableRandom(1));
        assertEquals(
                expected,
                launch.map(machine -> name(machine.instanceType(), machine.offering()))
                        .orElse("nothing"));
    }

    @Test
    void launchesOnDemandWhereNoSpotIsAvailable() {
        NodeClass machines = new NodeClass(PassFixture.TYPES, Set.of(), Map.of(), 60, true, false, Set.of(), true);
        PassResult result = new PassFixture()
                .pass(
                        PassFixture.pool(machines, Resources.NONE, List.of(), PassFixture.in(Labels.ZONE, "c")),
                        PassFixture.pod("1"));
        MachineLaunch machine =
                result.nodeClaims().get(0).launch(new SplittableRandom(1)).orElseThrow();
        assertEquals("small c on-demand", name(machine.instanceType(), machine.offering()));
    }

    private static String name(InstanceType type, InstanceOffering offering) {
        return type.name() + " " + offering.zone() + " " + offering.capacityType();
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 1"})
    void minValuesMustHoldAmongTheTypesThatAreSent(int maxTypes, int nodeClaims) {
        NodeClass machines =
                new NodeClass(PassFixture.TYPES, Set.of(), Map.of(), maxTypes, true, false, Set.of(), true);
        NodeRequirement both =
                new NodeRequirement(Labels.ARCH, NodeRequirement.Operator.EXISTS, List.of(), OptionalInt.of(2));
        PassResult result = new PassFixture()
                .pass(PassFixture.pool(machines, Resources.NONE, List.of(), both), PassFixture.pod("1"));

        assertEquals(nodeClaims, result.nodeClaims().size());
        assertEquals(1 - nodeClaims, result.unplaced().size());
        result.unplaced()
                .forEach(pods -> assertEquals(
                        Map.of("default", List.of(new Misfit.TooFewValuesAmongCheapest(Labels.ARCH, 2, 1, 1))),
                        pods.reasons()));
    }
}
