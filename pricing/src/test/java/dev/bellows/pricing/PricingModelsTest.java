package dev.bellows.pricing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PricingModelsTest {
    private static final PodRates RATES = new PodRates(0.03, 0.004, 0.7);
    private static final NodeSpec NODE =
            NodeSpec.builder(Resources.of("4", "16Gi")).build();

    @TempDir
    Path folder;

    /** Prices a node at the option {@code core} per core, and any pod at 9. */
    public static class PerCore implements PricingModelProvider {
        @Override
        public String name() {
            return "per-core";
        }

        @Override
        public PricingModel create(PricingSettings settings) {
            double core = Double.parseDouble(settings.options().getOrDefault("core", "0.5"));
            return new PricingModel() {
                @Override
                public OptionalDouble nodePrice(NodeSpec node) {
                    return OptionalDouble.of(core * node.capacity().cpuMillis() / 1000);
                }

                @Override
                public OptionalDouble podPrice(Resources requests) {
                    return OptionalDouble.of(9);
                }
            };
        }
    }

    /** Takes a built-in model's name. */
    public static final class Impostor extends PerCore {
        @Override
        public String name() {
            return "rates";
        }
    }

    @ParameterizedTest(name = "{0} cpu, {1}, {3} of {2} cost {4}")
    @CsvSource({
        "1,    0,     nvidia.com/gpu, 0, 0.03",
        "0,    1Gi,   nvidia.com/gpu, 0, 0.004",
        "250m, 512Mi, nvidia.com/gpu, 0, 0.0095",
        "2,    8Gi,   nvidia.com/gpu, 2, 1.492",
        "0,    0,     amd.com/gpu,    1, 0.7",
        "0,    0,     example.com/fpga, 3, 0",
    })
    void pricesAPodAtTheRates(String cpu, String memory, String device, int devices, double price) {
        Resources requests = Resources.of(cpu, memory).with(device, devices);
        assertEquals(price, PricingModels.rates(RATES).podPrice(requests).orElseThrow(), 1e-12);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.01, Double.NaN, Double.POSITIVE_INFINITY})
    void refusesWhatIsNoRate(double rate) {
        var error = assertThrows(IllegalArgumentException.class, () -> new PodRates(0, rate, 0));
        assertEquals("the memory rate must be a number from 0, got " + rate, error.getMessage());
    }

    @Test
    void ratesPricesPodsOnlyAndOnlyWithRates() {
        ClassLoader loader = getClass().getClassLoader();
        PricingModel bare = PricingModels.named("rates", PricingSettings.defaults(), loader);
        PricingModel rated =
                PricingModels.named("rates", PricingSettings.defaults().withPodRates(RATES), loader);
        assertEquals(OptionalDouble.empty(), bare.podPrice(Resources.of("1", "0")));
        assertEquals(OptionalDouble.of(0.03), rated.podPrice(Resources.of("1", "0")));
        assertEquals(OptionalDouble.empty(), rated.nodePrice(NODE));
    }

    @Test
    void whatTheScenarioStatesWinsOverTheModel() throws IOException {
        NodeGroup stated = NodeGroup.builder("stated", NODE).hourlyPrice(0.1).build();
        Cluster cluster = Cluster.builder()
                .nodeGroups(List.of(stated, NodeGroup.builder("open", NODE).build()))
                .nodes(List.of(stated.ownNode(0), Node.builder("stray", NODE).build()))
                .build();
        PricingModel model = perCore(PricingSettings.defaults().withPodRates(RATES));

        Cluster priced = PricingModels.priced(cluster, model);

        assertEquals(
                List.of(OptionalDouble.of(0.1), OptionalDouble.of(2)),
                priced.nodeGroups().stream().map(NodeGroup::hourlyPrice).toList());
        assertEquals(
                List.of(OptionalDouble.empty(), OptionalDouble.of(2)),
                priced.nodes().stream().map(Node::hourlyPrice).toList());
        assertEquals(OptionalDouble.of(0.03), model.podPrice(Resources.of("1", "0")));
        assertEquals(OptionalDouble.of(9), perCore(PricingSettings.defaults()).podPrice(Resources.NONE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "NaN", "Infinity"})
    void namesTheModelThatGivesNoPrice(String core) throws IOException {
        PricingModel model = perCore(PricingSettings.defaults().withOptions(Map.of("core", core)));
        var error = assertThrows(PricingException.class, () -> model.nodePrice(NODE));
        assertTrue(error.getMessage().startsWith("the pricing model \"per-core\" priced a node of {cpu: 4"));
    }

    @Test
    void answersAnUnknownNameWithTheKnownOnesInOrder() throws IOException {
        try (URLClassLoader loader = offering(PerCore.class.getName())) {
            assertEquals(List.of("aws", "azure", "gce", "gcp", "per-core", "rates"), PricingModels.available(loader));
            var error = assertThrows(
                    PricingException.class, () -> PricingModels.named("nimbus", PricingSettings.defaults(), loader));
            assertEquals(
                    "unknown pricing model \"nimbus\"; the known ones are aws, azure, gce, gcp, per-core, rates",
                    error.getMessage());
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "dev.bellows.pricing.PricingModelsTest$Impostor | two pricing models are named \"rates\": ",
                "org.example.Absent | a plug-in's pricing model cannot be loaded: ",
                "dev.bellows.pricing.PodRates | a plug-in's pricing model cannot be loaded: ",
            })
    void refusesABrokenPlugIn(String provider, String message) throws IOException {
        try (URLClassLoader loader = offering(provider)) {
            String said = assertThrows(PricingException.class, () -> PricingModels.available(loader))
                    .getMessage();
            assertTrue(said.startsWith(message) && said.contains(provider), said);
        }
    }

    private PricingModel perCore(PricingSettings settings) throws IOException {
        try (URLClassLoader loader = offering(PerCore.class.getName())) {
            return PricingModels.named("per-core", settings, loader);
        }
    }

    private URLClassLoader offering(String provider) throws IOException {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(PricingModelProvider.class.getName()), provider);
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    }
}
