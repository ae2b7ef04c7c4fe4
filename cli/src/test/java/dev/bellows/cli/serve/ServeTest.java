package dev.bellows.cli.serve;

import static dev.bellows.cli.serve.RequestFixtures.container;
import static dev.bellows.cli.serve.RequestFixtures.node;
import static dev.bellows.cli.serve.RequestFixtures.pod;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.protobuf.ByteString;
import dev.bellows.cli.serve.wire.Wire;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthGrpc;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

class ServeTest {
    private static final String HEAD =
            "apiVersion: bellows.dev/v1\nkind: Scenario\nspec:\n  autoscaler: {expander: price}\n";
    private static final String TYPE = "node.kubernetes.io/instance-type=";
    private static final List<ByteString> PODS = Collections.nCopies(6, pod("1", "2Gi"));
    private static final ByteString INTEL =
            node("4", "16Gi", TYPE + "m6i.xlarge", "topology.kubernetes.io/region=us-east-1");
    private static final ByteString AMD =
            node("4", "16Gi", TYPE + "m6a.xlarge", "topology.kubernetes.io/zone=us-east-1b");
    private static final List<String> BOTH = List.of("a", "b");

    @TempDir
    Path folder;

    private static byte[] offering(ByteString a, ByteString b) {
        return new RequestFixtures()
                .option("a", 2, a, PODS)
                .option("b", 2, b, PODS)
                .bytes();
    }

    private String scenario(String spec) throws IOException {
        return Files.writeString(folder.resolve("scenario.yaml"), HEAD + spec + "\n")
                .toString();
    }

    static Stream<Arguments> requests() {
        ByteString spot = node("4", "16Gi", TYPE + "m6i.xlarge", "eks.amazonaws.com/capacityType=SPOT");
        ByteString abroad = node("4", "16Gi", TYPE + "m6a.xlarge", "topology.kubernetes.io/zone=cn-north-1a");
        ByteString irish = node("4", "16Gi", TYPE + "m6a.xlarge", "topology.kubernetes.io/zone=eu-west-1a");
        ByteString azure = node("4", "16Gi", "beta.kubernetes.io/instance-type=Standard_D4s_v5");
        Function<ByteString, byte[]> withPod = pod -> new RequestFixtures()
                .option("a", 1, INTEL, List.of(pod))
                .option("b", 1, AMD, PODS)
                .bytes();
        return Stream.of(
                arguments(offering(INTEL, AMD), "b", "decided", ""),
                arguments(offering(spot, AMD), "a", "decided", ""),
                arguments(offering(INTEL, INTEL), "a b", "decided", ""),
                arguments(offering(INTEL, abroad), "a b", "decided", "no on-demand m6a.xlarge in cn-north-1"),
                arguments(offering(irish, abroad), "a b", "decided", "\"hourlyCost\":0.3852"),
                arguments(offering(azure, node("4", "16Gi", TYPE + "standard_d4as_v5")), "b", "decided", ""),
                arguments(offering(abroad, abroad), "a b", "undecided", "in cn-north-1; import a catalogue"),
                arguments(offering(node("4", "16Gi"), node("8", "16Gi")), "a b", "undecided", "no instance-type label"),
                arguments(offering(INTEL, null), "a b", "missing_template", "no template node for b"),
                arguments(offering(INTEL, node("four", "16Gi")), "a b", "bad_template", "not a quantity"),
                arguments(offering(INTEL, ByteString.EMPTY), "a b", "bad_template", "no cpu"),
                arguments(withPod.apply(ByteString.copyFromUtf8("not a pod")), "a b", "bad_pod", "a pod of a"),
                arguments(withPod.apply(ByteString.EMPTY), "a b", "bad_pod", "no containers"),
                arguments(withPod.apply(pod("1e999", "1Gi")), "a b", "bad_pod", "too large"),
                arguments(
                        new RequestFixtures()
                                .option("a", 1, INTEL, List.of())
                                .option("b", 1, AMD, PODS)
                                .bytes(),
                        "a b",
                        "bad_option",
                        "no pods"));
    }

