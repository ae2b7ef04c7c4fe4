package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.simulator.Diagnostic;
import java.util.List;
import java.util.Set;

/** The warnings of a burst, and of pods that are answered twice, explain the cost. So the text has them beside the answer and not among the other warnings. */
public final class CostNotes {
    private static final Set<String> CODES = Set.of("burst-served-in-parts", "pods-answered-twice");

    private CostNotes() {}

    /** Adds any to a table of labels and prose. */
    public static void addTo(Table facts, List<Diagnostic> diagnostics) {
        diagnostics.stream()
                .filter(warning -> CODES.contains(warning.code()))
                .forEach(warning -> facts.row(Style.PLAIN, "Warning:", warning.text()));
    }

    public static List<Diagnostic> others(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .filter(warning -> !CODES.contains(warning.code()))
                .toList();
    }
}
