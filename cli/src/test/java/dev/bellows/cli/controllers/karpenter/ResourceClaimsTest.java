package dev.bellows.cli.controllers.karpenter;

import static dev.bellows.cli.controllers.karpenter.PlannedClusters.deployment;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.largeNode;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.pod;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.pool;
import static dev.bellows.cli.controllers.karpenter.PlannedClusters.scenario;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.cli.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Karpenter makes of pods whose containers use ResourceClaims. */
class ResourceClaimsTest {
    private static final String DECLARED = "resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]";
    private static final String TRAINER = claiming(deployment("trainer", 1, "1", DECLARED));

    @Test
    void launchesNothingForSuchAPod() {
        Run run = Run.plan(scenario("") + pool("") + TRAINER);

        run.assertSays("no NodePool can help 1 pending pod");
        run.assertSays("Karpenter ignores the pod: a container uses a ResourceClaim");
    }

    @Test
    void launchesForAPodThatOnlyDeclaresAClaim() {
        assertEquals(0.1, hourlyAdded(scenario("") + pool("") + deployment("trainer", 1, "1", DECLARED)), 1e-9);
    }

    @Test
    void leavesTheSchedulerToPlaceItOnANodeWithRoom() {
        Run.plan(scenario("") + pool("") + largeNode("a") + TRAINER).assertSays("1 fit");
    }

    @ParameterizedTest
    @CsvSource({"true, 0", "false, 0.1"})
    void followsTheVariableOfItsDeployment(boolean ignored, double price) {
        String karpenter = deployment("karpenter", 0, "1", "")
                .replace("image: app", "image: app, env: [{name: IGNORE_DRA_REQUESTS, value: '" + ignored + "'}]");
        assertEquals(price, hourlyAdded(scenario("") + pool("") + karpenter + TRAINER), 1e-9);
    }

    @ParameterizedTest
    @CsvSource({"true, 0", "false, 0.25"})
    void findsNoOtherPlaceForOneThatRuns(boolean ignored, double saving) {
        String input = scenario("karpenter: {settings: {ignore-dra-requests: " + ignored + "}}")
                + pool("")
                + largeNode("a")
                + claiming(pod("trainer", "a", "1", ""));
        assertEquals(
                saving,
                Run.plan(input, "-o", "json").json().at("/cost/hourlyRemovable").asDouble(),
                1e-9);
    }

    @ParameterizedTest
    @CsvSource({"true, 0.1", "false, 0.35"})
    void leavesSuchADaemonSetOutOfTheOverhead(boolean ignored, double price) {
        String daemon = claiming(deployment("agent", 1, "1", DECLARED))
                .replace("kind: Deployment", "kind: DaemonSet")
                .replace("  replicas: 1\n", "");
        String input = scenario("karpenter: {settings: {ignore-dra-requests: " + ignored + "}}")
                + pool("")
                + daemon
                + deployment("web", 1, "1500m", "");
        assertEquals(price, hourlyAdded(input), 1e-9);
    }

    private static String claiming(String object) {
        return object.replace("resources: {", "resources: {claims: [{name: gpu}], ");
    }

    private static double hourlyAdded(String input) {
        return Run.plan(input, "-o", "json")
                .json()
                .at("/nodeGroups/0/hourlyAdded")
                .asDouble();
    }
}
