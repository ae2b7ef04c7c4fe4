package dev.bellows.cli.snapshot;

import static dev.bellows.cli.snapshot.SnapshotCommandTest.snapshot;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bellows.cli.ApiServer;
import dev.bellows.cli.Main;
import dev.bellows.cli.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** {@code bellows snapshot} against a real API server, which has more pods than one page holds. */
@Tag("api-server")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LiveSnapshotTest {
    private static final Path FILES = Path.of(System.getProperty("bellows.root"), "cli/src/test/resources/api-server")
            .toAbsolutePath();
    private static final String SCENARIO = FILES.resolve("scenario.yaml").toString();
    private static final String KINDS = "nodes,ns,pods,ds,deploy,sts,rs,jobs,cronjobs,hpa,pdb,pv,pvc,limitranges,"
            + "runtimeclasses,priorityclasses,sc,csinodes,cm,vpa";
    private static final String PASSWORD = "planted-password";
    private static final int PODS = 520;

    @TempDir
    static Path folder;

    private static ApiServer server;
    private static String token;

    @BeforeAll
    static void start() throws IOException, InterruptedException, GeneralSecurityException {
        assumeTrue(
                ApiServer.isInstalled(), "needs etcd, kube-apiserver and kubectl on the PATH; .ci/run installs them");
        server = new ApiServer(folder);
        server.start();
        server.apply(definition("autoscaling.k8s.io", "VerticalPodAutoscaler", "vpa")
                + definition("db.example.com", "Database", "db"));
        server.kubectl("apply", "--filename=" + FILES.resolve("manifests.yaml"));
        server.kubectl("taint", "nodes", "--all", "node.kubernetes.io/not-ready:NoSchedule-");
        server.kubectl("wait", "--for=condition=Established", "crd", "--all");
        server.kubectl("apply", "--filename=" + FILES.resolve("planted.yaml"));
        String pods = IntStream.range(0, PODS).mapToObj("""
                ---
                apiVersion: v1
                kind: Pod
                metadata:
                  name: db-%d
                  namespace: planted
                  ownerReferences: [{apiVersion: db.example.com/v1, kind: Database, name: db, uid: u, controller: true}]
                spec:
                  containers: [{name: db, image: db, resources: {requests: {cpu: 10m}}}]
                """::formatted).collect(Collectors.joining());
        server.kubectl(
                "create", "--validate=false", "--filename=" + Files.writeString(folder.resolve("pods.yaml"), pods));
        token = server.kubectl("config", "view", "--raw", "-o", "jsonpath={.users[0].user.token}");
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    private static String definition(String group, String kind, String shortName) {
        return """
                ---
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %3$ss.%1$s, annotations: {api-approved.kubernetes.io: unapproved}}
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {kind: %2$s, plural: %3$ss, shortNames: [%4$s]}
                  versions:
                  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                """.formatted(group, kind, kind.toLowerCase(Locale.ROOT), shortName);
    }

    private static Run snapshotWith(Path kubeconfig) {
        return snapshot(Map.of(), "--kubeconfig", kubeconfig.toString());
    }

    private static void assertWhole(Run run) {
        assertEquals(0, run.code(), run.err());
        assertEquals(
                PODS,
                run.out()
                        .lines()
                        .filter(line -> line.contains("\"name\":\"db-"))
                        .count());
        assertFalse(run.err().contains("warning") || run.err().contains(token), run.err());
    }

    /** The administrator's kubeconfig, with one part replaced. */
    private static Path kubeconfigWith(String old, String replacement) throws IOException {
        return Files.writeString(
                folder.resolve("changed"), Files.readString(server.kubeconfig()).replace(old, replacement));
    }

    @Test
    void itGivesThePlanOfADumpAndHoldsNoPassword() throws IOException, InterruptedException {
        String dump = server.kubectl("get", KINDS, "-A", "-o", "json", "--show-managed-fields");
        Run run = snapshotWith(server.kubeconfig());

        assertWhole(run);
        assertTrue(dump.contains(PASSWORD));
        assertFalse((run.out() + run.err()).contains(PASSWORD));
        assertTrue(run.err().contains("not modelled: Database.db.example.com"), run.err());
        assertTrue(run.out().contains("\"kind\":\"VerticalPodAutoscaler\""));
        assertTrue(run.out().contains("\"name\":\"cluster-autoscaler-priority-expander\""));
        assertEquals(planOf(dump, "-o", "json", SCENARIO), planOf(run.out(), "-o", "json", SCENARIO));
        assertEquals(planOf(dump, "-o", "json"), planOf(run.out(), "-o", "json"));
    }

    /** Without the cluster's name, which a dump lacks, and the numbers of the lines that warnings point at. */
    private static String planOf(String input, String... options) {
        return Run.plan(input, options)
                .json()
                .toPrettyString()
                .replaceAll("(standard input:|\"line\" : )\\d+|\"scenario\" : .*", "$1");
    }

    @Test
    void withTooFewRightsTheFileSaysSoAndGatesFailClosed() throws IOException, InterruptedException {
        Path kubeconfig = server.kubeconfigOf("limited");
        server.kubectl("create", "clusterrole", "limited", "--verb=list", "--resource=nodes,pods");
        server.kubectl(
                "create", "clusterrolebinding", "limited", "--clusterrole=limited", "--serviceaccount=default:limited");

        Run run = snapshotWith(kubeconfig);

        assertEquals(0, run.code(), run.err());
        assertTrue(run.err().contains("forbidden") && run.err().contains("daemonsets.apps"), run.err());
        Run plan = Run.plan(run.out(), SCENARIO, "--fail-on", "hourly-cost>1000");
        assertEquals(2, plan.code(), plan.err());
        assertTrue(plan.err().contains("DaemonSet"), plan.err());
        assertTrue(snapshotWith(kubeconfigWith("{token:", "{as: nobody, token:"))
                .err()
                .contains("forbidden"));
    }

    @Test
    void itFindsTheServerInTheHomeFolderAndFromInsideAPod(@TempDir Path home) throws IOException {
        Map<String, String> pod = Map.of(
                "HOME", home.toString(),
                "KUBERNETES_SERVICE_HOST", "127.0.0.1",
                "KUBERNETES_SERVICE_PORT", Integer.toString(server.port()),
                "KUBERNETES_CERTS_CA_FILE", server.certificateAuthority().toString(),
                "KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN",
                        Files.writeString(home.resolve("token"), token + "\n").toString());
        Run inCluster = snapshot(pod);
        assertWhole(inCluster);
        assertTrue(inCluster.err().contains("context in-cluster,"), inCluster.err());

        Files.copy(
                kubeconfigWith(
                        "certificates/apiserver.crt",
                        server.certificateAuthority().toString()),
                Files.createDirectory(home.resolve(".kube")).resolve("config"));
        Run atHome = snapshot(pod);
        assertTrue(atHome.err().contains("context test,"), atHome.err());
        assertEquals(inCluster.out(), atHome.out().replace(",\"cluster\":\"test\"", ""));
    }

    @Test
    void aCredentialPlugInRunsAgainWhenItsTokenIsRefused() throws IOException {
        Path plugin = Files.writeString(folder.resolve("sign in"), """
                #!/bin/sh
                [ -e "$0.ran" ] || TOKEN=expired
                : > "$0.ran"
                printf '{"kind": "%s", "status": {"token": "%s"}}' "$1" "$TOKEN"
                """);
        Files.setPosixFilePermissions(plugin, PosixFilePermissions.fromString("rwx------"));
        String exec =
                "exec: {command: ./sign in, args: [ExecCredential], env: [{name: TOKEN, value: '" + token + "'}]}";

        assertWhole(snapshotWith(kubeconfigWith("token: '" + token + "'", exec)));

        Run missing = snapshotWith(
                kubeconfigWith("token: '" + token + "'", "exec: {command: ./absent, installHint: Get it}"));
        assertEquals(2, missing.code());
        assertTrue(missing.err().contains("Get it"), missing.err());
    }

    @Test
    void theServersCertificateIsCheckedUnlessTheKubeconfigSaysNotTo() throws IOException {
        String authority = "certificate-authority: certificates/apiserver.crt";
        Run untrusted = snapshotWith(kubeconfigWith(authority, ""));
        assertEquals(3, untrusted.code());
        assertTrue(untrusted.err().contains("TLS"), untrusted.err());
        assertWhole(snapshotWith(kubeconfigWith(authority, authority + ", tls-server-name: kubernetes.default")));
        assertWhole(snapshotWith(kubeconfigWith(authority, "insecure-skip-tls-verify: true")));
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aServerThatGoesAwayMidwayLeavesNothingThatPassesForACluster() {
        ByteArrayOutputStream pipe = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, length);
                if (size() > 10_000) {
                    server.stop();
                }
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String[] line = {"snapshot", "--kubeconfig", server.kubeconfig().toString()};

        assertEquals(3, Main.run(line, InputStream.nullInputStream(), pipe, err), err::toString);

        String cutShort = pipe.toString(StandardCharsets.UTF_8);
        assertNotEquals(-1, cutShort.indexOf("\"name\":\"db-"));
        Run.plan(cutShort, SCENARIO).assertRefused("standard input");
    }
}
