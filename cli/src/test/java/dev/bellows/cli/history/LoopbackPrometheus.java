package dev.bellows.cli.history;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bellows.cli.Run;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** A real Prometheus that holds made-up metrics, under a path prefix. */
public final class LoopbackPrometheus implements AutoCloseable {
    private static final int MAX_POLLS = 1200;

    private final Process process;
    private final String address;

    /** Skips the test where the programs are not installed. */
    public LoopbackPrometheus(Path folder, MadeUpMetrics metrics) throws IOException, InterruptedException {
        assumeTrue(isInstalled("prometheus") && isInstalled("promtool"), "Prometheus is not installed");
        Files.writeString(folder.resolve("metrics.txt"), metrics.text());
        Files.writeString(folder.resolve("prometheus.yml"), "scrape_configs: []\n");
        Path log = folder.resolve("prometheus.log");
        int loaded = start(
                        log, "promtool tsdb create-blocks-from openmetrics --max-block-duration=200h metrics.txt data")
                .waitFor();
        assertEquals(0, loaded, Files.readString(log));
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = "127.0.0.1:" + free.getLocalPort();
        }
        process = start(
                log,
                "prometheus --config.file=prometheus.yml --storage.tsdb.path=data --storage.tsdb.retention.time=100y"
                        + " --web.route-prefix=/metrics-store --web.listen-address=" + address);
        for (int polls = 0; !Files.readString(log).contains("Server is ready"); polls++) {
            if (polls == MAX_POLLS || !process.isAlive()) {
                close();
                throw new IOException("Prometheus did not start: " + Files.readString(log));
            }
            Thread.sleep(50);
        }
    }

    static boolean isInstalled(String program) {
        return Stream.of(Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    private static Process start(Path log, String command) throws IOException {
        return new ProcessBuilder(command.split(" "))
                .directory(log.resolveSibling("").toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    public String url() {
        return "http://" + address + "/metrics-store";
    }

    /** Runs {@code bellows history} over so many seconds from the metrics' start. */
    static Run history(String url, long seconds, String... options) {
        Stream<String> range = Stream.of(
                "history",
                "--prometheus",
                url,
                "--from=" + MadeUpMetrics.START,
                "--to=" + (MadeUpMetrics.START + seconds));
        return Run.bellows(Stream.concat(range, Stream.of(options)).toArray(String[]::new));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