    @ParameterizedTest(name = "[{index}] {2}: {1} {3}")
    @MethodSource("requests")
    void withNoScenarioItPricesTemplatesByTheirLabelsOrElseReturnsEveryOption(
            byte[] request, String expected, String outcome, String words) throws Exception {
        try (Served server = new Served(null);
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            assertEquals(expected, String.join(" ", client.ask(request)));
            assertEquals(outcome, server.logged(1).required("outcome").asString());
            assertTrue(server.logged(1).toString().contains(words), server.logged(1)::toString);
            assertTrue(server.get("/metrics").contains("bellows_requests_total{outcome=\"" + outcome + "\"} 1"));
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            nodeGroups: [{name: a, hourlyPrice: 0.1}]                       | a
            nodeGroups: [{name: a, discount: 0.3}]                          | a
            nodeGroups: [{name: a, spot: true}]                             | a
            nodeGroups: [{name: b, instanceType: r6i.xlarge}]               | a
            nodeGroups: [{name: b, exists: false}]                          | a
            nodeGroups: [{name: other, hourlyPrice: 0}]                     | b
            pricing: {cloud: aws, region: eu-west-1}                        | b
            pricing: {cloud: aws, region: cn-north-1}                       | a b
            """)
    void aGroupThatTheScenarioNamesIsPricedByIt(String spec, String expected) throws Exception {
        try (Served server = new Served(null, scenario("  " + spec));
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            assertEquals(expected, String.join(" ", client.ask(offering(INTEL, AMD))));
        }
    }

    /** The template has 4 cores, so its unfitness is the factor between that and the preferred size. */
    @ParameterizedTest(name = "{0} {1}: unfitness {2}")
    @CsvSource(delimiter = '|', textBlock = """
            '{name: a, hourlyPrice: 1}'                  | --shadow           | 1
            '{name: a, hourlyPrice: 1, size: 0}'         | --shadow           | 4
            '{name: a, hourlyPrice: 1, size: 30}'        | --shadow           | 2
            '{name: a, hourlyPrice: 1, size: 30}'        | --cluster-size=500 | 8
            """)
    void theClustersSizeComesFromTheOptionElseTheScenarioElseFourCoresArePreferred(
            String group, String option, double unfitness) throws Exception {
        try (Served server = new Served(null, scenario("  nodeGroups: [" + group + "]"), option);
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            client.ask(offering(INTEL, AMD));
            assertEquals(
                    unfitness,
                    server.logged(1)
                            .requiredAt("/options/0/scores/price/unfitness")
                            .asDouble());
        }
    }

    @Test
    void aPodIsWorthItsEffectiveRequestsAndCountsOnceInARequestOfBothForms() throws Exception {
        Wire.PodSpec.Builder spec = Wire.PodSpec.newBuilder()
                .addContainers(container("500m", "0"))
                .addInitContainers(container("1", "0").setRestartPolicy("Always"))
                .addInitContainers(container("2", "0"))
                .addAllOverhead(RequestFixtures.amounts("250m", "0"));
        ByteString pod = Wire.Pod.newBuilder().setSpec(spec).build().toByteString();
        Wire.BestOptionsRequest.Builder request = Wire.BestOptionsRequest.parseFrom(
                new RequestFixtures().option("a", 1, INTEL, List.of(pod)).bytes())
                .toBuilder();
        request.addAllOlderTemplates(request.getTemplatesList())
                .getOptionsBuilder(0)
                .addOlderPods(pod);
        try (Served server = new Served(null, scenario("  pricing: {podRates: {cpu: 1, memory: 1}}"));
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            client.ask(request.build().toByteArray());
            assertEquals(
                    3.25,
                    server.logged(1)
                            .requiredAt("/options/0/scores/price/podsPrice")
                            .asDouble());
        }
    }

    @Test
    void whatInAScenarioHasNoEffectIsWarnedOf() throws Exception {
        Path file = Files.writeString(
                folder.resolve("idle.yaml"),
                "{apiVersion: bellows.dev/v1, kind: Scenario, spec: {nodeGroups: [{name: workers, discount: 0.3}]}}");
        try (Served server = new Served(null, file.toString());
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            client.ask(offering(INTEL, AMD));

            assertTrue(server.said().contains("names no expander, so the chain is least-cost"), server::said);
            assertTrue(server.logged(1)
                    .requiredAt("/warnings/0")
                    .asString()
                    .contains("workers is none of the autoscaler's"));
        }
    }

    @Test
    void inShadowItLogsItsChoiceAndReturnsEveryOption() throws Exception {
        try (Served server = new Served(null, "--shadow");
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            assertEquals(BOTH, client.ask(offering(INTEL, AMD)));
            assertEquals("[\"b\"]", server.logged(1).required("chosen").toString());
            assertTrue(server.get("/metrics").contains("bellows_chosen_total{node_group=\"b\"} 1"));
        }
    }

    @Test
    void whatIsNoRequestOrTooLargeGetsAnErrorAndNeverAnEmptyAnswer() throws Exception {
        try (Served server = new Served(null, "--max-request-mib", "6");
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            Function<byte[], Status.Code> refusal =
                    bytes -> assertThrows(StatusRuntimeException.class, () -> client.ask(bytes))
                            .getStatus()
                            .getCode();
            Function<Integer, byte[]> ofPods = count -> new RequestFixtures()
                    .option("a", 1, INTEL, Collections.nCopies(count, pod("1", "2Gi")))
                    .bytes();

            assertEquals(Status.Code.INVALID_ARGUMENT, refusal.apply(new byte[0]));
            assertEquals(Status.Code.INVALID_ARGUMENT, refusal.apply(new byte[] {10, 99, 1}));
            assertEquals(Status.Code.RESOURCE_EXHAUSTED, refusal.apply(ofPods.apply(200_000)));
            server.await(() -> server.lines().stream().anyMatch(line -> line.contains("\"too_large\"")));
            assertTrue(ofPods.apply(140_000).length > 4 << 20);
            assertEquals(List.of("a"), client.ask(ofPods.apply(140_000)));
            assertTrue(server.get("/metrics").contains("bellows_requests_total{outcome=\"unreadable\"} 2"));
        }
    }

    @Test
    void itIsHealthyOverGrpcAndOverHttp() throws Exception {
        try (Served server = new Served(null);
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            for (String service : List.of("", "grpcplugin.Expander")) {
                HealthCheckResponse health = HealthGrpc.newBlockingStub(client.channel())
                        .check(HealthCheckRequest.newBuilder()
                                .setService(service)
                                .build());
                assertEquals(HealthCheckResponse.ServingStatus.SERVING, health.getStatus());
            }
            assertTrue(server.get("/-/healthy").contains("healthy"));
        }
    }

    @Test
    void aChangedCatalogueIsReadAgainAndABrokenEditKeepsTheLastGoodScenario() throws Exception {
        String rows = "instanceType,region,onDemandHourly\nm6i.xlarge,us-east-1,%s\nm6a.xlarge,us-east-1,0.2\n";
        Path prices = Files.writeString(folder.resolve("prices.csv"), rows.formatted("0.3"));
        try (Served server = new Served(null, scenario("  pricing: {catalog: prices.csv}"));
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            assertEquals(List.of("b"), client.ask(offering(INTEL, AMD)));
            Files.writeString(prices, rows.formatted("0.125"));
            server.awaitSaying("reloaded: the scenario");
            assertEquals(List.of("a"), client.ask(offering(INTEL, AMD)));
            scenario("  pricing: {catalog: later.csv}");
            server.awaitSaying("keeping the last good scenario");
            assertEquals(List.of("a"), client.ask(offering(INTEL, AMD)));
            Files.move(Files.writeString(folder.resolve("draft"), rows.formatted("0.4")), folder.resolve("later.csv"));
            server.await(() -> client.ask(offering(INTEL, AMD)).equals(List.of("b")));
        }
    }

    @Test
    void aCertificateIsRotatedOnceBothItsHalvesAreThere() throws Exception {
        Certificates first = Certificates.make(folder, "first", false);
        Certificates second = Certificates.make(folder, "second", true);
        Certificates mounted = new Certificates(
                Files.createSymbolicLink(folder.resolve("tls.crt"), first.cert()),
                Files.createSymbolicLink(folder.resolve("tls.key"), first.key()));
        try (Served server = new Served(mounted)) {
            relink(mounted.cert(), second.cert());
            server.awaitSaying("keeping the last good certificate");
            assertTrue(answers(server, first.cert()));
            relink(mounted.key(), second.key());
            server.await(() -> answers(server, second.cert()));
            assertFalse(answers(server, first.cert()));
            assertFalse(answers(server, null));
        }
    }

    private void relink(Path link, Path target) throws IOException {
        Files.move(Files.createSymbolicLink(folder.resolve("next"), target), link, StandardCopyOption.ATOMIC_MOVE);
    }

    private static boolean answers(Served server, Path trusted) {
        try (ExpanderClient client = new ExpanderClient(server.port(), trusted)) {
            return client.ask(offering(INTEL, AMD)).equals(List.of("b"));
        } catch (StatusRuntimeException refused) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void tenThousandRequestsFromEightClientsWithBadOnesMixedInAreAllAnsweredRightly() throws Exception {
        Certificates tls = Certificates.make(folder, "server", false);
        ExecutorService clients = Executors.newFixedThreadPool(8);
        try (Served server = new Served(tls)) {
            List<Callable<Void>> runs = IntStream.range(0, 8)
                    .<Callable<Void>>mapToObj(seed -> () -> mixedRequests(server, tls, seed))
                    .toList();
            for (Future<Void> run : clients.invokeAll(runs)) {
                run.get();
            }
            server.logged(10_000);
            assertEquals(
                    10_000,
                    server.lines().stream()
                            .map(JsonMapper.shared()::readTree)
                            .filter(line -> !line.required("outcome").asString().equals("failed"))
                            .count());
        } finally {
            clients.shutdownNow();
        }
    }

    private static Void mixedRequests(Served server, Certificates tls, int seed) throws IOException {
        Random random = new Random(seed);
        try (ExpanderClient client = new ExpanderClient(server.port(), tls.cert())) {
            for (int i = 0; i < 1250; i++) {
                boolean swapped = random.nextBoolean();
                byte[] good = swapped ? offering(AMD, INTEL) : offering(INTEL, AMD);
                if (i % 5 < 3) {
                    assertEquals(List.of(swapped ? "a" : "b"), client.ask(good));
                    continue;
                }
                byte[] bad = Arrays.copyOf(good, random.nextInt(good.length));
                if (i % 5 == 4) {
                    random.nextBytes(bad);
                }
                try {
                    assertFalse(client.ask(bad).isEmpty());
                } catch (StatusRuntimeException refused) {
                    assertEquals(
                            Status.Code.INVALID_ARGUMENT, refused.getStatus().getCode());
                }
            }
        }
        return null;
    }
}
