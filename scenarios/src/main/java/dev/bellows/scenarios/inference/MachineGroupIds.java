package dev.bellows.scenarios.inference;

import java.util.regex.Pattern;

/** The ids that the Cluster API provider gives its groups, such as {@code MachineDeployment/fleet/web}. */
public final class MachineGroupIds {
    private static final Pattern KIND_AND_NAMESPACE = Pattern.compile("^Machine(Deployment|Set|Pool)/[^/]*/");

    private MachineGroupIds() {}

    /** The object's name. Any other id stays as it is. */
    public static String nameIn(String id) {
        return KIND_AND_NAMESPACE.matcher(id).replaceFirst("");
    }
}
