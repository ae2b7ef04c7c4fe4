package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.serve.Certificates;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServeCommandTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            --shadow                                   | give --cert and --key
            --cert one.crt                             | give --cert and --key
            --plaintext --cert one.crt --key one.key   | give --cert and --key
            --cert one.crt --key two.key               | is not the key of the first certificate
            --cert one.key --key one.key               | cannot be read as PEM certificates
            --cert one.crt --key one.crt               | holds no unencrypted private key
            --cert none.crt --key one.key              | no such file
            --plaintext --listen :7000                 | expected HOST:PORT
            --plaintext --listen 127.0.0.1:70000       | expected HOST:PORT
            --plaintext --cluster-size -1              | must not be negative
            --plaintext --max-request-mib 4096         | from 1 to 2000
            --plaintext --expander grpc                | unknown expander
            --plaintext -                              | must name a file
            """)
    void refusesToStart(String line, String words, @TempDir Path folder) throws IOException {
        Certificates.make(folder, "one", false);
        Certificates.make(folder, "two", false);
        Stream<String> arguments = Stream.of(("serve " + line).split(" "))
                .map(word ->
                        word.matches(".*\\.(crt|key)") ? folder.resolve(word).toString() : word);
        Run run = Run.bellows(arguments.toArray(String[]::new));

        assertEquals(2, run.code(), run.err());
        assertTrue(run.err().contains(words), run.err());
    }

    @Test
    void aPortThatIsTakenIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            String address = "127.0.0.1:" + taken.getLocalPort();
            Run run = Run.bellows("serve", "--plaintext", "--listen", address);

            assertEquals(2, run.code());
            assertTrue(run.err().contains("cannot listen on " + address), run.err());
        }
    }

    @Test
    void stopsCleanlyOnSigterm() throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process server = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "serve",
                        "--plaintext",
                        "--listen",
                        "127.0.0.1:0")
                .start();
        try (BufferedReader said = server.errorReader(StandardCharsets.UTF_8)) {
            assertTrue(said.lines().anyMatch(line -> line.startsWith("listening on 127.0.0.1:")));
            // Unlike Process.destroy, this leaves the pipes open.
            server.toHandle().destroy();

            assertEquals(List.of("stopping"), said.lines().toList());
            assertEquals(0, server.waitFor());
        } finally {
            server.destroyForcibly();
        }
    }
}
