package dev.bellows.cli.simulate;

import dev.bellows.cli.render.Words;
import dev.bellows.simulator.history.FleetHistory;
import dev.bellows.simulator.history.Simulation;
import java.util.Comparator;
import java.util.List;

/** What the text and the page both say of Agones fleets. */
public final class Fleets {
    private Fleets() {}

    /** By refused matches, then those cut short, then cost, then name. */
    public static Roster<FleetHistory> roster(Simulation simulation) {
        List<FleetHistory> all = simulation.activity().fleets().stream()
                .sorted(Comparator.<FleetHistory>comparingLong(
                                one -> one.matches().refused())
                        .thenComparingLong(one -> one.matches().cutShort())
                        .thenComparingDouble(one -> one.cost().orElse(0))
                        .reversed())
                .toList();
        return new Roster<>(
                "Fleet",
                all,
                one -> one.fleet().qualifiedName(),
                FleetHistory::scalings,
                List.of(matches(all), servers(all, simulation)));
    }

    private static Roster.Sheet<FleetHistory> matches(List<FleetHistory> all) {
        long total = all.stream().mapToLong(one -> one.matches().total()).sum();
        long refused = all.stream().mapToLong(one -> one.matches().refused()).sum();
        return new Roster.Sheet<>(
                "Agones fleets: " + Words.number(total) + (total == 1 ? " match" : " matches")
                        + Roster.ofThem((double) refused, (double) total, "refused", "none refused"),
                List.of(
                        Column.count("Matches", one -> one.matches().total()),
                        Column.count("Refused", one -> one.matches().refused()),
                        Column.share("Share", one -> (double) one.matches().refused(), one ->
                                (double) one.matches().total()),
                        Column.count("Cut short", one -> one.matches().cutShort()),
                        Column.longest("Buffer empty", FleetHistory::emptySeconds)));
    }

    private static Roster.Sheet<FleetHistory> servers(List<FleetHistory> all, Simulation simulation) {
        return new Roster.Sheet<>(
                "Fleet autoscaling: " + Roster.upsAndDowns(all, FleetHistory::scalings),
                List.of(
                        Column.text("Policy", one -> one.policy().orElse("none")),
                        Column.count("Failed syncs", FleetHistory::failedSyncs),
                        Column.hours("Server-hours", one -> one.servers().hours()),
                        Column.hours("Of them idle", one -> one.servers().idleHours()),
                        Column.each("Peak", one -> Words.number(one.servers().peak())),
                        Column.cost(simulation, FleetHistory::cost)));
    }
}
