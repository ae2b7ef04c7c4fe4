package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.text.BacktestViews;
import dev.bellows.cli.view.text.DiagnosticViews;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.scenarios.study.League;
import dev.bellows.scenarios.study.League.Outcome;
import java.io.Writer;
import java.util.List;

/** {@code compare --each -o json}. The fields are a promise: add to them, but change none. */
public final class LeagueJson {
    private final League league;
    private final JsonOutput json;
    private final boolean hasBacktest;

    private LeagueJson(League league, JsonOutput json) {
        this.league = league;
        this.json = json;
        hasBacktest = league.scenarios().stream()
                .anyMatch(scenario -> scenario.backtest().isPresent());
    }

    public static void write(League league, Writer out) {
        JsonOutput.document(out, json -> new LeagueJson(league, json).fields());
    }

    private void fields() {
        json.whole("runs", league.runs());
        json.texts("keys", List.copyOf(league.baseline().values().keySet()));
        json.text("verdict", LeagueVerdict.of(league));
        json.objects("scenarios", league.scenarios(), this::scenario);
        json.objects("settings", league.rows(), this::row);
        DiagnosticViews.write(json, league.diagnostics());
    }

    private void scenario(League.Entry scenario) {
        json.text("name", scenario.name());
        json.text("compared", scenario.duration().isPresent() ? "simulations" : "plans");
        json.number(
                "durationSeconds",
                scenario.duration().stream()
                        .mapToDouble(span -> (double) span.toSeconds())
                        .findFirst());
        json.whole("seed", scenario.firstSeed());
        json.text("currency", scenario.currency());
        scenario.backtest().ifPresent(backtest -> BacktestViews.write(backtest, json));
    }

    private void row(League.Row row) {
        json.whole("rank", row.rank());
        json.map("values", row.values(), (key, value) -> json.text(key, value));
        json.flag("baseline", row.given() == 0);
        json.number("costRatio", row.costRatio());
        json.whole("scenariosInMean", row.compared().size());
        json.number(
                "worstCostRatio",
                row.worst().stream()
                        .flatMapToDouble(worst -> worst.costRatio().stream())
                        .findFirst());
        json.text("worstScenario", row.worst().map(League.Result::scenario));
        json.whole("wins", row.count(Outcome.WIN));
        json.whole("losses", row.count(Outcome.LOSS));
        json.whole("servesLess", row.servesLess());
        json.whole("slower", row.slower());
        json.number("waiting", row.waiting());
        json.number("waitingRatio", row.waiting() / league.baseline().waiting());
        json.number("evictions", row.evictions());
        json.number("evictionsRatio", row.evictions() / league.baseline().evictions());
        json.objects("results", row.results(), this::result);
    }

    private void result(League.Result result) {
        json.text("scenario", result.scenario());
        json.text("outcome", LeagueTables.word(result.outcome()));
        json.number("cost", result.cost());
        json.number("costRatio", result.costRatio());
        json.number("waiting", result.waiting());
        json.number("evictions", result.evictions());
        json.number("unschedulablePods", result.unschedulablePods());
        json.flag("servesLess", result.servesLess());
        json.flag("slower", result.slower());
        if (hasBacktest) {
            json.flag("unproven", result.unproven());
        }
    }
}
