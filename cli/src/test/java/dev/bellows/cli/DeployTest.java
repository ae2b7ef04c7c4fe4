package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bellows.cli.command.ServeCommand;
import dev.bellows.cli.io.Environment;
import dev.bellows.cli.io.Streams;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.loader.ServeInputs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The manifests in cli/deploy agree with the command and with each other. */
class DeployTest {
    private static final Path DEPLOY =
            Path.of(System.getProperty("bellows.root"), "cli/deploy").toAbsolutePath();

    private final JsonNode container = read("deployment.yaml").at("/spec/template/spec/containers/0");

    @Test
    void theArgumentsNameTheContainersPortsAndMounts() {
        List<String> args =
                container.get("args").valueStream().map(JsonNode::asString).toList();
        OutputStream nowhere = OutputStream.nullOutputStream();
        ServeCommand serve = new ServeCommand(
                new Streams(InputStream.nullInputStream(), nowhere, nowhere, new Environment(Map.of(), false)));
        new CommandLine(serve).parseArgs(args.stream().skip(1).toArray(String[]::new));

        assertEquals("serve", args.get(0));
        assertTrue(serve.shadow);
        assertTrue(args.contains("--watch-cluster"));
        assertTrue(serve.listen.getAddress().isAnyLocalAddress());
        assertEquals(named("ports", "grpc").get("containerPort").asInt(), serve.listen.getPort());
        assertEquals(
                named("ports", "metrics").get("containerPort").asInt(),
                Objects.requireNonNull(serve.metricsAddress).getPort());
        assertEquals(List.of(mounted("scenario", "scenario.yaml")), serve.paths);
        assertEquals(mounted("tls", "tls.crt"), serve.cert);
        assertEquals(mounted("tls", "tls.key"), serve.key);
    }

    @Test
    void theScenarioLoads(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("scenario.yaml"),
                read("scenario.yaml").at("/data/scenario.yaml").asString());

        ServeInputs serving = Scenario.loader().path(file).adviser().serving();

        assertEquals(List.of("least-cost"), serving.chain());
        assertEquals(List.of(), serving.warnings());
    }

    @Test
    @Tag("api-server")
    void anApiServerAcceptsThem(@TempDir Path folder)
            throws IOException, InterruptedException, GeneralSecurityException {
        assumeTrue(
                ApiServer.isInstalled(), "needs etcd, kube-apiserver and kubectl on the PATH; .ci/run installs them");
        Path autoscaler = Files.writeString(folder.resolve("autoscaler.yaml"), """
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: cluster-autoscaler, namespace: kube-system}
                spec:
                  selector: {matchLabels: {app: cluster-autoscaler}}
                  template:
                    metadata: {labels: {app: cluster-autoscaler}}
                    spec:
                      containers:
                      - name: cluster-autoscaler
                        image: cluster-autoscaler
                        command: [./cluster-autoscaler]
                        volumeMounts: [{name: roots, mountPath: /etc/ssl/certs}]
                      volumes: [{name: roots, hostPath: {path: /etc/ssl/certs}}]
                """);
        try (ApiServer server = new ApiServer(folder)) {
            server.start();
            // A pod template that breaks the namespace's Pod Security level draws only a warning.
            server.kubectl("apply", "--kustomize=" + DEPLOY, "--warnings-as-errors");
            assertEquals(
                    List.of(
                            "daemonsets.apps [] [] [list watch]",
                            "nodes [] [] [list watch]",
                            "pods [] [] [list watch]"),
                    rightsOnObjects(server));
            server.kubectl("apply", "--filename=" + autoscaler);
            String command = server.kubectl(
                    "patch",
                    "--filename=" + autoscaler,
                    "--type=json",
                    "--patch-file=" + DEPLOY.resolve("autoscaler-patch.yaml"),
                    "--output=jsonpath={.spec.template.spec.containers[0].command}");
            String address = server.kubectl(
                    "get",
                    "--filename=" + DEPLOY.resolve("service.yaml"),
                    "--output=jsonpath={.metadata.name}.{.metadata.namespace}.svc:{.spec.ports[0].port}");

            assertTrue(command.contains("\"--grpc-expander-url=" + address + "\""), command);
        }
    }

    /** Those of the Deployment's account, without what every account may ask about itself. */
    private static List<String> rightsOnObjects(ApiServer server) throws IOException, InterruptedException {
        String account = read("deployment.yaml")
                .at("/spec/template/spec/serviceAccountName")
                .asString();
        return server.kubectl(
                        "auth", "can-i", "--list", "--no-headers", "--as=system:serviceaccount:bellows:" + account)
                .lines()
                .filter(line -> !line.startsWith(" ") && !line.contains(".k8s.io "))
                .map(line -> line.strip().replaceAll(" +", " "))
                .sorted()
                .toList();
    }

    private Path mounted(String volume, String file) {
        return Path.of(named("volumeMounts", volume).get("mountPath").asString(), file);
    }

    private JsonNode named(String list, String name) {
        return container
                .get(list)
                .valueStream()
                .filter(item -> item.get("name").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static JsonNode read(String file) {
        return YAMLMapper.shared().readTree(DEPLOY.resolve(file));
    }
}
