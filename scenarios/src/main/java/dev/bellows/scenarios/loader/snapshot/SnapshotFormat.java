package dev.bellows.scenarios.loader.snapshot;

import dev.bellows.scenarios.document.Document;

/**
 * The names in a snapshot's two records, which stand before and after its objects. Files are stored, so a name keeps its
 * meaning for as long as {@link #API_VERSION} stays; a reader passes over those that it does not know.
 */
public final class SnapshotFormat {
    static final String GROUP = "snapshot.bellows.dev";
    static final String API_VERSION = GROUP + "/v1";
    static final String START = "SnapshotStart";
    static final String END = "SnapshotEnd";

    static final String CLUSTER = "cluster";
    static final String KINDS = "kinds";
    static final String SERVED = "served";
    static final String LISTED = "listed";
    static final String FORBIDDEN = "forbidden";
    static final String NOT_SERVED = "notServed";
    static final String UNDISCOVERED = "undiscoveredGroups";
    static final String OWNERS = "unmodelledOwners";
    static final String CONFIG_MAPS = "configMaps";
    static final String KNOWN = "known";
    static final String FETCHED = "fetched";
    static final String UNREAD = "unread";
    static final String FIELDS = "fields";
    static final String KEPT = "kept";
    static final String LEFT_OUT = "leftOut";
    static final String VARIABLES = "variablesKept";
    static final String FLAGS = "flagsLeftOut";

    /** Written last, also where the keys are sorted, so that it shows the record to be whole. */
    static final String WHOLE = "whole";

    private SnapshotFormat() {}

    /** Whether it is a snapshot's record, of any version. */
    public static boolean isRecord(Document object) {
        return object.apiVersion().startsWith(GROUP + "/");
    }
}
