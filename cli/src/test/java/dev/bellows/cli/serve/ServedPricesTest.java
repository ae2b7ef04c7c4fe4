package dev.bellows.cli.serve;

import static dev.bellows.cli.serve.RequestFixtures.node;
import static dev.bellows.cli.serve.RequestFixtures.pod;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.bellows.cli.serve.wire.Wire;
import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModelProvider;
import dev.bellows.pricing.PricingSettings;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The server's answers where a price is missing, hidden by an empty group's template, or changed. */
public class ServedPricesTest {
    private static final String TYPE = "node.kubernetes.io/instance-type=";
    private static final List<ByteString> PODS = Collections.nCopies(3, pod("1", "2Gi"));
    private static final ByteString INTEL = node("4", "16Gi", TYPE + "m6i.xlarge");
    private static final ByteString AMD = node("4", "16Gi", TYPE + "m6a.xlarge");

    @TempDir
    Path folder;

    /** Prices every node at what its file says. */
    public static final class FlatRate implements PricingModelProvider {
        @Override
        public String name() {
            return "flat-rate";
        }

        @Override
        public PricingModel create(PricingSettings settings) {
            Path file = settings.folder().resolve(settings.options().getOrDefault("file", ""));
            double rate;
            try {
                rate = Double.parseDouble(Files.readString(file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new PricingModel() {
                @Override
                public OptionalDouble nodePrice(NodeSpec node) {
                    return OptionalDouble.of(rate);
                }

                @Override
                public OptionalDouble podPrice(Resources requests) {
                    return OptionalDouble.of(0.01);
                }

                @Override
                public List<Path> files() {
                    return List.of(file);
                }
            };
        }
    }

    private String scenario(String spec) throws IOException {
        return Files.writeString(
                        folder.resolve("scenario.yaml"),
                        "{apiVersion: bellows.dev/v1, kind: Scenario, spec: {" + spec + "}}")
                .toString();
    }

    private static byte[] offering(ByteString... templates) {
        RequestFixtures request = new RequestFixtures();
        for (int at = 0; at < templates.length; at++) {
            request.option(Character.toString('a' + at), 1, templates[at], PODS);
        }
        return request.bytes();
    }

    private static ByteString real(ByteString template) throws IOException {
        return Wire.Node.parseFrom(template).toBuilder()
                .setSpec(Wire.NodeSpec.newBuilder().setProviderId("cloud:///1"))
                .build()
                .toByteString();
    }

    private static double firstPrice(JsonNode line) {
        return line.requiredAt("/options/0/hourlyCost").asDouble();
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            least-cost           | b c
            cheapest             | b c
            price                | b c
            cheapest,least-waste | b c
            most-pods,price      | b c
            least-waste,cheapest | b
            """)
    void anOptionWithoutAPriceStaysUnlessItLostForAnotherReason(String chain, String expected) throws Exception {
        try (Served server = new Served(null, "--expander", chain);
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            assertEquals(
                    expected,
                    String.join(" ", client.ask(offering(INTEL, AMD, node("8", "32Gi", TYPE + "m99.2xlarge")))));
            assertEquals("[\"c\"]", server.logged(1).required("unpriced").toString());

            client.ask(offering(node("4", "16Gi")));
            String metrics = server.get("/metrics");
            assertTrue(metrics.contains("bellows_unpriced_options_total{node_group=\"c\"} 1"), metrics);
            assertTrue(metrics.contains("bellows_unpriced_options_total{node_group=\"a\"} 1"), metrics);
        }
    }

    @ParameterizedTest(name = "{0} {1}, later {2}")
    @CsvSource(delimiter = '|', textBlock = """
            Standard_D4s_v5 | kubernetes.azure.com/scalesetpriority=spot | Standard_D4s_v5
            m6i.xlarge      | node.kubernetes.io/lifecycle=spot          | m6i.xlarge
            m6a.xlarge      | eks.amazonaws.com/capacityType=SPOT        | m6i.xlarge
            Standard_D4s_v5 | kubernetes.io/os=windows                   | Standard_D4s_v5
            """)
    void anEmptyGroupIsPricedAsItsLastRealNodeEvenIfThatWasNotOnOffer(String type, String label, String later)
            throws Exception {
        ByteString empty = node("4", "16Gi", TYPE + later, "kubernetes.io/os=linux");
        byte[] notOffered =
                Wire.BestOptionsRequest.parseFrom(offering(real(node("4", "16Gi", TYPE + type, label)), AMD))
                        .toBuilder()
                        .removeOptions(0)
                        .build()
                        .toByteArray();
        try (Served server = new Served(null);
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            int asked = 0;
            for (byte[] request : List.of(
                    offering(empty),
                    notOffered,
                    offering(empty),
                    offering(real(node("4", "16Gi", TYPE + later, label))),
                    offering(real(empty)),
                    offering(empty))) {
                client.ask(request);
                server.logged(++asked);
            }

            assertTrue(server.logged(1).toString().contains("served-node-unseen"));
            assertFalse(server.logged(3).toString().contains("served-node-unseen"));
            assertEquals(
                    server.logged(4).at("/options/0/hourlyCost"),
                    server.logged(3).at("/options/0/hourlyCost"));
            assertFalse(server.logged(1)
                    .at("/options/0/hourlyCost")
                    .equals(server.logged(3).at("/options/0/hourlyCost")));
            assertEquals(firstPrice(server.logged(1)), firstPrice(server.logged(6)));
            assertFalse(server.logged(6).toString().contains("served-node-"));
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            boot-disk-size=720 boot-disk-type=pd-ssd                               | 0.17
            boot-disk-size=720 boot-disk-type=pd-standard local-ssd-count=2        | 0.04
            boot-disk-size=720 local-ssd-count=48 ephemeral-storage-local-ssd=true | 2.1
            boot-disk-size=0                                                       | 0.0138889
            boot-disk-size=many                                                    | 0.0138889
            """)
    void theGceModelReadsATemplatesDisks(String annotations, double disks) throws Exception {
        ByteString plain = node("4", "16Gi", TYPE + "e2-standard-4");
        Wire.Node.Builder annotated = Wire.Node.parseFrom(plain).toBuilder();
        for (String pair : annotations.split(" ", -1)) {
            String[] parts = pair.split("=", -1);
            annotated
                    .getMetadataBuilder()
                    .addAnnotationsBuilder()
                    .setKey("cluster-autoscaler/gce/" + parts[0])
                    .setValue(parts[1]);
        }
        try (Served server = new Served(null, scenario("pricing: {cloud: gce}"));
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            client.ask(offering(annotated.build().toByteString(), plain));

            double machine =
                    server.logged(1).requiredAt("/options/1/hourlyCost").asDouble() - 100 * 0.1 / 720;
            assertEquals(machine + disks, firstPrice(server.logged(1)), 1e-5);
        }
    }

    @Test
    void aGceTemplateCountsCardsWhereARealNodeCountsShares() throws Exception {
        try (Served server = new Served(null);
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            client.ask(offering(sharing(2), real(sharing(8)), real(sharing(4))));

            JsonNode line = server.logged(1);
            assertEquals(line.requiredAt("/options/1/hourlyCost").asDouble(), firstPrice(line));
            assertTrue(line.requiredAt("/options/2/hourlyCost").asDouble() < firstPrice(line));
        }
    }

    private static ByteString sharing(int gpus) throws IOException {
        Wire.Node.Builder node = Wire.Node.parseFrom(node(
                        "4",
                        "15Gi",
                        TYPE + "n1-standard-4",
                        "cloud.google.com/gke-accelerator=nvidia-tesla-t4",
                        "cloud.google.com/gke-max-shared-clients-per-gpu=4"))
                .toBuilder();
        node.getStatusBuilder()
                .addCapacityBuilder()
                .setResource(Resources.NVIDIA_GPU)
                .getQuantityBuilder()
                .setText(Integer.toString(gpus));
        return node.build().toByteString();
    }

    @Test
    void inShadowTheLogSaysWhatLeastWasteWouldChoose() throws Exception {
        try (Served server = new Served(null, "--shadow", "--expander", "cheapest");
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            client.ask(offering(AMD, node("4", "8Gi", TYPE + "c5n.xlarge")));
            assertEquals("[\"a\"]", server.logged(1).required("chosen").toString());
            assertEquals("[\"b\"]", server.logged(1).required("leastWaste").toString());

            client.ask(offering(node("4", "8Gi"), node("8", "8Gi")));
            assertEquals("undecided", server.logged(2).required("outcome").asString());
            assertEquals("[\"a\"]", server.logged(2).required("leastWaste").toString());
        }
    }

    @Test
    void aChangedLayerIsReadAgain() throws Exception {
        String rows = "instanceType,onDemandHourly\nm6i.xlarge,";
        Path layer = Files.writeString(folder.resolve("deal.csv"), rows + "0.3\n");
        try (Served server = new Served(null, scenario("pricing: {catalog: [aws, deal.csv]}"));
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            assertEquals(List.of("b"), client.ask(offering(INTEL, AMD)));

            Files.writeString(layer, rows + "0.125\n");
            server.awaitSaying("reloaded: the scenario");
            assertEquals(List.of("a"), client.ask(offering(INTEL, AMD)));
        }
    }

    @Test
    void aFileThatAPlugInNamesIsReadAgain() throws Exception {
        Path jar = folder.resolve("flat.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("META-INF/services/" + PricingModelProvider.class.getName()));
            out.write(FlatRate.class.getName().getBytes(StandardCharsets.UTF_8));
        }
        Path rate = Files.writeString(folder.resolve("rate.txt"), "0.5");
        try (Served server = new Served(
                        null,
                        scenario("pricing: {cloud: flat-rate, options: {file: rate.txt}}"),
                        "--plugin",
                        jar.toString());
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            client.ask(offering(INTEL));
            assertEquals(0.5, firstPrice(server.logged(1)));

            Files.writeString(rate, "0.25");
            server.awaitSaying("reloaded: the scenario");
            client.ask(offering(INTEL));
            assertEquals(0.25, firstPrice(server.logged(2)));
        }
    }
}
