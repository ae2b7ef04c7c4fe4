package dev.bellows.cli.view.html;

import dev.bellows.cli.view.text.DiagnosticViews;
import dev.bellows.cli.view.text.PriceNote;
import dev.bellows.cli.view.text.SafeText;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Words;
import dev.bellows.pricing.PriceBasis;
import dev.bellows.simulator.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** All that a report shows, in one order: the finding, the money, any doubts, the evidence, warnings and assumptions. */
public final class ReportPage {
    /** The page's data, as main.js reads it. */
    record Data(String command, String title, String subtitle, List<Panel> panels, List<String> footnotes) {}

    private static final int MAX_WARNINGS = 200;

    private final String command;
    private String title;
    private final String subtitle;
    private final List<Panel> panels = new ArrayList<>();
    private DiagnosticViews warnings = DiagnosticViews.of(List.of());
    private Optional<Panel.Finding> finding = Optional.empty();
    private final List<String> footnotes = new ArrayList<>();

    public ReportPage(String command, String title, String subtitle) {
        this.command = command;
        this.title = title;
        this.subtitle = subtitle;
    }

    /** Gives the page the name of its cluster. */
    public ReportPage titled(String name) {
        title = SafeText.of(name);
        return this;
    }

    /** States the result: a sentence with the money, and what else a reader should take away. */
    public void conclude(String sentence, Style style, List<String> details) {
        finding = Optional.of(new Panel.Finding(
                SafeText.of(sentence), style, details.stream().map(SafeText::of).toList(), ""));
    }

    public void add(Panel panel) {
        panels.add(panel);
    }

    public void warnOf(List<Diagnostic> diagnostics) {
        warnings = DiagnosticViews.of(diagnostics);
    }

    private static Optional<Panel> notes(String lead, String noun, List<Diagnostic> notes, Style style) {
        TruncatedList<Diagnostic> cut = new TruncatedList<>(notes, MAX_WARNINGS);
        return notes.isEmpty()
                ? Optional.empty()
                : Optional.of(new Panel.Notes(
                        lead + Words.count(notes.size(), noun) + cut.note(noun),
                        style,
                        cut.shown().stream().map(DiagnosticViews::withCode).toList()));
    }

    public void creditPrices(PriceBasis prices) {
        String note = "Prices: " + PriceNote.words(prices).orElse("as the scenario states them") + "."
                + prices.advice().map(advice -> " " + advice).orElse("");
        if (!footnotes.contains(note)) {
            footnotes.add(note);
        }
    }

    Data data() {
        List<Panel> all = new ArrayList<>();
        String caveat = warnings.doubts().isEmpty() ? "" : "This answer may be wrong; the reasons are below.";
        finding.ifPresent(found -> all.add(new Panel.Finding(found.text(), found.style(), found.details(), caveat)));
        int figures = !panels.isEmpty() && panels.get(0) instanceof Panel.Figures ? 1 : 0;
        all.addAll(panels.subList(0, figures));
        notes("The answer may be wrong: ", "warning", warnings.doubts(), Style.BAD)
                .ifPresent(all::add);
        all.addAll(panels.subList(figures, panels.size()));
        notes("", "warning", warnings.findings(), Style.PLAIN).ifPresent(all::add);
        notes("", "assumption", warnings.assumptions(), Style.FAINT).ifPresent(all::add);
        return new Data(command, title, subtitle, all, footnotes);
    }
}
