package dev.bellows.scenarios;

import static dev.bellows.scenarios.Examples.HEAD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.pricing.PriceSource;
import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModelProvider;
import dev.bellows.pricing.PricingSettings;
import dev.bellows.scenarios.serve.ClusterKnowledge;
import dev.bellows.scenarios.serve.ExpanderService;
import dev.bellows.scenarios.serve.OfferedOption;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.plan.Plan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Catalogues over each other, a plug-in's model over them, and discounts. */
public class LayeredPricesTest {
    @TempDir
    Path folder;

    /** Spot nodes cost the share of the on-demand price that a file gives. */
    public static final class SpotShare implements PricingModelProvider {
        @Override
        public String name() {
            return "spot-share";
        }

        @Override
        public PricingModel create(PricingSettings settings) {
            Path file = settings.folder()
                    .resolve(Objects.requireNonNull(settings.options().get("file")));
            double share;
            try {
                share = Double.parseDouble(Files.readString(file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new PricingModel() {
                @Override
                public OptionalDouble nodePrice(NodeSpec node) {
                    OptionalDouble listed = settings.catalog()
                            .orElseThrow()
                            .nodePrice(node.toBuilder().spot(false).build());
                    return node.spot() ? OptionalDouble.of(share * listed.orElseThrow()) : OptionalDouble.empty();
                }

                @Override
                public OptionalDouble podPrice(Resources requests) {
                    return OptionalDouble.empty();
                }

                @Override
                public List<Path> files() {
                    return List.of(file);
                }
            };
        }
    }

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(folder.resolve("spot.csv"), "instanceType,spotHourly\nm6i.xlarge,0.05\n");
        Files.writeString(
                folder.resolve("deal.csv"), "instanceType,region,onDemandHourly\nm6i.xlarge,eu-west-1,0.15\n");
        Files.writeString(folder.resolve("euro.csv"), "instanceType,spotHourly,currency\nm6i.xlarge,0.05,EUR\n");
        Files.writeString(folder.resolve("share.txt"), "0.5");
        Path services = Files.createDirectories(folder.resolve("aws/META-INF/services"));
        Files.writeString(services.resolve(PricingModelProvider.class.getName()), SpotShare.class.getName());
    }

    private Scenario.Loader loader(String pricing, String more) throws IOException {
        Path file = Files.writeString(folder.resolve("in.yaml"), HEAD + "  pricing: {" + pricing + "}\n" + more);
        URL[] plugins = {folder.resolve("aws").toUri().toURL()};
        return Scenario.loader()
                .path(file)
                .plugins(new URLClassLoader(plugins, getClass().getClassLoader()));
    }

    @ParameterizedTest(name = "{0} and {1}: {2} from {3}")
    @CsvSource(delimiter = '|', textBlock = """
            catalog: aws                                     | spot: false      | 0.192 | aws
            catalog: [aws, spot.csv]                         | spot: false      | 0.192 | aws
            catalog: [aws, spot.csv]                         | spot: true       | 0.05  | spot.csv
            catalog: [deal.csv, aws]                         | spot: false      | 0.214 | aws
            catalog: [aws, deal.csv, spot.csv]               | spot: false      | 0.15  | deal.csv
            catalog: [aws, deal.csv]                         | zone: us-east-1a | 0.192 | aws
            catalog: [aws, spot.csv], region: cn-north-1     | spot: true       | 0.05  | spot.csv
            catalog: [aws, spot.csv], discount: 0.2          | spot: true       | 0.04  | spot.csv
            discount: 0.25                                   | discount: 0.5    | 0.072 | aws
            discount: 0.25                                   | hourlyPrice: 2   | 2     | hourlyPrice
            PLUGIN, catalog: aws                             | spot: false      | 0.192 | aws
            PLUGIN, catalog: [aws, deal.csv], discount: 0.2  | spot: true       | 0.06  | spot-share
            """)
    void aGroupHasThePriceOfTheLatestLayer(String pricing, String group, double price, String layer)
            throws IOException {
        Scenario scenario = loader(
                        pricing.replace("PLUGIN", "cloud: spot-share, options: {file: share.txt}"),
                        "  nodeGroups: [{name: pool, instanceType: m6i.xlarge, size: 1, " + group + "}]")
                .load();

        assertEquals(price, scenario.plan().cost().hourlyBefore().orElseThrow(), 1e-12);
        assertEquals(
                List.of(layer),
                scenario.prices().nodeGroups().stream().map(PriceSource::layer).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            catalog: [aws, euro.csv]  | euro.csv is in EUR, and the built-in aws catalogue in USD
            catalog: []               | empty list
            catalog: [aws, spots.csv] | did you mean
            cloud: hetzner            | name a CSV file of its prices as pricing.catalog
            discount: 25              | a share from 0 to below 1
            """)
    void refuses(String pricing, String words) throws IOException {
        String message = String.valueOf(
                Examples.refusal(loader(pricing, Examples.GROUPS)).getMessage());

        assertTrue(message.contains(words), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            discount: 0.5                                               | 0.107 | in.yaml
            discount: 0.5, catalog: [aws, spot.csv]                     | 0.107 | in.yaml spot.csv
            discount: 0.5, catalog: [aws, spot.csv, deal.csv]           | 0.075 | in.yaml spot.csv deal.csv
            cloud: spot-share, options: {file: share.txt}, catalog: aws | 0.214 | in.yaml share.txt
            """)
    void aServerPaysTheSameAndWatchesEveryFile(String pricing, double price, String files) throws IOException {
        ExpanderService service =
                loader(pricing, "  autoscaler: {expander: cheapest}\n").adviser();
        NodeSpec node = OfferedOption.template(
                Map.of(Labels.INSTANCE_TYPE, "m6i.xlarge", Labels.REGION, "eu-west-1"),
                Map.of("cpu", "4", "memory", "16Gi"),
                Map.of());
        ScaleUpOption option = service.advise(
                        List.of(new OfferedOption("pool", 1, List.of(), node)),
                        Set.of("pool"),
                        ClusterKnowledge.ofSize(OptionalInt.of(1)))
                .options()
                .get(0);

        assertEquals(price, option.group().hourlyPrice().orElseThrow(), 1e-12);
        assertEquals(
                files,
                service.serving().files().stream()
                        .map(file -> String.valueOf(file.getFileName()))
                        .collect(Collectors.joining(" ")));
    }

    @Test
    void aServerFindsAZonesPriceByTheIdOnTheTemplate() throws IOException {
        Files.writeString(folder.resolve("ids.csv"), "instanceType,zone,onDemandHourly\nm6i.xlarge,euw1-az2,0.15\n");
        NodeSpec node = OfferedOption.template(
                Map.of(Labels.INSTANCE_TYPE, "m6i.xlarge", Labels.ZONE, "eu-west-1a", Labels.AWS_ZONE_ID, "euw1-az2"),
                Map.of("cpu", "4", "memory", "16Gi"),
                Map.of());

        ScaleUpOption option = loader("catalog: [aws, ids.csv]", "  autoscaler: {expander: cheapest}\n")
                .adviser()
                .advise(
                        List.of(new OfferedOption("pool", 1, List.of(), node)),
                        Set.of("pool"),
                        ClusterKnowledge.ofSize(OptionalInt.of(1)))
                .options()
                .get(0);

        assertEquals(0.15, option.group().hourlyPrice().orElseThrow());
    }

    @Test
    void aRecommendedScenarioFindsItsPricesFromAnotherFolder() throws IOException {
        String yaml = loader(
                        "cloud: spot-share, options: {file: share.txt}, catalog: [aws, spot.csv]",
                        "  nodeGroups: [{name: pool, instanceType: m6i.xlarge}]\n---\n" + Examples.deployment("web", 2))
                .keepingObjects()
                .load()
                .optimize(Search.defaults())
                .yaml();

        assertTrue(yaml.contains(folder.resolve("share.txt").toString()), yaml);
        assertTrue(yaml.contains(folder.resolve("spot.csv").toString()), yaml);
        assertEquals(-1, yaml.indexOf(folder.resolve("aws").toString()), yaml);
    }

    /** The sizes of one family cost the same for each core, so that their options often tie. */
    @Property(tries = 40)
    void aDiscountScalesEveryCostAndChangesNoChoiceOfCheapest(
            @ForAll @IntRange(min = 1, max = 99) int percent, @ForAll @IntRange(min = 1, max = 6) int dozens) {
        Scenario.Loader listed = cheapest(0, dozens * 12);
        Plan before = listed.load().plan();
        Plan after = cheapest(percent / 100.0, dozens * 12).load().plan();
        double paid = 1 - percent / 100.0;

        assertEquals(sizes(before), sizes(after));
        assertEquals(
                before.cost().hourlyBefore().orElseThrow() * paid,
                after.cost().hourlyBefore().orElseThrow(),
                1e-9);
        assertEquals(
                before.cost().hourlyAfter().orElseThrow() * paid,
                after.cost().hourlyAfter().orElseThrow(),
                1e-9);
    }

    private static Scenario.Loader cheapest(double discount, int pods) {
        return Examples.loader(
                HEAD + "  pricing: {discount: " + discount + "}\n" + """
                  autoscaler: {expander: cheapest}
                  nodeGroups:
                  - {name: a, instanceType: m6i.xlarge, allocatable: {cpu: 4}}
                  - {name: b, instanceType: m6i.12xlarge, allocatable: {cpu: 48}}
                  - {name: c, instanceType: m6i.2xlarge, allocatable: {cpu: 8}}
                  - {name: d, instanceType: m6i.24xlarge, allocatable: {cpu: 96}}
                  - {name: e, instanceType: r6i.large, spot: true, size: 1, maxSize: 1, discount: 0.1, taints: [{key: a, effect: NoSchedule}]}
                """,
                "{apiVersion: v1, kind: Node, metadata: {name: alone, labels: {node.kubernetes.io/instance-type: c6i.large}},"
                        + " spec: {unschedulable: true}, status: {capacity: {cpu: 2, memory: 4Gi, pods: 29}}}",
                Examples.deployment("web", pods * 4));
    }

    private static List<Integer> sizes(Plan plan) {
        return plan.nodeGroups().stream().map(Plan.GroupSize::after).toList();
    }
}
