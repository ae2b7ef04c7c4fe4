package dev.bellows.cli.simulate;

import dev.bellows.cli.render.Json;
import dev.bellows.simulator.history.FleetHistory;

/** An item of {@code fleets} in {@code simulate -o json}. The fields are a promise: add to them, but change none. */
final class FleetJson {
    private FleetJson() {}

    static void write(FleetHistory history, Json json) {
        FleetHistory.Matches matches = history.matches();
        json.text("fleet", history.fleet().qualifiedName());
        json.text("policy", history.policy());
        json.whole("matches", matches.total());
        json.whole("refusedMatches", matches.refused());
        json.number("refusedShare", Roster.share((double) matches.refused(), (double) matches.total()));
        json.whole("cutShortMatches", matches.cutShort());
        json.whole("emptyBufferSeconds", history.emptySeconds());
        json.number("serverHours", history.servers().hours());
        json.number("idleServerHours", history.servers().idleHours());
        json.whole("peakServers", history.servers().peak());
        json.whole("failedSyncs", history.failedSyncs());
        json.number("cost", history.cost());
        SimulationJson.writeScalings(history.scalings(), json);
    }
}
