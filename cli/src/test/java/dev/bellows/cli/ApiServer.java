package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real kube-apiserver and its etcd, on loopback and in one folder. No controller, scheduler or kubelet runs. */
public final class ApiServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int PATIENCE_SECONDS = 180;

    private final Path folder;
    private final Deque<Process> processes = new ConcurrentLinkedDeque<>();
    private final Thread stopOnExit = new Thread(this::stop);
    private int port;

    public ApiServer(Path folder) {
        this.folder = folder;
        Runtime.getRuntime().addShutdownHook(stopOnExit);
    }

    public static boolean isInstalled() {
        return Stream.of("etcd", "kube-apiserver", "kubectl")
                .allMatch(name -> program(name).isPresent());
    }

    /** Returns once the server is ready. */
    public void start() throws IOException, InterruptedException, GeneralSecurityException {
        String clients;
        String peers;
        try (ServerSocket first = freePort();
                ServerSocket second = freePort();
                ServerSocket third = freePort()) {
            port = first.getLocalPort();
            clients = "http://" + HOST + ":" + second.getLocalPort();
            peers = "http://" + HOST + ":" + third.getLocalPort();
        }
        writeCredentials();
        Process etcd = launch(
                "etcd",
                List.of(
                        "--name=test",
                        "--data-dir=etcd-data",
                        "--listen-client-urls=" + clients,
                        "--advertise-client-urls=" + clients,
                        "--listen-peer-urls=" + peers,
                        "--initial-advertise-peer-urls=" + peers,
                        "--initial-cluster=test=" + peers));
        Process server = launch(
                "kube-apiserver",
                List.of(
                        "--etcd-servers=" + clients,
                        "--bind-address=" + HOST,
                        "--secure-port=" + port,
                        // The server advertises a loopback address only if it need not publish it as an endpoint.
                        "--advertise-address=" + HOST,
                        "--endpoint-reconciler-type=none",
                        "--service-cluster-ip-range=10.0.0.0/24",
                        "--cert-dir=certificates",
                        "--token-auth-file=tokens.csv",
                        "--authorization-mode=RBAC",
                        "--service-account-issuer=https://" + HOST,
                        "--service-account-key-file=accounts.key",
                        "--service-account-signing-key-file=accounts.key"));
        for (int waited = 0; !tryKubectl("get", "--raw=/readyz"); waited++) {
            assertTrue(etcd.isAlive(), log("etcd"));
            assertTrue(server.isAlive() && waited < PATIENCE_SECONDS, log("kube-apiserver"));
            TimeUnit.SECONDS.sleep(1);
        }
    }

    /** What the command printed. It must succeed. */
    public String kubectl(String... arguments) throws IOException, InterruptedException {
        assertTrue(tryKubectl(arguments), log("kubectl"));
        return Files.readString(folder.resolve("kubectl.out"));
    }

    /** That of an administrator. */
    public Path kubeconfig() {
        return folder.resolve("kubeconfig");
    }

    /** That of a new service account in the namespace {@code default}, which has no rights until it is given some. */
    public Path kubeconfigOf(String account) throws IOException, InterruptedException {
        kubectl("create", "serviceaccount", account);
        return writeKubeconfig(
                "kubeconfig-" + account, kubectl("create", "token", account).strip());
    }

    public int port() {
        return port;
    }

    public Path certificateAuthority() {
        return folder.resolve("certificates/apiserver.crt");
    }

    /** Creates or changes the objects of this YAML. */
    public void apply(String manifests) throws IOException, InterruptedException {
        kubectl("apply", "--filename=" + Files.writeString(folder.resolve("applied.yaml"), manifests));
    }

    @Override
    public void close() {
        stop();
        Runtime.getRuntime().removeShutdownHook(stopOnExit);
    }

    /** The data is thrown away, so there is nothing to shut down in good order. */
    public void stop() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    private boolean tryKubectl(String... arguments) throws IOException, InterruptedException {
        List<String> all = new ArrayList<>(List.of("--kubeconfig=kubeconfig", "--cache-dir=cache"));
        all.addAll(List.of(arguments));
        Process kubectl = launch("kubectl", all);
        assertTrue(kubectl.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS), () -> "no answer to kubectl " + all);
        return kubectl.exitValue() == 0;
    }

    private Process launch(String name, List<String> arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(program(name).orElseThrow().toString()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve(name + ".out").toFile())
                .redirectError(folder.resolve(name + ".log").toFile());
        // Nothing of the user's own cluster, proxy or preferences may reach these programs.
        builder.environment().clear();
        builder.environment().put("HOME", folder.toString());
        Process process = builder.start();
        processes.push(process);
        return process;
    }

    private void writeCredentials() throws IOException, GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        String key = Base64.getMimeEncoder()
                .encodeToString(generator.generateKeyPair().getPrivate().getEncoded());
        Files.writeString(
                folder.resolve("accounts.key"),
                "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n".formatted("PRIVATE KEY", key));
        String token = UUID.randomUUID().toString();
        Files.writeString(folder.resolve("tokens.csv"), token + ",test,test,system:masters\n");
        writeKubeconfig("kubeconfig", token);
    }

    private Path writeKubeconfig(String name, String token) throws IOException {
        return Files.writeString(folder.resolve(name), """
                apiVersion: v1
                kind: Config
                current-context: test
                contexts: [{name: test, context: {cluster: test, user: test}}]
                clusters: [{name: test, cluster: {server: 'https://%s:%s', certificate-authority: certificates/apiserver.crt}}]
                users: [{name: test, user: {token: '%s'}}]
                """.formatted(HOST, port, token));
    }

    private String log(String name) throws IOException {
        return name + " said:\n" + Files.readString(folder.resolve(name + ".log"));
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getByName(HOST));
    }

    private static Optional<Path> program(String name) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(directory -> Path.of(directory, name).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst();
    }
}
