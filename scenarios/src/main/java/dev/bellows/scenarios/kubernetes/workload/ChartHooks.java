package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.simulator.model.Ref;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Tells the hooks in a rendered chart that neither an installation nor an upgrade creates. */
public final class ChartHooks {
    private static final String HELM = "helm.sh/hook";
    private static final String ARGO_CD = "argocd.argoproj.io/hook";

    /** In lower case. Argo CD, which reads both annotations, goes by its own if there is one. */
    private static final Set<String> AT_OTHER_TIMES = Set.of(
            "test",
            "test-success",
            "test-failure",
            "pre-delete",
            "post-delete",
            "pre-rollback",
            "post-rollback",
            "syncfail",
            "predelete",
            "postdelete");

    private ChartHooks() {}

    /** Whether the object is one. A hook in a dump has been created, and counts like any other object. */
    public static boolean isLeftOut(Document object) {
        String events = events(object);
        return !events.isEmpty()
                && !object.isFromCluster()
                && Stream.of(events.split(",", -1))
                        .allMatch(event -> AT_OTHER_TIMES.contains(event.strip().toLowerCase(Locale.ROOT)));
    }

    /** Whether it is a Job or a Pod that an installation or an upgrade runs and waits for, such as a migration. */
    public static boolean runsBriefly(Document object) {
        String events = events(object);
        return (object.kind().equals(Ref.JOB) || object.kind().equals(Ref.POD))
                && !events.isEmpty()
                && !object.isFromCluster()
                && !isLeftOut(object);
    }

    public static void warn(Document hook, Warnings warnings) {
        warnings.add(
                WorkloadWarning.HOOK_LEFT_OUT,
                "hooks",
                hook.location(),
                "is a " + events(hook) + " hook, which no installation or upgrade runs, so it is left out");
    }

    private static String events(Document object) {
        String own = object.annotation(ARGO_CD);
        return own.isEmpty() ? object.annotation(HELM) : own;
    }
}
