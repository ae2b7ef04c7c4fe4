package dev.bellows.expanders;

import dev.bellows.pricing.PodRates;
import dev.bellows.pricing.PricingModels;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Selection;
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
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Builds options, and asks a chain about them. */
final class Options {
    static final PodRates RATES = new PodRates(0.033174, 0.004446, 0.7);
    static final ExpanderSettings PRICED = ExpanderSettings.defaults().withPricing(PricingModels.rates(RATES));
    static final ExpansionContext EMPTY_CLUSTER = ExpansionContext.ofSize(0);

    private static final Map<String, ExpanderProvider> PROVIDERS = ServiceLoader.load(ExpanderProvider.class).stream()
            .map(ServiceLoader.Provider::get)
            .collect(Collectors.toMap(ExpanderProvider::name, provider -> provider));

    private Options() {}

    /** Machines with 4Gi for each core, and no price. */
    static NodeGroup.Builder group(String name, int cores) {
        return NodeGroup.builder(name, machine(cores).build());
    }

    static NodeSpec.Builder machine(int cores) {
        return NodeSpec.builder(Resources.of(cores * 1000L, (long) cores << 32));
    }

    /** So many nodes for so many pods of one core and 2Gi. */
    static ScaleUpOption option(NodeGroup.Builder group, int nodes, int pods) {
        return new ScaleUpOption(group.build(), nodes, List.of(new ScaleUpOption.Pods(Resources.of("1", "2Gi"), pods)));
    }

    static ScaleUpOption changed(ScaleUpOption option, UnaryOperator<NodeGroup.Builder> change) {
        return new ScaleUpOption(
                change.apply(option.group().toBuilder()).build(),
                option.nodeCount(),
                option.pods(),
                option.groupSize(),
                option.daemonSetLoad());
    }

    static Selection select(
            String chain, ExpanderSettings settings, ExpansionContext context, List<ScaleUpOption> options) {
        return ExpanderChain.of(List.of(chain.split(",")), settings).select(options, context);
    }

    static Score score(String expander, ExpanderSettings settings, ExpansionContext context, ScaleUpOption option) {
        return select(expander, settings, context, List.of(option))
                .steps()
                .get(0)
                .scores()
                .get(option.name());
    }

    static ExpanderProvider provider(String name) {
        return Objects.requireNonNull(PROVIDERS.get(name), name);
    }

    /** A class path on which a services file, written into the folder, names one more provider. */
    static URLClassLoader listing(String providerClass, Path folder) throws IOException {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(ExpanderProvider.class.getName()), providerClass);
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Options.class.getClassLoader());
    }

    static List<String> names(List<ScaleUpOption> options) {
        return options.stream().map(ScaleUpOption::name).toList();
    }
}
