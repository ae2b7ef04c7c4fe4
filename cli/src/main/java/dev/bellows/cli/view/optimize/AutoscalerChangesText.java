package dev.bellows.cli.view.optimize;

import dev.bellows.cli.view.compare.BacktestNote;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.Optimization;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.optimum.Recommendation;
import dev.bellows.simulator.optimum.Setup;
import java.util.List;
import java.util.stream.Collectors;

/** What to give the real autoscaler for the recommended setup, and for each cheaper one with what it costs in harm. */
final class AutoscalerChangesText {
    private static final int GROUPS_NAMED = 4;

    private AutoscalerChangesText() {}

    static void write(Optimization result, TextPage page) {
        Recommendation recommended = result.recommended();
        if (!result.flags(recommended.setup()).isEmpty()
                || !result.commands(recommended.setup()).isEmpty()) {
            page.heading(
                    Style.STRONG, "To change in the autoscaler" + (recommended.beatsToday() ? "" : ", for that setup"));
            changes(result, recommended.setup(), page);
        }
        for (int i = 0; i < recommended.cheaper().size(); i++) {
            Setup setup = recommended.cheaper().get(i);
            page.heading(
                    Style.STRONG,
                    "Cheaper " + (i + 1) + ": " + groups(setup, page) + ", at "
                            + OptimizationText.cost(setup)
                            + BacktestNote.mark(result.unproven(setup)));
            page.paragraph(1, Style.PLAIN, harm(setup, recommended.today()) + onOtherSeeds(setup, recommended));
            changes(result, setup, page);
        }
    }

    /** Says why a setup is not the recommended one, where the figures of the first seed do not. */
    private static String onOtherSeeds(Setup setup, Recommendation recommended) {
        Setup today = recommended.today();
        boolean looksHarmless = setup.evictions() <= today.evictions()
                && setup.waitingPodSeconds() <= today.waitingPodSeconds()
                && setup.servesWorse().isEmpty();
        return looksHarmless
                ? " Over all " + recommended.seeds() + " seeds it does worse than the recommendation allows."
                : "";
    }

    static String groups(Setup setup, TextPage page) {
        return setup.keepsNodeGroups()
                ? "today's groups"
                : page.names(setup.nodeGroups().stream().map(NodeGroup::name).toList(), GROUPS_NAMED);
    }

    static String evictions(Setup setup, Setup today) {
        return Words.count(setup.evictions(), "eviction") + " (today " + Words.number(today.evictions()) + ")";
    }

    static String harm(Setup setup, Setup today) {
        return evictions(setup, today) + "; "
                + Words.number(setup.waitingPodSeconds()) + " pod-seconds of waiting (today "
                + Words.number(today.waitingPodSeconds()) + ")"
                + setup.servesWorse().stream()
                        .map(worse -> "; " + worse.label()
                                + worse.objectName().map(name -> " of " + name).orElse("")
                                + (worse.today() > 0
                                        ? ": " + AmountFormats.percent(worse.value() / worse.today() - 1)
                                                + " above today's"
                                        : ": some, and today none"))
                        .collect(Collectors.joining())
                + ".";
    }

    private static void changes(Optimization result, Setup setup, TextPage page) {
        result.flags(setup).forEach(flag -> page.paragraph(2, Style.PLAIN, flag));
        for (String command : result.commands(setup)) {
            page.paragraph(
                    1,
                    Style.FAINT,
                    result.flags(setup).isEmpty()
                            ? "Run:"
                            : "Its expander comes from this server, which the manual's serve page sets up:");
            // Short lines, as one that the page broke could not be pasted.
            List<String> lines = List.of(command.split(" (?=--cluster-autoscaler-profile|scale-down-)", -1));
            for (int i = 0; i < lines.size(); i++) {
                page.paragraph(i == 0 ? 2 : 3, Style.PLAIN, lines.get(i) + (i + 1 < lines.size() ? " \\" : ""));
            }
        }
    }
}
