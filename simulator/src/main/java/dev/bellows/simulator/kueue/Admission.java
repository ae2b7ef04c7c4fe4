package dev.bellows.simulator.kueue;

import java.util.Map;

/**
 * An entry got quota.
 *
 * @param flavors by resource, in order of name
 */
public record Admission(Entry entry, String clusterQueue, Map<String, String> flavors) {}
