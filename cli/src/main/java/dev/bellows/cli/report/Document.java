package dev.bellows.cli.report;

import dev.bellows.cli.render.PriceNote;
import dev.bellows.cli.render.Words;
import dev.bellows.pricing.PriceBasis;
import java.util.ArrayList;
import java.util.List;

/** All that a report shows. */
public final class Document {
    /** The page's data, as main.js reads it. */
    record Data(String command, String title, String subtitle, List<Panel> panels, List<String> footnotes) {}

    private static final int MOST_WARNINGS = 200;

    private final String command;
    private final String title;
    private final String subtitle;
    private final List<Panel> panels = new ArrayList<>();
    private final List<String> footnotes = new ArrayList<>();

    Document(String command, String title, String subtitle) {
        this.command = command;
        this.title = title;
        this.subtitle = subtitle;
    }

    void add(Panel panel) {
        panels.add(panel);
    }

    /** Adds nothing if there are none. */
    void addWarnings(List<String> warnings) {
        if (!warnings.isEmpty()) {
            Cut<String> cut = new Cut<>(warnings, MOST_WARNINGS);
            add(new Panel.Notes(Words.count(warnings.size(), "warning") + cut.note("warning"), cut.shown()));
        }
    }

    void creditPrices(PriceBasis prices) {
        String note = "Prices: " + PriceNote.words(prices).orElse("as the scenario states them") + "."
                + prices.advice().map(advice -> " " + advice).orElse("");
        if (!footnotes.contains(note)) {
            footnotes.add(note);
        }
    }

    Data data() {
        return new Data(command, title, subtitle, panels, footnotes);
    }
}
