package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bellows.cli.history.LoopbackPrometheus;
import dev.bellows.cli.history.MadeUpMetrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The commands that need a server, from a release, whose jar lacks the classes that no code refers to. */
@EnabledIfSystemProperty(
        named = "bellows.launcher",
        matches = ".+",
        disabledReason = ".ci/check-install runs it on the release that it has built")
class ReleaseClientsTest {
    private static final int PATIENCE_SECONDS = 120;

    @TempDir
    Path folder;

    @Test
    @Tag("api-server")
    void itTakesASnapshotAndWatchesTheCluster() throws IOException, InterruptedException, GeneralSecurityException {
        assumeTrue(ApiServer.isInstalled(), "needs etcd, kube-apiserver and kubectl on the PATH");
        try (ApiServer server = new ApiServer(folder)) {
            server.start();
            server.kubectl("create", "deployment", "web", "--image=web", "--replicas=3");
            String kubeconfig = "--kubeconfig=" + server.kubeconfig();

            String snapshot = answer("snapshot", kubeconfig);
            Run plan = Run.plan(snapshot, "--node-group=m6i.large", "-o", "json");
            assertEquals(3, plan.json().at("/pods/total").asInt());

            Process serve = start("serve", "--plaintext", "--listen=127.0.0.1:0", "--watch-cluster", kubeconfig);
            try {
                for (int waited = 0; said().split("are up to date", -1).length <= 3; waited++) {
                    assertTrue(serve.isAlive() && waited < PATIENCE_SECONDS, said());
                    TimeUnit.SECONDS.sleep(1);
                }
            } finally {
                serve.destroyForcibly().waitFor();
            }
        }
    }

    @Test
    @Tag("prometheus")
    void itFetchesAHistory() throws IOException, InterruptedException {
        MadeUpMetrics metrics = new MadeUpMetrics(30)
                .add("kube_deployment_spec_replicas", "namespace=shop,deployment=web", 0, 3601, 3)
                .add("kube_node_info", "node=n1", 0, 3601, 1);
        try (LoopbackPrometheus prometheus = new LoopbackPrometheus(folder, metrics)) {
            String[] history = {
                "history",
                "--prometheus=" + prometheus.url(),
                "--from=" + MadeUpMetrics.START,
                "--to=" + (MadeUpMetrics.START + 3600)
            };

            assertEquals(Run.bellows(history).out(), answer(history));
        }
    }

    private String answer(String... arguments) throws IOException, InterruptedException {
        assertEquals(0, start(arguments).waitFor(), said());
        return Files.readString(folder.resolve("bellows.out"));
    }

    private Process start(String... arguments) throws IOException {
        List<String> command = Stream.concat(Stream.of(System.getProperty("bellows.launcher")), Stream.of(arguments))
                .toList();
        return new ProcessBuilder(command)
                .redirectOutput(folder.resolve("bellows.out").toFile())
                .redirectError(folder.resolve("bellows.err").toFile())
                .start();
    }

    private String said() throws IOException {
        return Files.readString(folder.resolve("bellows.err"));
    }
}
