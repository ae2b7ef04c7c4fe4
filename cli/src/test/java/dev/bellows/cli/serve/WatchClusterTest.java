package dev.bellows.cli.serve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.protobuf.ByteString;
import dev.bellows.cli.ApiServer;
import dev.bellows.cli.Main;
import dev.bellows.cli.WitnessExpander;
import dev.bellows.cli.WitnessExpander.Told;
import dev.bellows.cli.serve.wire.Wire;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.model.Resources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;
import tools.jackson.databind.json.JsonMapper;

/** {@code serve --watch-cluster} against a real API server, with a plan of that server's dump as the measure. */
@ResourceLock("WitnessExpander")
@Tag("api-server")
class WatchClusterTest {
    private static final String SCENARIO = """
            apiVersion: bellows.dev/v1
            kind: Scenario
            spec:
              pricing: {podRates: {cpu: 0.03, memory: 0.004}}
              nodeGroups:
              - {name: small, nodeSelector: {pool: small}, capacity: {cpu: 2, memory: 8Gi}, hourlyPrice: 0.1}
              - name: large
                labels: {pool: large}
                taints: [{key: large, effect: NoSchedule}]
                capacity: {cpu: 8, memory: 32Gi}
                hourlyPrice: 0.3
            """;
    private static final String NODE = """
            ---
            apiVersion: v1
            kind: Node
            metadata: {name: node%1$s, labels: {pool: small, kubernetes.io/hostname: node%1$s}}
            status: {capacity: {cpu: 2, memory: 8Gi, pods: 110}, conditions: [{type: Ready, status: "True"}]}
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: busy%1$s}
            spec:
              nodeName: node%1$s
              containers: [{name: c, image: c, env: [{name: PASSWORD, value: hunter2}], resources: {requests: {cpu: 1, memory: 1Gi}}}]
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: proxy%1$s, annotations: {kubernetes.io/config.mirror: x}}
            spec:
              nodeName: node%1$s
              containers: [{name: c, image: c, resources: {requests: {cpu: 50m}}}]
            """;
    private static final String PENDING = """
            apiVersion: v1
            kind: ServiceAccount
            metadata: {name: default}
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: pending}
            spec:
              tolerations: [{operator: Exists}]
              containers: [{name: c, image: c, resources: {requests: {cpu: 1500m, memory: 1Gi}}}]
            """;
    private static final String DAEMON_SET = """
            ---
            apiVersion: apps/v1
            kind: DaemonSet
            metadata: {name: %1$s}
            spec:
              selector: {matchLabels: {app: %1$s}}
              template:
                metadata: {labels: {app: %1$s}}
                spec:
                  tolerations: %2$s
                  containers: [{name: c, image: c, resources: {requests: {cpu: 100m}, limits: {memory: 200Mi}}}]
            """;

    /** All that the expanders learn of the cluster. */
    private record View(ExpansionContext context, Map<String, Optional<Resources>> loads) {
        static View lastTold() {
            Map<String, Optional<Resources>> loads = new TreeMap<>();
            List<Told> told = List.copyOf(WitnessExpander.TOLD);
            told.forEach(one -> loads.put(one.option().name(), one.option().daemonSetLoad()));
            return new View(told.get(0).context(), loads);
        }
    }

    @TempDir
    Path folder;

    private ApiServer api;
    private String scenario;
    private String plugin;

    /** One test, as a server takes long to start, and the last step ends it. */
    @Test
    void followsAClusterUntilItsServerGoesAway() throws Exception {
        assumeTrue(
                ApiServer.isInstalled(), "needs etcd, kube-apiserver and kubectl on the PATH; .ci/run installs them");
        scenario = Files.writeString(folder.resolve("scenario.yaml"), SCENARIO).toString();
        plugin = "--plugin=" + WitnessExpander.jarIn(folder);
        try (ApiServer server = new ApiServer(folder)) {
            api = server;
            api.start();
            api.apply(PENDING);
            addNodes(0, 2);
            Path account = api.kubeconfigOf("bellows");
            try (Served witness = watching(account, "witness");
                    Served price = watching(account, "price")) {
                makesNothingUpWithoutRights(witness);
                allow("nodes");
                knowsOnlyTheSize(witness);
                allow("pods,daemonsets.apps");

                awaitViewOfPlan(witness);
                List<String> whenSmall = awaitChoiceOfPlan(price);
                addNodes(2, 22);
                api.apply(DAEMON_SET.formatted("logs", "[{operator: Exists}]") + DAEMON_SET.formatted("mesh", "[]"));
                View grown = awaitViewOfPlan(witness);
                assertEquals(OptionalInt.of(22), grown.context().registeredNodes());
                assertNotEquals(whenSmall, awaitChoiceOfPlan(price));

                api.kubectl("delete", "daemonset/mesh", "node/node21");
                View last = awaitViewOfPlan(witness);
                assertNotEquals(grown, last);
                assertFalse(nextWarnings(witness).contains("cluster-state"));

                api.stop();
                witness.awaitSaying("the cluster's pods are as they were");
                assertEquals(last, viewOf(witness));
                assertTrue(nextWarnings(witness).contains("cluster-state-stale"));
                assertFalse(witness.get("/metrics").contains("\"} +Inf"));
                assertFalse((witness.said() + witness.lines()).contains("hunter2"));
            }
        }
    }

