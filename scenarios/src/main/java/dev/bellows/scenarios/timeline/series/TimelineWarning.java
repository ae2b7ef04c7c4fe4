package dev.bellows.scenarios.timeline.series;

import dev.bellows.simulator.Diagnostic.Bearing;
import dev.bellows.simulator.WarningCode;

/** What is amiss in a Scenario's events, workloads and recorded series. */
public enum TimelineWarning implements WarningCode {
    /** A cluster would refuse one of a controller's objects, so a plan leaves it out and a simulation stops. */
    OBJECT_INVALID(Bearing.DOUBT),
    /** An event or a step of a rate comes after the end of the simulation, and does not happen. */
    EVENT_AFTER_END(Bearing.FINDING),
    /** An event applies manifests that the cluster starts with. */
    APPLY_CHANGES_NOTHING(Bearing.FINDING),
    /** An event applies a file that holds no objects. */
    APPLY_WITHOUT_OBJECTS(Bearing.FINDING),
    /** A Job has no run time, so its pods never finish. */
    JOB_WITHOUT_RUN_TIME(Bearing.DOUBT),
    /** A time or an amount of memory in a demand has no unit, and counts as seconds or bytes. */
    NUMBER_WITHOUT_UNIT(Bearing.FINDING),
    /** Rows of a log or a trace have no time, and are left out. */
    ROWS_WITHOUT_TIME(Bearing.DOUBT),
    /** Nothing arrives before the end of the simulation. */
    NO_ARRIVALS(Bearing.FINDING),
    /** A recorded series has no value within the simulation. */
    SERIES_WITHOUT_VALUES(Bearing.FINDING),
    /** A file's dates begin after the end of the simulation, since another file's dates are much earlier. */
    DATED_AFTER_END(Bearing.DOUBT),
    /** A recorded series ends before the simulation does, and its last value holds. */
    SERIES_ENDS_EARLY(Bearing.ASSUMPTION),
    /** The values of a CSV series are times, bytes, percentages or rates a minute, and are read in their base unit. */
    SERIES_UNIT_CONVERTED(Bearing.ASSUMPTION),

    /** A Prometheus series has gaps, through which the value before holds. */
    SERIES_HAS_GAPS(Bearing.ASSUMPTION),
    /** A Prometheus series is named like a counter, where a rate is wanted. */
    SERIES_IS_COUNTER(Bearing.DOUBT),
    /** Samples that are NaN or Inf are left out. */
    SERIES_SAMPLES_NOT_FINITE(Bearing.FINDING),
    /** Prometheus gave a warning with the query's result, which may be incomplete. */
    PROMETHEUS_WARNED(Bearing.DOUBT),
    /** The last row of a trace looks like a total, and counts as a pod. */
    TRACE_HAS_TOTAL_ROW(Bearing.DOUBT),
    /** Empty requests in a trace count as 0. */
    TRACE_REQUESTS_EMPTY(Bearing.ASSUMPTION),
    /** Some pods of a trace arrive after the end of the simulation. */
    TRACE_OUTLASTS_SIMULATION(Bearing.FINDING);

    private final Bearing bearing;

    TimelineWarning(Bearing bearing) {
        this.bearing = bearing;
    }

    @Override
    public Bearing bearing() {
        return bearing;
    }
}
