package dev.bellows.cli.serve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServedSizeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --expander=price                   | true
            --expander=least-nodes,price       | true
            --expander=price --cluster-size=30 | false
            --expander=price --cluster-size=0  | false
            --expander=least-waste             | false
            """)
    void everyDecisionSaysWhenPriceHasNoSize(String options, boolean warns) throws Exception {
        byte[] request = new RequestFixtures()
                .option(
                        "a",
                        1,
                        RequestFixtures.node("2", "8Gi", "node.kubernetes.io/instance-type=m5.large"),
                        List.of(RequestFixtures.pod("1", "1Gi")))
                .bytes();
        try (Served server = new Served(null, options.split(" "));
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            for (int decision = 1; decision <= 2; decision++) {
                client.ask(request);
                assertEquals(
                        warns,
                        server.logged(decision).required("warnings").toString().contains("the cluster's size"));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--context=a, need --watch-cluster",
        "--kubeconfig=a, need --watch-cluster",
        "--watch-cluster, no cluster is configured"
    })
    void refusesToStartWithHalfAWatch(String option, String reason) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String[] line = {"serve", "--plaintext", "--listen=127.0.0.1:0", option};
        assertEquals(2, Main.run(line, InputStream.nullInputStream(), OutputStream.nullOutputStream(), err));
        assertTrue(err.toString(StandardCharsets.UTF_8).contains(reason), err::toString);
    }
}
