package dev.bellows.scenarios.kubernetes;

import java.util.regex.Pattern;

/** Tells the two forms of the text in the Cluster Autoscaler's status ConfigMap apart. */
public final class AutoscalerStatusForm {
    private static final Pattern FREE_TEXT =
            Pattern.compile("(?m)^\\h*(Cluster-autoscaler status at|Cluster-wide:|NodeGroups:)");

    private AutoscalerStatusForm() {}

    /** Whether it is laid out for people, as before version 1.30, and so is not YAML. */
    public static boolean isFreeText(String status) {
        return FREE_TEXT.matcher(status).find();
    }
}
