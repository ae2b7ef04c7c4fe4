package dev.bellows.cli.serve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CertificateDatesTest {
    private static final String METRIC = "bellows_certificate_expiry_timestamp_seconds ";

    @TempDir
    Path folder;

    private static Instant newYear(int year) {
        return Instant.parse(year + "-01-01T00:00:00Z");
    }

    private Certificates valid(int from, int to) throws IOException {
        return Certificates.make(folder, "server", false, newYear(from), newYear(to));
    }

    private static Instant reportedEnd(Served server) throws IOException {
        String line = server.get("/metrics")
                .lines()
                .filter(one -> one.startsWith(METRIC))
                .findFirst()
                .orElseThrow();
        return Instant.ofEpochSecond((long) Double.parseDouble(line.substring(METRIC.length())));
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource({"2000, 2001, expired at 2001-01-01T00:00:00Z", "2200, 2201, not valid before 2200-01-01T00:00:00Z"})
    void oneThatIsNotValidNowIsRefused(int from, int to, String words) throws IOException {
        Certificates files = valid(from, to);

        String message = assertThrows(IllegalArgumentException.class, () -> TlsKeyPair.read(files.cert(), files.key()))
                .getMessage();
        assertTrue(message.contains(words), message);
    }

    @Test
    void anExpiredRootInTheFileDoesNotCount() throws IOException {
        Certificates files = valid(2000, 2200);
        Certificates root = Certificates.make(folder, "root", false, newYear(2000), newYear(2001));
        Files.writeString(files.cert(), Files.readString(files.cert()) + Files.readString(root.cert()));

        assertEquals(newYear(2200), TlsKeyPair.read(files.cert(), files.key()).end());
    }

    @Test
    void anExpiredOneIsNotSwappedInAndTheMetricFollowsTheOneInUse() throws Exception {
        try (Served server = new Served(valid(2000, 2200))) {
            valid(2000, 2001);
            server.awaitSaying("expired at 2001");
            assertEquals(newYear(2200), reportedEnd(server));

            valid(2000, 2300);
            server.awaitSaying("reloaded: the certificate");
            assertEquals(newYear(2300), reportedEnd(server));
        }
    }
}
