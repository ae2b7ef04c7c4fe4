package dev.bellows.simulator.controllers.resourcequota;

import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;

/**
 * The part of a ResourceQuota that is about pods.
 *
 * @param hard by the names that the quota uses, such as {@code limits.cpu}
 * @param scopes its {@code scopes} and {@code scopeSelector}, each by the scope's name; a pod must meet all
 */
public record ResourceQuota(Ref ref, Resources hard, LabelSelector scopes) {
    public static final String KIND = "ResourceQuota";
    public static final String TERMINATING = "Terminating";
    public static final String NOT_TERMINATING = "NotTerminating";
    public static final String BEST_EFFORT = "BestEffort";
    public static final String NOT_BEST_EFFORT = "NotBestEffort";
    public static final String PRIORITY_CLASS = "PriorityClass";
    public static final String CROSS_NAMESPACE = "CrossNamespacePodAffinity";
    public static final String REQUESTS = "requests.";
    public static final String LIMITS = "limits.";
    public static final String POD_OBJECTS = "count/pods";

    /** The resource that one of a quota's names is about: {@code cpu} for {@code limits.cpu}. */
    public static String resourceOf(String name) {
        if (name.startsWith(REQUESTS) || name.startsWith(LIMITS)) {
            return name.substring(name.indexOf('.') + 1);
        }
        return name.equals(POD_OBJECTS) ? Resources.PODS : name;
    }
}
