package dev.bellows.cli.command;

import dev.bellows.cli.io.ExitCode;
import dev.bellows.cli.io.StopSignal;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.io.UsageException;
import dev.bellows.cli.option.ClusterOptions;
import dev.bellows.cli.option.HelpOption;
import dev.bellows.cli.option.ListenAddress;
import dev.bellows.cli.option.Plugins;
import dev.bellows.cli.option.SettingOptions;
import dev.bellows.cli.serve.ClusterSource;
import dev.bellows.cli.serve.DecisionLog;
import dev.bellows.cli.serve.ExpanderServer;
import dev.bellows.cli.serve.MetricsServer;
import dev.bellows.cli.serve.ReloadedValue;
import dev.bellows.cli.serve.RequestHandler;
import dev.bellows.cli.serve.ServeMetrics;
import dev.bellows.cli.serve.TlsKeyPair;
import dev.bellows.cli.serve.WatchedCluster;
import dev.bellows.cli.view.text.PriceNote;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.loader.ServeInputs;
import dev.bellows.scenarios.serve.ExpanderService;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bellows serve}. */
@Command(
        name = "serve",
        sortOptions = false,
        customSynopsis = "bellows serve [OPTION]... [PATH]...",
        description = {
            "Be the gRPC expander of a real Cluster Autoscaler.",
            "It runs the expanders and prices of bellows plan, logs each decision as a line of JSON, and reads its"
                    + " files again when they change. When it cannot decide, it returns every option."
        },
        parameterListHeading = "%n",
        optionListHeading = "%nOptions:%n",
        footerHeading = "%nExamples:%n",
        footer = {
            "  bellows serve --cert tls.crt --key tls.key --shadow",
            "  bellows serve scenario.yaml --cert tls.crt --key tls.key \\",
            "    --listen 0.0.0.0:7000 --metrics 0.0.0.0:9090"
        })
public final class ServeCommand implements Callable<Integer> {
    private static final Duration POLL = Duration.ofMillis(500);
    private static final int MAX_REQUEST_MIB_LIMIT = 2000;

    private final Streams streams;

    @Mixin
    HelpOption help = new HelpOption();

