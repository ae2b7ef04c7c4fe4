package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.simulate.SimulationJson;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.BacktestViews;
import dev.bellows.cli.view.text.DiagnosticViews;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.PriceNote;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.study.Comparison;
import dev.bellows.scenarios.study.Estimate;
import dev.bellows.scenarios.study.Harm;
import dev.bellows.scenarios.study.Indicator;
import java.io.Writer;
import java.util.List;
import java.util.Optional;

/** {@code compare -o json}. The fields are a promise: add to them, but change none. */
public final class ComparisonJson {
    private final JsonOutput json;

    private ComparisonJson(JsonOutput json) {
        this.json = json;
    }

    public static void write(Comparison comparison, Writer out) {
        JsonOutput.document(out, json -> new ComparisonJson(json).comparison(comparison));
    }

    private void comparison(Comparison comparison) {
        Scenario baseline = comparison.baseline().setting().scenario();
        json.text("scenario", baseline.name());
        json.text("compared", comparison.simulated() ? "simulations" : "plans");
        json.number(
                "durationSeconds",
                baseline.timeline().stream()
                        .mapToDouble(timeline -> (double) timeline.duration().toSeconds())
                        .findFirst());
        json.whole("seed", comparison.firstSeed());
        json.whole("runs", comparison.runs());
        json.number("confidence", Estimate.CONFIDENCE);
        json.texts("keys", List.copyOf(comparison.baseline().setting().values().keySet()));
        json.text("harm", comparison.harm().map(Indicator::name).orElse("waiting"));
        json.text("harmSubject", comparison.harm().flatMap(Indicator::subject));
        json.text("verdict", ComparisonVerdict.of(comparison));
        comparison.backtest().ifPresent(backtest -> BacktestViews.write(backtest, json));
        json.objects("settings", comparison.rows(), row -> {
            row(row);
            comparison.backtest().ifPresent(backtest -> json.flag("unproven", comparison.unproven(row)));
        });
        DiagnosticViews.write(json, comparison.diagnostics());
    }

    private void row(Comparison.Row row) {
        json.whole("rank", row.rank());
        json.map("values", row.setting().values(), (key, value) -> json.text(key, value));
        json.flag("baseline", row.given() == 0);
        json.flag("unbeaten", row.unbeaten());
        json.number("monthlyCost", row.monthlyCost());
        AmountFormats.write("waiting", row.waiting(), json);
        AmountFormats.write("harm", row.harm(), json);
        row.summary().ifPresentOrElse(summary -> SimulationJson.writeSummary(summary, json), () -> {
            AmountFormats.write("cost", row.cost(), json);
            AmountFormats.write("removableCost", row.removableCost(), json);
            AmountFormats.write("unschedulablePods", row.waiting(), json);
            AmountFormats.write("evictions", row.evictions(), json);
        });
        json.objects("harms", row.harms(), this::harm);
        difference("fromBaseline", row.fromBaseline());
        difference("fromBest", row.fromBest());
        difference("fromAbove", row.fromAbove());
        PriceNote.write(row.setting().scenario().prices(), json);
    }

    private void harm(Harm harm) {
        json.text("name", harm.indicator().name());
        json.text("subject", harm.indicator().subject());
        json.number("mean", harm.mean());
        json.number("least", harm.least());
        json.flag("tolerated", harm.tolerated());
    }

    private void difference(String name, Optional<Comparison.Difference> difference) {
        json.objectOrNull(name, difference, known -> {
            known.cost().ifPresentOrElse(cost -> gap("cost", cost), () -> nothing("cost"));
            gap("waiting", known.waiting());
            gap("harm", known.harm());
        });
    }

    private void gap(String name, Estimate gap) {
        json.object(name, () -> {
            AmountFormats.writeFields(gap, json);
            if (gap.margin().isPresent()) {
                json.flag("withinNoise", gap.withinNoise());
            } else {
                nothing("withinNoise");
            }
        });
    }

    private void nothing(String name) {
        json.text(name, Optional.empty());
    }
}
