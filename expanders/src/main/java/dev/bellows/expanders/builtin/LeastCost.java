package dev.bellows.expanders.builtin;

import dev.bellows.expanders.ExpanderOption;
import dev.bellows.expanders.ExpanderProvider;
import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.simulator.expander.BuiltInExpander;
import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import java.util.List;

/** Bellows' own: aims at the bill over the coming hours, in which later pods fill the room that these leave. */
public final class LeastCost implements ExpanderProvider {
    private static final String NAME = BuiltInExpander.LEAST_COST.flagValue();

    private static final ExpanderOption<Double> GROWTH = ExpanderOption.number(NAME, "growth", 0.15, 0, 10);
    private static final ExpanderOption<Double> NOT_EXIST_PENALTY =
            ExpanderOption.number(NAME, "notExistPenalty", 1.05, 1, 1000);
    private static final ExpanderOption<Long> DAEMON_SET_CPU = quantity("daemonSetCpu", Resources.CPU, "400m");
    private static final ExpanderOption<Long> DAEMON_SET_MEMORY =
            quantity("daemonSetMemory", Resources.MEMORY, "800Mi");

    private static final long USUAL_DAEMON_SET_PODS = 4;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<ExpanderOption<?>> options() {
        return List.of(GROWTH, NOT_EXIST_PENALTY, DAEMON_SET_CPU, DAEMON_SET_MEMORY);
    }

    @Override
    public Expander create(ExpanderSettings settings) {
        Resources usualLoad = Resources.of(settings.get(DAEMON_SET_CPU), settings.get(DAEMON_SET_MEMORY))
                .with(Resources.PODS, USUAL_DAEMON_SET_PODS);
        List<String> assumed = List.of("the least-cost expander is not told what DaemonSets request, and assumes "
                + Quantities.format(Resources.CPU, usualLoad.cpuMillis()) + " cpu and "
                + Quantities.format(Resources.MEMORY, usualLoad.memoryBytes()) + " of memory on each node;"
                + " expanderOptions.least-cost.daemonSetCpu and daemonSetMemory change that");
        Expander byPrice = new ByPrice(
                NAME,
                settings.pricing(),
                new LeastCostScorer(
                        settings.pricing(), settings.get(GROWTH), settings.get(NOT_EXIST_PENALTY), usualLoad));
        return (options, context) -> byPrice.narrow(options, context)
                .withAssumptions(
                        options.stream()
                                        .allMatch(
                                                option -> option.daemonSetLoad().isPresent())
                                ? List.of()
                                : assumed);
    }

    private static ExpanderOption<Long> quantity(String name, String resource, String usual) {
        return new ExpanderOption<>(
                NAME, name, Quantities.parse(resource, usual), text -> Quantities.parse(resource, text));
    }
}