    private void makesNothingUpWithoutRights(Served server) throws Exception {
        server.awaitSaying("cannot list resource \"nodes\"");
        assertEquals(
                new View(
                        new ExpansionContext(OptionalInt.of(0)),
                        Map.of("small", Optional.empty(), "large", Optional.empty())),
                viewOf(server));
        assertTrue(nextWarnings(server).contains("cluster-state-missing"));
        assertTrue(server.get("/metrics").contains("bellows_cluster_state_age_seconds{resource=\"nodes\"} +Inf"));
    }

    private void knowsOnlyTheSize(Served server) {
        server.awaitSaying("the cluster's nodes are up to date");
        assertEquals(ExpansionContext.ofSize(2), viewOf(server).context());
    }

    private Served watching(Path kubeconfig, String expander) {
        return new Served(
                null, scenario, plugin, "--expander=" + expander, "--watch-cluster", "--kubeconfig=" + kubeconfig);
    }

    private void allow(String resources) throws IOException, InterruptedException {
        api.kubectl("create", "clusterrole", resources, "--verb=list,watch", "--resource=" + resources);
        api.kubectl(
                "create",
                "clusterrolebinding",
                resources,
                "--clusterrole=" + resources,
                "--serviceaccount=default:bellows");
    }

    private void addNodes(int from, int to) throws IOException, InterruptedException {
        api.apply(IntStream.range(from, to).mapToObj(NODE::formatted).collect(Collectors.joining()));
        api.kubectl("taint", "nodes", "--selector=!admitted", "node.kubernetes.io/not-ready:NoSchedule-");
        api.kubectl("label", "nodes", "--all", "--overwrite", "admitted=true");
    }

    private View awaitViewOfPlan(Served server) throws IOException, InterruptedException {
        WitnessExpander.TOLD.clear();
        plan("witness");
        View planned = View.lastTold();
        for (int tries = 0; tries < 600 && !planned.equals(viewOf(server)); tries++) {
            Thread.sleep(100);
        }
        assertEquals(planned, viewOf(server));
        return planned;
    }

    private List<String> awaitChoiceOfPlan(Served server) throws IOException, InterruptedException {
        List<String> planned = List.of(JsonMapper.shared()
                .readTree(plan("price"))
                .at("/rounds/0/chosen")
                .asString());
        server.await(() -> planned.equals(ask(server)));
        return planned;
    }

    private String plan(String expander) throws IOException, InterruptedException {
        Path dump = Files.writeString(
                folder.resolve("dump.json"), api.kubectl("get", "nodes,pods,daemonsets", "-A", "-o=json"));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String[] line = {"plan", scenario, dump.toString(), plugin, "--expander=" + expander, "-o=json"};
        assertEquals(0, Main.run(line, InputStream.nullInputStream(), out, err), err::toString);
        return out.toString(StandardCharsets.UTF_8);
    }

    private static View viewOf(Served server) {
        WitnessExpander.TOLD.clear();
        ask(server);
        return View.lastTold();
    }

    private static String nextWarnings(Served server) {
        viewOf(server);
        server.await(() -> !server.lines().isEmpty());
        return server.logged(server.lines().size()).required("diagnostics").toString();
    }

    private static List<String> ask(Served server) {
        List<ByteString> pods = Collections.nCopies(1, RequestFixtures.pod("1500m", "1Gi"));
        try (ExpanderClient client = new ExpanderClient(server.port(), null)) {
            Wire.Node.Builder large = Wire.Node.parseFrom(RequestFixtures.node("8", "32Gi", "pool=large")).toBuilder();
            large.getSpecBuilder()
                    .addTaints(Wire.Taint.newBuilder().setKey("large").setEffect("NoSchedule"));
            ByteString small =
                    RequestFixtures.node("2", "8Gi", "pool=small", "admitted=true", "kubernetes.io/hostname=template");
            return client.ask(new RequestFixtures()
                    .option("small", 1, small, pods)
                    .option("large", 1, large.build().toByteString(), pods)
                    .bytes());
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
