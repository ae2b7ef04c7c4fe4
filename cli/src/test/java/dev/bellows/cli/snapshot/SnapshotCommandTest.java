package dev.bellows.cli.snapshot;

import static dev.bellows.cli.snapshot.StandInApiServer.FIRST_PAGE;
import static dev.bellows.cli.snapshot.StandInApiServer.SECOND_PAGE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.Main;
import dev.bellows.cli.Run;
import dev.bellows.cli.io.Environment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How {@code bellows snapshot} finds a server, what it asks of it, and what it does when that goes wrong. */
class SnapshotCommandTest {
    private static final String SCENARIO = "apiVersion: bellows.dev/v1\nkind: Scenario\n";

    @TempDir
    Path home;

    private StandInApiServer server;
    private Path kubeconfig;

    @BeforeEach
    void start() throws IOException {
        server = new StandInApiServer();
        kubeconfig = server.writeKubeconfig(home.resolve(".kube/config"));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    static Run snapshot(Map<String, String> variables, String... options) {
        return Run.of(
                new Environment(variables, false),
                "",
                Stream.concat(Stream.of("snapshot"), Stream.of(options)).toArray(String[]::new));
    }

    private Run snapshot(String... options) {
        return snapshot(Map.of("HOME", home.toString()), options);
    }

    private static void assertHasEachPodOnce(Run run) {
        assertEquals(0, run.code(), run.err());
        assertEquals(
                List.of("pod-a", "pod-b"),
                Pattern.compile("pod-[ab]\\b")
                        .matcher(run.out())
                        .results()
                        .map(MatchResult::group)
                        .toList());
    }

    @Test
    void itOnlyGetsAndListsAndAsksForNoSecretAndNoListOfConfigMaps() {
        Run run = snapshot();

        assertHasEachPodOnce(run);
        assertTrue(run.err().startsWith("reading: context test, server " + server.address()), run.err());
        for (String request : server.requests) {
            assertTrue(
                    request.matches("GET (/api/v1|/apis|/api/v1/pods\\?.*|/api/v1/namespaces/[^/]+/configmaps/.+)"),
                    request);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "3 | 429 | {}",
                "1 | 503 | <html>",
                "1 | -1  | {",
                "1 | 410 | {}",
                "1 | 410 | {\"metadata\":{\"continue\":\"newer\"}}"
            })
    void itGoesOnAfterAPassingFailure(int times, int status, String body) {
        server.serve(FIRST_PAGE + "&continue=newer", StandInApiServer.page("", "b"));
        server.fail(SECOND_PAGE, times, status, body);

        assertHasEachPodOnce(snapshot());
        assertEquals(body.contains("newer"), server.requests.contains("GET " + FIRST_PAGE + "&continue=newer"));
    }

    @ParameterizedTest
    @CsvSource({
        "429, {}, answered 429",
        "410, {}, answered 410",
        "401, {}, sign in again",
        "200, <html>, what no Kubernetes API server sends",
        "200, {}, what no Kubernetes API server sends",
        "-1, {, the connection broke",
        "-2, {, did not answer"
    })
    void aLastingFailureLeavesTheOldFileAndNothingElse(int status, String body, String message) throws IOException {
        server.fail(SECOND_PAGE, 50, status, body);
        Path out = Files.writeString(Files.createDirectory(home.resolve("out")).resolve("cluster.json"), "old");

        Run run =
                snapshot("--out", out.toString(), "--request-timeout", status == StandInApiServer.STALL ? "2s" : "1m");

        assertEquals(3, run.code(), run.err());
        assertTrue(run.err().contains(message), run.err());
        assertEquals("old", Files.readString(out));
        try (Stream<Path> files = Files.list(out.getParent())) {
            assertEquals(List.of(out), files.toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/api/v1", SECOND_PAGE})
    void whatAFailureLeavesOnAPipeIsRefused(String path) throws IOException {
        server.fail(path, 50, StandInApiServer.HANG_UP, "{");
        Path scenario = Files.writeString(home.resolve("scenario.yaml"), SCENARIO);

        Run.plan(snapshot().out(), scenario.toString()).assertRefused("standard input");
    }

    @Test
    void aScenariosKindsAreFoundInAnyVersionAndAGroupThatIsDownIsPassedOver() throws IOException {
        server.serve("/apis", """
                {"groups": [
                  {"versions": [{"groupVersion": "down.example.com/v1"}]},
                  {"preferredVersion": {"groupVersion": "db.example.com/v2"},
                   "versions": [{"groupVersion": "db.example.com/v1"}, {"groupVersion": "db.example.com/v2"}]}]}""");
        server.fail("/apis/down.example.com/v1", 50, 503, "down");
        server.serve("/apis/db.example.com/v1", StandInApiServer.resources("olds:Old", "news:New"));
        server.serve("/apis/db.example.com/v2", StandInApiServer.resources("news:New", "others:Other"));
        Path scenario = Files.writeString(home.resolve("scenario.yaml"), SCENARIO + """
                spec:
                  customKinds:
                  - {group: db.example.com, kind: Old}
                  - {group: db.example.com, kind: New}
                  - {group: db.example.com, kind: Absent}
                """);

        Run run = snapshot(scenario.toString());

        assertHasEachPodOnce(run);
        assertEquals(
                List.of("GET /apis/db.example.com/v2/news?limit=500", "GET /apis/db.example.com/v1/olds?limit=500"),
                server.requests.stream()
                        .filter(request -> request.matches("GET /apis/.*limit.*"))
                        .toList());
        assertTrue(run.err().contains("down.example.com") && run.err().contains("Absent.db.example.com"), run.err());
    }

    @Test
    void theFirstFileOfKubeconfigWinsAndAMissingOneIsPassedOver() throws IOException {
        Path first = Files.writeString(
                home.resolve("first"), "current-context: mine\ncontexts: [{name: mine, context: {cluster: test}}]");
        String files = String.join(File.pathSeparator, home + "/absent", first.toString(), "", kubeconfig.toString());

        Run run = snapshot(Map.of("KUBECONFIG", files));

        assertHasEachPodOnce(run);
        assertTrue(run.err().contains("context mine,"), run.err());
        assertTrue(snapshot(Map.of("KUBECONFIG", files), "--context=test").err().contains("context test,"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "current-context: test | current-context: gone | has no context \"gone\"; it has test",
                "current-context: test | ''                    | has no current context",
                "{cluster: test}       | {cluster: gone}       | has no cluster \"gone\"",
                "{cluster: test}       | {cluster: test, user: gone} | has no user \"gone\"",
                "server:               | other:                | names no server",
                "current-context: test | 'token: \"hunter2'    | is not valid YAML"
            })
    void aFaultyKubeconfigReachesNoServer(String right, String wrong, String message) throws IOException {
        Files.writeString(kubeconfig, Files.readString(kubeconfig).replace(right, wrong));

        Run run = snapshot();

        run.assertRefused(message);
        assertFalse(run.err().contains("hunter2"));
        assertEquals(List.of(), server.requests);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shop",
                "arn:aws:eks:eu-west-1:private:cluster/shop",
                "gke_private_europe-west1_shop",
                "private@example.com@shop.eu-west-1.eksctl.io",
                "private-admin@shop",
                "default/shop:6443/private"
            })
    void resultsBearTheClustersNameWithoutItsAccountOrUser(String context) throws IOException {
        Files.writeString(
                kubeconfig,
                Files.readString(kubeconfig).replace("{name: test, context", "{name: '" + context + "', context"));
        Path named = Files.writeString(home.resolve("scenario.yaml"), SCENARIO + "metadata: {name: mine}");

        String file = snapshot("--context", context).out();

        assertFalse(file.contains("private"), file);
        assertEquals("shop", nameOf(Run.plan(file, "--node-group=m6i.large", "-o=json")));
        assertEquals("mine", nameOf(Run.plan(file, named.toString(), "--node-group=m6i.large", "-o=json")));
    }

    private static String nameOf(Run run) {
        return run.json().path("scenario").asString();
    }

    @Test
    void thereIsNoFallingBack() {
        snapshot(Map.of("HOME", home + "/absent")).assertRefused("no cluster is configured");
        snapshot(Map.of("HOME", home.toString(), "KUBECONFIG", home + "/absent"))
                .assertRefused("no cluster is configured");
        snapshot("--kubeconfig", home + "/absent").assertRefused("cannot read the kubeconfig");
        snapshot("--context", "prod").assertRefused("has no context \"prod\"");
        assertEquals(List.of(), server.requests);
    }

    @Test
    void outMayNotReplaceTheKubeconfig() {
        Run run = snapshot("--out", kubeconfig.toString());

        assertEquals(2, run.code());
        assertTrue(run.err().contains("is also an input"), run.err());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "plan FILE --report FILE.html",
                "diff FILE --set nodeGroups[a].minSize=1",
                "simulate FILE --duration 1m",
                "compare FILE --runs 1 --vary autoscaler.expander=random --vary autoscaler.expander=most-pods",
                "optimize FILE --effort 1 --out -",
                "init FILE --node-group m6i.large",
                "pricing list",
                "schema",
                "completion",
                "--help"
            })
    void noOtherCommandLoadsTheClientOrOpensAConnection(String line) throws IOException, InterruptedException {
        Path file = Files.writeString(home.resolve("scenario.yaml"), SCENARIO + """
                spec: {nodeGroups: [{name: a, instanceType: m6i.large}]}
                ---
                {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c}]}}
                """);
        Path log = home.resolve("classes.log");
        ProcessBuilder java = new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        Path.of(System.getProperty("java.home"), "bin", "java")
                                                .toString(),
                                        "-XX:TieredStopAtLevel=1",
                                        "-verbose:class",
                                        "-Duser.home=" + home,
                                        "-cp",
                                        System.getProperty("java.class.path"),
                                        Main.class.getName()),
                                Stream.of(line.split(" ")).map(word -> word.replace("FILE", file.toString())))
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        java.environment().clear();
        java.environment().putAll(Map.of("HOME", home.toString(), "KUBECONFIG", kubeconfig.toString()));

        assertEquals(0, java.start().waitFor());
        String classes = Files.readString(log);
        assertTrue(classes.contains(Main.class.getName()));
        for (String name :
                List.of("io.fabric8.kubernetes.client.", "java.net.http.", "java.net.Socket ", "SocketChannelImpl")) {
            assertFalse(classes.contains(name), name);
        }
        assertEquals(List.of(), server.requests);
    }
}
