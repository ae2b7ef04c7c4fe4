package dev.bellows.scenarios.remote.apiserver;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Runs a kubeconfig's credential plug-in as client-go does: with no shell, and with its prompts on standard error. */
final class ExecPlugin {
    /** Long enough to sign in with a browser. */
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

    private ExecPlugin() {}

    /** The {@code status} of the ExecCredential that it prints. */
    static JsonNode run(ClusterAccess access) {
        JsonNode exec = access.user().fields().path("exec");
        String name = "the credential plug-in " + exec.path("command").asString("");
        try {
            JsonNode status = JsonMapper.shared()
                    .readTree(output(start(access, exec), name))
                    .path("status");
            if (!status.hasNonNull("token") && !status.hasNonNull("clientCertificateData")) {
                throw new KubeconfigException(name + " gave no token and no certificate");
            }
            return status;
        } catch (IOException e) {
            throw new KubeconfigException((name + " cannot be run; is it installed?\n"
                            + exec.path("installHint").asString(""))
                    .strip());
        } catch (JacksonException e) {
            throw new KubeconfigException(name + " did not print an ExecCredential");
        }
    }

    private static Process start(ClusterAccess access, JsonNode exec) throws IOException {
        String program = exec.path("command").asString("");
        List<String> command = new ArrayList<>();
        command.add(
                program.contains("/") ? access.user().folder().resolve(program).toString() : program);
        exec.path("args").forEach(argument -> command.add(argument.asString("")));
        boolean interactive = exec.path("interactiveMode").asString("").equals("Always");
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .redirectInput(interactive ? ProcessBuilder.Redirect.INHERIT : ProcessBuilder.Redirect.PIPE);
        builder.environment().clear();
        builder.environment().putAll(access.environment());
        for (JsonNode variable : exec.path("env")) {
            builder.environment()
                    .put(
                            variable.path("name").asString(""),
                            variable.path("value").asString(""));
        }
        builder.environment().put("KUBERNETES_EXEC_INFO", request(access, exec, interactive));
        Process process = builder.start();
        process.getOutputStream().close();
        return process;
    }

    private static String request(ClusterAccess access, JsonNode exec, boolean interactive) {
        ObjectNode request = JsonMapper.shared().createObjectNode();
        request.put("apiVersion", exec.path("apiVersion").asString("")).put("kind", "ExecCredential");
        ObjectNode spec = request.putObject("spec").put("interactive", interactive);
        if (exec.path("provideClusterInfo").asBoolean(false)) {
            Kubeconfig.Entry cluster = access.cluster();
            ObjectNode info = spec.putObject("cluster");
            for (String key : List.of("server", "tls-server-name", "insecure-skip-tls-verify", "proxy-url")) {
                cluster.fields().optional(key).ifPresent(value -> info.set(key, value));
            }
            byte[] authority = cluster.pem("certificate-authority").getBytes(StandardCharsets.UTF_8);
            info.put("certificate-authority-data", Base64.getEncoder().encodeToString(authority));
            for (JsonNode extension : cluster.fields().path("extensions")) {
                if (extension.path("name").asString("").equals("client.authentication.k8s.io/exec")) {
                    info.set("config", extension.path("extension"));
                }
            }
        }
        return request.toString();
    }

    private static byte[] output(Process process, String name) {
        FutureTask<byte[]> output = new FutureTask<>(() -> {
            byte[] printed = process.getInputStream().readAllBytes();
            process.waitFor();
            return printed;
        });
        Thread reader = new Thread(output, "credential-plug-in");
        reader.setDaemon(true);
        reader.start();
        try {
            byte[] printed = output.get(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS);
            if (process.exitValue() != 0) {
                throw new KubeconfigException(name + " failed with exit code " + process.exitValue());
            }
            return printed;
        } catch (TimeoutException | ExecutionException e) {
            throw new KubeconfigException(name + " gave no answer in " + TIME_LIMIT.toMinutes() + " minutes");
        } catch (InterruptedException e) {
            throw ApiException.interrupted();
        } finally {
            process.destroy();
        }
    }
}
