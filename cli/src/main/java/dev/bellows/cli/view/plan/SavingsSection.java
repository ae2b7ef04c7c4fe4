package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.ShellWord;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.plan.Saving;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** What to fix first: each set of fixes, what it saves, and the options that try it. */
final class SavingsSection {
    private static final int SAVINGS_SHOWN = 3;
    private static final int FIXES_SHOWN = 5;
    private static final int NAMES_SHOWN = 3;

    /** A part of the options would not give the saving, so a longer list is left out whole. */
    private static final int SETTINGS_SHOWN = 6;

    private static final String TITLE = "What to fix first";

    private SavingsSection() {}

    static void write(List<Saving> savings, TextPage page) {
        if (savings.isEmpty()) {
            return;
        }
        page.heading(Style.STRONG, TITLE + (savings.size() > 1 ? " (each tried alone; they do not add up)" : ""));
        for (Saving saving : page.shown(savings, SAVINGS_SHOWN)) {
            page.paragraph(1, Style.GOOD, headline(saving) + ": " + page.names(saving.nodes(), NAMES_SHOWN));
            page.shown(saving.fixes(), FIXES_SHOWN)
                    .forEach(fix -> page.paragraph(2, Style.PLAIN, "- " + fix.description()));
            page.more(2, saving.fixes(), FIXES_SHOWN, "change");
            List<String> options = options(saving);
            if (options.size() > SETTINGS_SHOWN && !page.explains()) {
                page.paragraph(
                        2,
                        Style.FAINT,
                        "--explain shows the " + Words.number(options.size()) + " --set options that try it");
            } else {
                page.paragraph(2, Style.FAINT, saving.settled() ? "Try it in bellows diff with:" : "Try it with:");
                for (int i = 0; i < options.size(); i++) {
                    page.unbroken(3, Style.PLAIN, options.get(i) + (i < options.size() - 1 ? " \\" : ""));
                }
            }
            page.gap();
        }
        page.more(1, savings, SAVINGS_SHOWN, "saving");
    }

    static void writeJson(List<Saving> savings, JsonOutput json) {
        json.objects("savings", savings, saving -> {
            json.objects("fixes", saving.fixes(), fix -> {
                json.text("kind", fix.kind().name().toLowerCase(Locale.ROOT));
                json.text("description", fix.description());
                json.texts("set", fix.settings());
            });
            json.texts("nodes", saving.nodes());
            json.number("hourlySaving", saving.hourlySaving());
            json.number("monthlySaving", saving.monthlySaving());
            json.text("judgedBy", saving.settled() ? "settle" : "plan");
            json.texts("set", saving.settings());
            json.text("arguments", String.join(" ", options(saving)));
        });
    }

    /** Absent if there are none. */
    static Optional<Panel> panel(List<Saving> savings) {
        Table table = new Table().number("Saves a month").number("Nodes freed").prose("Fixes");
        for (Saving saving : savings) {
            table.row(
                    Style.PLAIN,
                    Money.ofMonth(saving.monthlySaving()),
                    Words.number(saving.nodes().size()),
                    saving.fixes().stream().map(Saving.Fix::description).collect(Collectors.joining("; ")));
        }
        return Panel.TableCard.unlessEmpty(TITLE, "Each row was tried alone, so they do not add up.", table);
    }

    private static String headline(Saving saving) {
        String nodes = Words.count(saving.nodes().size(), "node");
        return saving.hourlySaving().isPresent()
                ? "Save " + Money.phrase(saving.hourlySaving().getAsDouble(), saving.monthlySaving()) + " by freeing "
                        + nodes
                : "Free " + nodes;
    }

    private static List<String> options(Saving saving) {
        return saving.settings().stream()
                .map(setting -> "--set " + ShellWord.of(setting))
                .toList();
    }
}
