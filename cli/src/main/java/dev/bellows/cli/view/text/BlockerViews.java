package dev.bellows.cli.view.text;

import dev.bellows.simulator.decision.Blocker;
import java.util.List;

/** How what holds a node is written, whichever autoscaler it is of. */
public final class BlockerViews {
    private BlockerViews() {}

    /** Adds the field {@code blockers} to the object that is open. */
    public static void writeJson(List<Blocker> blockers, JsonOutput json) {
        json.objects("blockers", blockers, blocker -> {
            json.text("verdict", blocker.verdict().toString());
            json.text("pod", blocker.pod());
            json.text("detail", blocker.detail());
        });
    }
}