    @Parameters(
            arity = "0..*",
            paramLabel = "PATH",
            description =
                    "A Scenario, and the priority expander's ConfigMap. With none, the expander is least-cost, by the built-in catalogues.")
    public List<Path> paths = new ArrayList<>();

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            converter = ListenAddress.class,
            order = 0,
            description = "The default is 127.0.0.1:7000.")
    public InetSocketAddress listen = new ListenAddress().convert("127.0.0.1:7000");

    @Option(names = "--cert", paramLabel = "FILE", order = 1, description = "The TLS certificate chain, in PEM.")
    @Nullable
    public Path cert;

    @Option(names = "--key", paramLabel = "FILE", order = 2, description = "Its private key, in PEM.")
    @Nullable
    public Path key;

    @Option(
            names = "--plaintext",
            order = 3,
            description = "Do without TLS, as behind a proxy; the autoscaler itself insists on it.")
    boolean plaintext;

    @Option(
            names = "--metrics",
            paramLabel = "HOST:PORT",
            converter = ListenAddress.class,
            order = 4,
            description = "Serve /metrics for Prometheus, and /-/healthy, over HTTP.")
    @Nullable
    public InetSocketAddress metricsAddress;

    @Option(
            names = "--watch-cluster",
            order = 5,
            description = "Follow the nodes, DaemonSets and pods through the API server, for the expanders.")
    boolean watchCluster;

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Option(
            names = "--cluster-size",
            paramLabel = "N",
            order = 5,
            description =
                    "The number of nodes, unless they are watched. The default is the scenario's; with neither, it is unknown.")
    @Nullable
    Integer clusterSize;

    @Option(names = "--shadow", order = 6, description = "Log each choice, but return every option.")
    public boolean shadow;

    @Option(
            names = "--max-request-mib",
            paramLabel = "N",
            order = 7,
            description = "Refuse larger requests. The default is 512.")
    int maxRequestMib = 512;

    @Mixin
    SettingOptions settings = new SettingOptions();

    public ServeCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        check();
        streams.neverWaitForReaders();
        try (URLClassLoader plugins = Plugins.open(settings.plugins, streams.environment())) {
            ReloadedValue<ExpanderService> service = new ReloadedValue<>(
                    "scenario",
                    () -> loadService(plugins),
                    one -> Stream.concat(paths.stream(), one.serving().files().stream())
                            .toList());
            serve(service, loadKeyPair());
        }
        return ExitCode.DONE;
    }

    private void check() {
        if (plaintext ? cert != null || key != null : cert == null || key == null) {
            throw new UsageException(
                    "give --cert and --key, as the autoscaler insists on TLS; or, without them, --plaintext");
        }
        if (maxRequestMib < 1 || maxRequestMib > MAX_REQUEST_MIB_LIMIT) {
            throw new UsageException(
                    "--max-request-mib must be from 1 to " + MAX_REQUEST_MIB_LIMIT + ", got " + maxRequestMib);
        }
        if (cluster.isAnyGiven() && !watchCluster) {
            throw new UsageException("--kubeconfig and --context need --watch-cluster");
        }
        if (clusterSize != null && clusterSize < 0) {
            throw new UsageException("--cluster-size must not be negative, got " + clusterSize);
        }
        if (paths.stream()
                .anyMatch(path -> path.toString().isEmpty() || path.toString().equals("-"))) {
            throw new UsageException(
                    "serve reads its files again when they change, so each PATH must name a file or a folder");
        }
    }

    private ExpanderService loadService(ClassLoader plugins) {
        Scenario.Loader loader = Scenario.loader();
        paths.forEach(loader::path);
        ExpanderService service = settings.applyTo(loader, plugins).adviser();
        ServeInputs serving = service.serving();
        streams.warn(serving.warnings(), true);
        OptionalInt size = clusterSize != null ? OptionalInt.of(clusterSize) : serving.clusterSize();
        String prices = serving.namesPrices()
                ? PriceNote.words(serving.prices().basis()).orElse("the scenario's own")
                : "the scenario's own, else the built-in catalogues, by each template's region";
        streams.say(
                "serving",
                "expander " + String.join(",", serving.chain()) + (shadow ? ", in shadow" : "") + "; cluster size "
                        + (watchCluster ? "watched" : size.isPresent() ? size.getAsInt() : "unknown") + "; prices: "
                        + prices);
        return service;
    }

    private Optional<ReloadedValue<TlsKeyPair>> loadKeyPair() {
        if (cert == null || key == null) {
            return Optional.empty();
        }
        List<Path> files = List.of(cert, key);
        try {
            return Optional.of(new ReloadedValue<>(
                    "certificate", () -> TlsKeyPair.read(files.get(0), files.get(1)), unused -> files));
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()), e);
        }
    }

    @SuppressWarnings("try") // lastLines is there only to be closed in its turn.
    private void serve(ReloadedValue<ExpanderService> service, Optional<ReloadedValue<TlsKeyPair>> keyPair) {
        ServeMetrics metrics = new ServeMetrics();
        keyPair.ifPresent(metrics::followCertificate);
        metrics.countDroppedLines(streams);
        DecisionLog log = new DecisionLog(streams.out(), shadow);
        // Closed last, so that a signal ends the process only once the servers have stopped and the log is written.
        try (StopSignal stop = new StopSignal();
                Closeable lastLines = streams::drain;
                ClusterSource source = clusterSource(metrics);
                ExpanderServer server = new ExpanderServer(
                        listen,
                        keyPair.map(ReloadedValue::get),
                        maxRequestMib << 20,
                        new RequestHandler(service, source, shadow),
                        log,
                        metrics)) {
            Optional<Closeable> endpoint = serveMetrics(metrics);
            streams.err()
                    .println("listening on " + ListenAddress.words(listen, server.port())
                            + (plaintext ? " in plaintext" : ""));
            while (!stop.await(POLL)) {
                service.poll(metrics, streams::say);
                source.poll(streams::say);
                keyPair.ifPresent(watched -> {
                    watched.poll(metrics, streams::say);
                    server.present(watched.get());
                });
            }
            streams.err().println("stopping");
            if (endpoint.isPresent()) {
                endpoint.get().close();
            }
        } catch (IOException e) {
            throw cannotListen(listen, e);
        }
    }

    private ClusterSource clusterSource(ServeMetrics metrics) {
        OptionalInt size = clusterSize == null ? OptionalInt.empty() : OptionalInt.of(clusterSize);
        return watchCluster ? WatchedCluster.start(cluster.find(streams), size, metrics) : ClusterSource.ofSize(size);
    }

    private Optional<Closeable> serveMetrics(ServeMetrics metrics) {
        InetSocketAddress address = metricsAddress;
        if (address == null) {
            return Optional.empty();
        }
        try {
            MetricsServer endpoint = metrics.serve(address);
            streams.err().println("metrics on " + ListenAddress.words(address, endpoint.port()));
            return Optional.of(endpoint);
        } catch (IOException e) {
            throw cannotListen(address, e);
        }
    }

    private static UsageException cannotListen(InetSocketAddress address, IOException e) {
        Throwable cause = e.getCause() != null ? e.getCause() : e;
        return new UsageException(
                "cannot listen on " + ListenAddress.words(address, address.getPort()) + ": " + cause.getMessage(), e);
    }
}
