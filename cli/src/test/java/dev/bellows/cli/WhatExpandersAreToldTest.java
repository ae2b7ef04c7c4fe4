package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.bellows.cli.WitnessExpander.Told;
import dev.bellows.cli.serve.ExpanderClient;
import dev.bellows.cli.serve.RequestFixtures;
import dev.bellows.cli.serve.Served;
import dev.bellows.cli.serve.wire.Wire;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.serve.ClusterKnowledge;
import dev.bellows.scenarios.serve.OfferedOption;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.GroupSize;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ResourceLock("WitnessExpander")
class WhatExpandersAreToldTest {
    private static final String SCENARIO = """
            apiVersion: bellows.dev/v1
            kind: Scenario
            spec:
              expanderOptions: %s
              autoscaler: {expander: witness}
              pricing: {podRates: {cpu: 0.03, memory: 0.004}}
              nodeGroups:
              - {name: small, capacity: {cpu: 4, memory: 16Gi, example.com/fpga: 8}, size: 1, minSize: 1, maxSize: 9, hourlyPrice: 0.2}
              - {name: large, capacity: {cpu: 16, memory: 64Gi, example.com/fpga: 32}, hourlyPrice: 0.9}
            ---
            apiVersion: apps/v1
            kind: DaemonSet
            metadata: {name: logs}
            spec:
              template:
                spec:
                  containers: [{name: c, resources: {requests: {cpu: 200m, memory: 1Gi}}}]
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web, namespace: shop}
            spec:
              replicas: 9
              template:
                spec:
                  priority: 7
                  containers: [{name: c, resources: {requests: {cpu: 1, memory: 1Gi, example.com/fpga: 2}}}]
            """;
    private static final String FPGA = "example.com/fpga";
    private static final Resources WEB = Resources.of("1", "1Gi").with(FPGA, 2);
    private static final Resources LOGS = Resources.of("200m", "1Gi").with(Resources.PODS, 1);

    @TempDir
    Path folder;

    private String plugin;

    @BeforeEach
    void forget() throws IOException {
        WitnessExpander.TOLD.clear();
        plugin = "--plugin=" + WitnessExpander.jarIn(folder);
    }

    private String scenario(String options) throws IOException {
        return Files.writeString(folder.resolve("scenario.yaml"), SCENARIO.formatted(options))
                .toString();
    }

    private Run run(String commandLine, String options) throws IOException {
        List<String> words = new ArrayList<>(List.of(commandLine.split(" ")));
        words.addAll(1, List.of(scenario(options), plugin));
        return Run.bellows(words.toArray(String[]::new));
    }

