package dev.bellows.simulator.controllers.knative.kpa;

import dev.bellows.simulator.model.Ref;

/**
 * One version of a Knative Service, with the cluster's defaults filled in.
 *
 * @param containerConcurrency how many requests a pod works on at once; 0 is no limit
 * @param timeoutSeconds how long a request may take
 * @param peakSensitivity Bellows' own extension, from 0 to 1; 0 is Knative's behaviour
 * @param autoscaled false if its class is not the KPA's, so that it keeps its replicas
 * @param service its own name; for an earlier revision that is still routed to, that of its Service
 * @param percent of the Service's requests
 */
public record KnativeService(
        Ref ref,
        KpaSettings settings,
        int containerConcurrency,
        long timeoutSeconds,
        double peakSensitivity,
        boolean autoscaled,
        Ref service,
        int percent) {
    /** The kind in a {@link Ref}, which tells Knative's {@code Service} from core's. */
    public static final String KIND = "KnativeService";

    /** The kind of an earlier revision, which has pods and an autoscaler of its own. */
    public static final String REVISION_KIND = "KnativeRevision";

    /** One whose template's revision gets all requests. */
    public KnativeService(
            Ref ref,
            KpaSettings settings,
            int containerConcurrency,
            long timeoutSeconds,
            double peakSensitivity,
            boolean autoscaled) {
        this(ref, settings, containerConcurrency, timeoutSeconds, peakSensitivity, autoscaled, ref, 100);
    }
}
