package dev.bellows.cli.serve;

import dev.bellows.cli.view.plan.PlanJson;
import dev.bellows.cli.view.text.DiagnosticViews;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.scenarios.serve.ExpanderService;
import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.expander.Selection;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;

/** Writes one line of JSON for each request. The fields are a promise: add to them, but change none. */
public final class DecisionLog {
    private final PrintWriter out;
    private final boolean shadow;

    public DecisionLog(PrintWriter out, boolean shadow) {
        this.out = out;
        this.shadow = shadow;
    }

    void write(ServedDecision decision, Instant time, double seconds) {
        StringWriter line = new StringWriter();
        JsonOutput.line(line, json -> {
            json.text("time", time.toString());
            json.text("outcome", decision.outcome().word());
            json.text("why", decision.why());
            json.flag("shadow", shadow);
            json.number("seconds", seconds);
            json.texts("offered", decision.offered());
            json.texts("chosen", decision.chosen());
            json.texts("returned", decision.returned());
            json.texts("unpriced", decision.unpriced());
            decision.leastWaste().ifPresent(ids -> json.texts("leastWaste", ids));
            decision.advice().ifPresent(advice -> advice(advice, json));
        });
        // One call, so that lines from several threads do not mix.
        out.print(line.toString());
        out.flush();
    }

    private static void advice(ExpanderService.Advice advice, JsonOutput json) {
        Selection selection = advice.selection();
        PlanJson.writeChoice(
                advice.options().stream()
                        .map(option -> Round.Option.of(option, selection))
                        .toList(),
                selection.steps(),
                json);
        DiagnosticViews.write(json, advice.diagnostics());
    }
}