    private static List<Told> toldOf(String group) {
        return WitnessExpander.TOLD.stream()
                .filter(told -> told.option().name().equals(group))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan", "simulate --duration=10m", "optimize"})
    void aRunTellsHowTheGroupAndTheClusterStand(String command) throws IOException {
        run(command + " -o=json", "{}").json();

        Told first = toldOf("small").get(0);
        assertEquals(GroupSize.of(1, 1, 9), first.option().groupSize());
        assertEquals(Optional.of(LOGS), first.option().daemonSetLoad());
        assertEquals(
                List.of(new ScaleUpOption.Pods(WEB, 6, Optional.of("shop"), OptionalInt.of(7))),
                first.option().pods());
        assertEquals(
                ExpansionContext.ofSize(1)
                        .withTotalRequests(WEB.with(Resources.PODS, 1).times(9).plus(LOGS)),
                first.context());
    }

    @Test
    void theSizeAndTheRequestsFollowASimulation() throws IOException {
        Run.bellows(
                        "simulate",
                        scenario("{}"),
                        plugin,
                        "--duration=20m",
                        "-o=json",
                        "--set=events=[{at: 10m, scale: {workload: deployment/shop/web, replicas: 15}}]")
                .json();

        Told last = toldOf("small").get(toldOf("small").size() - 1);
        assertEquals(GroupSize.of(3, 1, 9), last.option().groupSize());
        assertEquals(3, last.option().group().size());
        assertEquals(
                ExpansionContext.ofSize(3)
                        .withTotalRequests(WEB.with(Resources.PODS, 1).times(15).plus(LOGS.times(3))),
                last.context());
    }

    @Test
    void aServerTellsWhatTheRequestAndTheScenarioHoldAndNoMore() throws Exception {
        ByteString bare = RequestFixtures.pod("1", "1Gi");
        Wire.Pod.Builder placed = Wire.Pod.parseFrom(bare).toBuilder();
        placed.getMetadataBuilder().setNamespace("shop");
        placed.getSpecBuilder().setPriority(0);
        ByteString full = placed.build().toByteString();
        byte[] request = new RequestFixtures()
                .option("small", 1, RequestFixtures.node("4", "16Gi"), List.of(full, full, bare))
                .option("other", 1, RequestFixtures.node("8", "16Gi"), List.of(full, full, bare))
                .bytes();
        try (Served server = new Served(null, scenario("{witness: {cores: 8, guess: true}}"), plugin);
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            assertEquals(List.of("other"), client.ask(request));
            assertTrue(server.logged(1).required("diagnostics").toString().contains("expander-assumption"));
        }

        Told small = toldOf("small").get(0);
        Resources requests = Resources.of("1", "1Gi");
        assertEquals(
                List.of(
                        new ScaleUpOption.Pods(requests, 2, Optional.of("shop"), OptionalInt.of(0)),
                        new ScaleUpOption.Pods(requests, 1)),
                small.option().pods());
        assertEquals(
                new GroupSize(OptionalInt.empty(), OptionalInt.of(1), OptionalInt.of(9)),
                small.option().groupSize());
        assertEquals(GroupSize.UNKNOWN, toldOf("other").get(0).option().groupSize());
        assertEquals(Optional.empty(), small.option().daemonSetLoad());
        assertEquals(Optional.empty(), small.context().totalRequests());
    }

    @Test
    void aServerPassesOnWhatItKnowsOfTheCluster() throws IOException {
        try (URLClassLoader plugins = new URLClassLoader(
                new URL[] {WitnessExpander.jarIn(folder).toUri().toURL()},
                getClass().getClassLoader())) {
            OfferedOption offer = new OfferedOption(
                    "small",
                    1,
                    List.of(new ScaleUpOption.Pods(WEB, 1)),
                    NodeSpec.builder(Resources.of("4", "16Gi")).build());
            Scenario.loader()
                    .path(Path.of(scenario("{}")))
                    .plugins(plugins)
                    .adviser()
                    .advise(
                            List.of(offer),
                            Set.of("small"),
                            new ClusterKnowledge(
                                    OptionalInt.of(40), Optional.of(WEB), Map.of("small", LOGS), Map.of("small", 5)));
        }

        Told told = toldOf("small").get(0);
        assertEquals(GroupSize.of(5, 1, 9), told.option().groupSize());
        assertEquals(Optional.of(LOGS), told.option().daemonSetLoad());
        assertEquals(ExpansionContext.ofSize(40).withTotalRequests(WEB), told.context());
    }

    @Test
    void aServerWithNoScenarioRunsLeastCost() throws Exception {
        byte[] request = new RequestFixtures()
                .option(
                        "a",
                        1,
                        RequestFixtures.node("4", "16Gi", "node.kubernetes.io/instance-type=m6i.xlarge"),
                        List.of(RequestFixtures.pod("1", "1Gi")))
                .bytes();
        try (Served server = new Served(null);
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            client.ask(request);
            assertEquals(
                    "least-cost",
                    server.logged(1).requiredAt("/steps/0/expander").asString());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plan                                          | {}                         | small
            plan                                          | {witness: }                | small
            plan                                          | {witness: {cores: 16}}     | large
            plan                                          | {witness: {cores: "1.6e1"}} | large
            plan --set=expanderOptions.witness.cores=16   | {}                         | large
            plan --set=expanderOptions.witness.cores=4    | {witness: {cores: 16}}     | small
            """)
    void optionsReachTheExpander(String command, String options, String chosen) throws IOException {
        assertEquals(
                chosen,
                run(command + " -o=json", options)
                        .json()
                        .requiredAt("/rounds/0/chosen")
                        .asString());
    }

    @Test
    void aComparisonVariesAnOption() throws IOException {
        Run compared =
                run("compare --vary=expanderOptions.witness.cores=4 --vary=expanderOptions.witness.cores=16", "{}");
        compared.assertSays("0.60");
        compared.assertSays("1.10");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {witnes: {cores: 4}}             | witnes
            {witness: {core: 4}}             | did you mean
            {witness: {cores: 65}}           | must be a number from 1 to 64
            {witness: {cores: 4d}}           | must be a number from 1 to 64
            {witness: {cores: .nan}}         | must be a number from 1 to 64
            {witness: {cores: [4]}}          | cores
            {witness: {guess: maybe}}        | must be true or false
            {witness: 4}                     | witness
            {least-waste: {cores: 4}}        | takes no options
            {price: {notExistPenalty: 4}}    | go under priceExpander
            """)
    void aBadOptionIsRefusedByFileAndLine(String options, String words) throws IOException {
        for (String command : List.of("plan", "serve --plaintext --listen=127.0.0.1:0")) {
            Run refused = run(command, options);
            refused.assertRefused(words);
            refused.assertRefused("scenario.yaml:4");
        }
    }

    @Test
    void aPlugInOfTheFirstReleaseStillCompilesAndDecides() throws IOException {
        String released = "--plugin=" + DocsPlugin.build("cli/src/test/resources/released-expander.md", folder);
        assertEquals(
                "large",
                Run.plan(SCENARIO.formatted("{}"), released, "--expander=doubling", "-o=json")
                        .json()
                        .requiredAt("/rounds/0/chosen")
                        .asString());
    }
}
