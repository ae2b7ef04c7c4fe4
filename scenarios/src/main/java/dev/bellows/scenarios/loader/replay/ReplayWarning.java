package dev.bellows.scenarios.loader.replay;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;
import java.util.Collection;
import java.util.stream.Collectors;

/** What comes up as a history is laid over the other inputs. */
public enum ReplayWarning implements WarningCode {
    /** The history lacks a series without which pods or nodes are lost. */
    HISTORY_INCOMPLETE(Diagnostic.Bearing.DOUBT),
    /** The history lacks a series for which the other inputs stand in. */
    HISTORY_LACKS_DETAIL(Diagnostic.Bearing.ASSUMPTION),
    /** Nothing was scraped for a while, and the last values are taken to hold. */
    HISTORY_GAP_BRIDGED(Diagnostic.Bearing.ASSUMPTION),
    /** Recorded nodes have no label that names their group, and are matched by name or shape. */
    HISTORY_NODES_MATCHED(Diagnostic.Bearing.ASSUMPTION),
    /** Recorded nodes are like none of the input's, or like several kinds, so their price is a guess. */
    HISTORY_NODES_GUESSED(Diagnostic.Bearing.DOUBT),
    /** A recorded workload is not in the other inputs, and runs by its recorded requests alone. */
    HISTORY_WORKLOAD_UNKNOWN(Diagnostic.Bearing.ASSUMPTION),
    /** Neither the history nor the other inputs say what a recorded workload requests. */
    HISTORY_REQUESTS_UNKNOWN(Diagnostic.Bearing.DOUBT),
    /** A workload of the input is not in the history, and runs as the input has it. */
    HISTORY_LACKS_WORKLOAD(Diagnostic.Bearing.ASSUMPTION),
    /** An HPA or ScaledObject was changed, but recorded replicas stand in for it. */
    HISTORY_OVERRIDES_AUTOSCALER(Diagnostic.Bearing.DOUBT);

    private static final int NAMES_SHOWN = 3;

    private final Diagnostic.Bearing bearing;

    ReplayWarning(Diagnostic.Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Diagnostic.Bearing bearing() {
        return bearing;
    }

    /** The first few, and how many more there are. */
    static String some(Collection<?> names) {
        String first = names.stream().limit(NAMES_SHOWN).map(Object::toString).collect(Collectors.joining(", "));
        return names.size() > NAMES_SHOWN ? first + " and " + (names.size() - NAMES_SHOWN) + " more" : first;
    }
}
