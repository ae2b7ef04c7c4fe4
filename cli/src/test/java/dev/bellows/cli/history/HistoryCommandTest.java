package dev.bellows.cli.history;

import static dev.bellows.cli.history.LoopbackPrometheus.history;
import static dev.bellows.cli.history.StandInPrometheus.answer;
import static dev.bellows.cli.history.StandInPrometheus.asksForDeployments;
import static dev.bellows.cli.history.StandInPrometheus.parameter;
import static dev.bellows.cli.history.StandInPrometheus.steady;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.bellows.cli.Run;
import dev.bellows.cli.serve.Certificates;
import dev.bellows.scenarios.remote.tls.PemCertificates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code bellows history} sends, and what it does when the server misbehaves. */
class HistoryCommandTest {
    private static final int DAY = 86_400;

    @TempDir
    Path folder;

    private static void assertSteady(Run run) {
        assertEquals(0, run.code(), run.err());
        assertEquals(
                List.of("0:3"),
                run.json().findValuesAsString("replicas").stream().distinct().toList());
    }

    private String tokenFile() throws IOException {
        return Files.writeString(folder.resolve("token"), "\uFEFFs3cret\r\n").toString();
    }

    @ParameterizedTest
    @CsvSource({"429, 5", "503, 3"})
    void itAsksAgainWhenTheServerIsBusy(int status, int times) throws IOException {
        AtomicInteger left = new AtomicInteger(times);
        try (StandInPrometheus server = new StandInPrometheus(exchange -> {
            exchange.getResponseHeaders().add("Retry-After", "0");
            answer(exchange, left.getAndDecrement() > 0 ? status : 200, steady(exchange, "web"));
        })) {
            assertSteady(history(server.url(), 600));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "422, query processing would load too many samples into memory",
        "503, query timed out in expression evaluation",
        "504, ''"
    })
    void aPartThatIsTooLargeIsAskedForInSmallerOnes(int status, String error) throws IOException {
        try (StandInPrometheus server = new StandInPrometheus(exchange -> {
            if (asksForDeployments(exchange) && parameter(exchange, "end") - parameter(exchange, "start") > 3600) {
                answer(exchange, status, "{\"status\":\"error\",\"error\":\"" + error + "\"}");
            } else {
                answer(exchange, 200, steady(exchange, "web"));
            }
        })) {
            Run run = history(server.url(), DAY);

            assertSteady(run);
            assertEquals(0, run.json().path("gaps").size());
        }
    }

    @ParameterizedTest
    @CsvSource({"0", "43200"})
    void whatAPartialAnswerLacksIsNotScaledToZeroAndTheFileSaysSo(int partStart) throws IOException {
        try (StandInPrometheus server = new StandInPrometheus(exchange -> answer(
                exchange,
                200,
                asksForDeployments(exchange) && parameter(exchange, "start") == MadeUpMetrics.START + partStart
                        ? steady(exchange, "web").replaceFirst("}$", ",\"warnings\":[\"store down for s3cret\"]}")
                        : steady(exchange, "web", "api")))) {
            Run run = history(server.url(), DAY - 60, "--token-file", tokenFile());

            assertSteady(run);
            assertTrue(run.out().contains("store down for [hidden]"), run.out());
            assertFalse(run.err().contains("s3cret"), run.err());
        }
    }

    @Test
    void itOnlyGetsUnderThePrefixWithTheTokenAndTheTenant() throws IOException {
        try (StandInPrometheus server =
                new StandInPrometheus(exchange -> answer(exchange, 200, steady(exchange, "web")))) {
            assertSteady(history(server.url() + "/prometheus/", 600, "--token-file", tokenFile(), "--tenant=team-a"));

            for (String request : server.requests) {
                assertTrue(request.startsWith("GET /prometheus/api/v1/"), request);
                assertTrue(request.contains("[Bearer s3cret]") && request.contains("X-scope-orgid=[team-a]"), request);
            }
        }
    }

