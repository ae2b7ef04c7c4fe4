package dev.bellows.cli;

import static dev.bellows.cli.RecordedCase.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

/** Holds {@code bellows simulate} against real control planes on the wall clock. Each was run only once or twice. */
class LiveConformanceTest {
    @TestFactory
    Stream<DynamicTest> agreesWithALiveControlPlane() throws IOException {
        return RecordedCase.checkEach(
                "live/cluster-autoscaler",
                one -> faults(
                        one.expected(), one.answer("simulate", "--runs=10").required("runs"), 0.03, 0.15));
    }

    @TestFactory
    Stream<DynamicTest> agreesWithALiveKarpenter() throws IOException {
        return RecordedCase.checkEach(
                "live/karpenter",
                one -> faults(
                        one.expected(), one.answer("simulate", "--runs=10").required("runs"), 0.05, 0.20));
    }

    private static List<String> faults(JsonNode live, JsonNode runs, double costShare, double waitShare) {
        List<String> faults = new ArrayList<>();
        if (!within(runs.requiredAt("/cost/mean").asDouble(), live.required("cost"), 0.10, 0)) {
            faults.add("a mean cost of " + runs.get("cost") + ", not near " + live.get("cost"));
        }
        if (runs.required("seeds")
                .valueStream()
                .noneMatch(seed -> within(seed.required("cost").asDouble(), live.required("cost"), costShare, 0)
                        && within(
                                seed.required("pendingPodSeconds").asDouble(),
                                live.required("pendingPodSeconds"),
                                waitShare,
                                30))) {
            faults.add("no seed is near " + live.get("cost") + " and " + live.get("pendingPodSeconds") + ": "
                    + runs.get("seeds"));
        }
        return faults;
    }
}
