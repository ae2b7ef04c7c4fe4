package dev.bellows.scenarios.kubernetes;

import java.util.Map;
import java.util.Set;

/**
 * What a {@link FieldTrimmer} has done, by the sections of the field lists that it came upon.
 *
 * @param kept the keys that a section keeps; {@code key>Emptied} is one of which only the presence is kept
 * @param leftOut the keys that were there and were dropped. Only Kubernetes' own types have an entry: the keys of
 *     annotations and of ConfigMaps are the user's, and stay private
 */
public record KeptFields(Map<String, Set<String>> kept, Map<String, Set<String>> leftOut) {}