    @Test
    void aServerThatDemandsAClientCertificateIsGivenIt() throws IOException, GeneralSecurityException {
        Certificates own = Certificates.make(folder, "server", false);
        Certificates user = Certificates.make(folder, "user", true);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(
                PemCertificates.keyManagers(Files.readString(own.cert()), "key", Files.readString(own.key())),
                PemCertificates.trustManagers(Files.readString(user.cert())),
                null);
        HttpsServer https = HttpsServer.create();
        https.setHttpsConfigurator(new HttpsConfigurator(tls) {
            @Override
            public void configure(HttpsParameters parameters) {
                SSLParameters demanding = tls.getDefaultSSLParameters();
                demanding.setNeedClientAuth(true);
                parameters.setSSLParameters(demanding);
            }
        });
        Path both = Files.writeString(
                folder.resolve("both.pem"), Files.readString(user.key()) + Files.readString(user.cert()));
        String authority = "--ca-file=" + own.cert();
        try (StandInPrometheus server =
                new StandInPrometheus(https, exchange -> answer(exchange, 200, steady(exchange, "web")))) {
            assertEquals(3, history(server.url(), 600, authority).code());
            assertTrue(history(server.url(), 600, authority, "--cert-file=" + user.cert())
                    .err()
                    .contains("give --key-file"));
            assertEquals(List.of(), server.requests);

            assertSteady(
                    history(server.url(), 600, authority, "--cert-file=" + user.cert(), "--key-file=" + user.key()));
            assertSteady(history(server.url(), 600, authority, "--cert-file=" + both));
        }
    }

    @Test
    void aServerThatStallsInsideAnAnswerIsGivenUpOn() throws IOException {
        CompletableFuture<Void> released = new CompletableFuture<>();
        try (StandInPrometheus server = new StandInPrometheus(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write('{');
            exchange.getResponseBody().flush();
            released.join();
        })) {
            Run run = history(server.url(), 600, "--request-timeout=1s");
            released.complete(null);

            assertEquals(3, run.code(), run.err());
            assertTrue(run.err().contains("did not answer in 1s"), run.err());
        }
    }

    @Test
    void aRedirectToAnotherServerIsNotFollowed() throws IOException {
        try (StandInPrometheus other =
                        new StandInPrometheus(exchange -> answer(exchange, 200, steady(exchange, "web")));
                StandInPrometheus server = new StandInPrometheus(exchange -> {
                    exchange.getResponseHeaders().add("Location", other.url() + "/?token=s3cret");
                    answer(exchange, 302, "moved");
                })) {
            Run run = history(server.url(), 600, "--token-file", tokenFile());

            assertEquals(3, run.code(), run.err());
            assertEquals(List.of(), other.requests);
            assertFalse(run.err().contains("s3cret"), run.err());
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "401 | wrong password s3cret | check --token-file",
                "404 | <html> | check the path",
                "200 | <html> | not that of Prometheus",
                "200 | {\"status\":\"success\",\"data\":[\"a | cut short",
                "200 | {} | no data"
            })
    void aFailureKeepsTheOldFileAndShowsNoPassword(int status, String body, String message) throws IOException {
        Path out = Files.writeString(folder.resolve("history.json"), "old");
        try (StandInPrometheus server = new StandInPrometheus(exchange -> answer(exchange, status, body))) {
            Run run = history(server.url().replace("://", "://me:s3cret@"), 600, "--out", out.toString());

            assertEquals(3, run.code(), run.err());
            assertTrue(run.err().contains(message) && !run.err().contains("s3cret"), run.err());
            assertEquals("old", Files.readString(out));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--since=1h | give either --since",
                "--step=0s | --step must be",
                "--step=1h | from one step",
                "--match=a=\"b\"} or up{ | --match takes",
                "--token-file=nowhere | does not exist",
                "--key-file=key.pem | needs --cert-file",
                "--tenant-header=X-Tenant | needs --tenant",
                "--step=1m | has no series of kube-state-metrics"
            })
    void optionsThatNameNoHistoryAreRefused(String option, String message) throws IOException {
        try (StandInPrometheus server = new StandInPrometheus(exchange -> answer(exchange, 200, steady(exchange)))) {
            Run run = history(server.url(), 600, option);

            assertEquals(2, run.code(), run.err());
            assertTrue(run.err().contains(message), run.err());
        }
    }
}
