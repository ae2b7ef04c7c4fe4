package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** cli/deploy/patch-autoscaler, against a real API server, on the ways in which autoscalers are deployed. */
@Tag("api-server")
class AutoscalerPatchTest {
    private static final Path DEPLOY =
            Path.of(System.getProperty("bellows.root"), "cli/deploy").toAbsolutePath();
    private static final String CONNECTION =
            " --grpc-expander-url=bellows.bellows.svc:7000 --grpc-expander-cert=/etc/bellows/ca.crt";

    @TempDir
    static Path folder;

    private static ApiServer server;
    private static int deployments;

    private record Run(int exit, String said) {}

    @BeforeAll
    static void start() throws Exception {
        server = new ApiServer(folder);
        assumeTrue(
                ApiServer.isInstalled(), "needs etcd, kube-apiserver and kubectl on the PATH; .ci/run installs them");
        server.start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            command: [./ca, --v=4]                                                | ./ca --v=4 | grpc,least-waste
            command: [./ca, --expander=most-pods, --v=4]                          | ./ca --v=4 | grpc,most-pods
            command: [./ca], args: [--expander, random, --v=4]                    | ./ca --v=4 | grpc,random
            command: [./ca, --expander=random], args: [--expander=least-nodes]    | ./ca       | grpc,least-nodes
            args: [--v=4]                                                         | --v=4      | grpc,least-waste
            args: ["--expander=priority,most-pods", --v=4]                        | --v=4      | priority,grpc,most-pods
            command: [./ca, --expander=grpc, --grpc-expander-url, "elsewhere:1"]  | ./ca       | grpc,least-waste
            """)
    void theFlagsAreSetOnceWhereverTheyWereAndASecondRunChangesNothing(String flags, String kept, String chain)
            throws Exception {
        String name = deploy("containers: [{name: main, image: ca, " + flags + "}]");

        JsonNode patched = patched(name);

        JsonNode container = patched.at("/spec/template/spec/containers/0");
        assertEquals(
                kept + " --expander=" + chain + CONNECTION,
                (words(container.path("command")) + " " + words(container.path("args"))).strip());
        assertEquals("/etc/bellows", container.at("/volumeMounts/0/mountPath").asString());
        assertEquals(
                "bellows-ca",
                patched.at("/spec/template/spec/volumes/0/configMap/name").asString());
        assertEquals(patched, patched(name));
    }

    @Test
    void volumesAndSidecarsAreKept() throws Exception {
        JsonNode pod = patched(deploy("""
                        volumes: [{name: roots, hostPath: {path: /etc/ssl}}], containers: [
                          {name: proxy, image: proxy, args: [--port=1]},
                          {name: cluster-autoscaler, image: ca, command: [./ca], volumeMounts: [{name: roots, mountPath: /etc/ssl}]}]""")).at("/spec/template/spec");

        assertEquals("--port=1", words(pod.at("/containers/0/args")));
        assertEquals(List.of("roots", "bellows-ca"), names(pod.at("/containers/1/volumeMounts")));
        assertEquals(List.of("roots", "bellows-ca"), names(pod.get("volumes")));
        assertEquals("ClusterFirst", pod.get("dnsPolicy").asString());
    }

    @Test
    void onTheHostsNetworkItGetsTheClustersDnsAndAWarning() throws Exception {
        String name = deploy("hostNetwork: true, containers: [{name: main, image: ca, command: [./ca]}]");

        assertTrue(script("-n", "kube-system", "deployment/" + name).said().contains("network-policy.yaml"));
        assertEquals(
                "ClusterFirstWithHostNet",
                get(name).at("/spec/template/spec/dnsPolicy").asString());
    }

    @ParameterizedTest(name = "{3}")
    @CsvSource(delimiter = '|', textBlock = """
            {name: main, image: ca, command: [sh, -c, ./ca --v=4]} | --v=0   | 2 | a shell starts the autoscaler
            {name: main, image: ca}                                | --v=0   | 2 | neither command nor args
            {name: one, image: a}, {name: two, image: b}           | --v=0   | 2 | which container
            {name: main, image: ca, command: [./ca]}               | -nother | 1 | not found
            {name: main, image: ca, command: [./ca]}               | --print | 0 | --expander=grpc,least-waste
            """)
    void aRefusalOrAPreviewChangesNothing(String containers, String flag, int exit, String words) throws Exception {
        String name = deploy("containers: [" + containers + "]");

        Run run = script(name, flag);

        assertEquals(exit, run.exit(), run.said());
        assertTrue(run.said().contains(words), run.said());
        assertEquals(1, get(name).at("/metadata/generation").asInt());
    }

    @Test
    void theHelmValuesSetTheSameFlags() throws Exception {
        JsonNode values = YAMLMapper.shared().readTree(DEPLOY.resolve("autoscaler-values.yaml"));
        JsonNode container = patched(deploy("containers: [{name: main, image: ca, command: [./ca]}]"))
                .at("/spec/template/spec/containers/0");

        assertEquals(
                words(container.get("command")),
                values.get("extraArgs")
                        .propertyStream()
                        .map(flag ->
                                " --" + flag.getKey() + "=" + flag.getValue().asString())
                        .collect(Collectors.joining("", "./ca", "")));
        assertEquals(container.at("/volumeMounts/0/mountPath"), values.at("/extraVolumeSecrets/bellows-ca/mountPath"));
    }

    private static String deploy(String pod) throws IOException, InterruptedException {
        deployments++;
        String name = "autoscaler-" + deployments;
        Path file = Files.writeString(folder.resolve("autoscaler.yaml"), """
                ---
                {apiVersion: apps/v1, kind: Deployment, metadata: {name: %s, namespace: kube-system}, spec: {
                  selector: {matchLabels: {app: ca}}, template: {metadata: {labels: {app: ca}}, spec: {%s}}}}
                """.formatted(name, pod));
        server.kubectl("create", "--filename=" + file);
        return name;
    }

    private static JsonNode patched(String name) throws IOException, InterruptedException {
        Run run = script(name);
        assertEquals(0, run.exit(), run.said());
        return get(name);
    }

    private static JsonNode get(String name) throws IOException, InterruptedException {
        return JsonMapper.shared()
                .readTree(server.kubectl("get", "deployment", name, "--namespace=kube-system", "--output=json"));
    }

    private static Run script(String... arguments) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of(DEPLOY.resolve("patch-autoscaler").toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // Nothing of the user's own cluster may reach the script.
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("HOME", folder.toString());
        builder.environment().put("KUBECONFIG", folder.resolve("kubeconfig").toString());
        Process process = builder.start();
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Run(process.waitFor(), said);
    }

    private static String words(JsonNode list) {
        return list.valueStream().map(JsonNode::asString).collect(Collectors.joining(" "));
    }

    private static List<String> names(JsonNode list) {
        return list.valueStream().map(item -> item.get("name").asString()).toList();
    }
}
