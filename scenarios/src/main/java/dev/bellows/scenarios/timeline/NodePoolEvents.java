package dev.bellows.scenarios.timeline;

import dev.bellows.scenarios.document.Value;
import java.util.List;
import java.util.Set;

/**
 * A node autoscaler's reader, as the cloud's events know it. Its machines are known only after the events are read, so it
 * checks later what they say of those.
 */
public interface NodePoolEvents {
    /** Those of the input and of the events so far. */
    List<String> poolNames();

    /** Takes note of an action that may name instance types, zones and capacity types of the pool. */
    void expectOfferings(String pool, Value action);

    /** Takes note of a zone that is none of these, which are those of the node groups and the nodes. */
    void expectZone(Value zone, Set<String> others);
}
