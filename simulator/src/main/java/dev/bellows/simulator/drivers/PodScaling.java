package dev.bellows.simulator.drivers;

import dev.bellows.simulator.demand.Demand;
import dev.bellows.simulator.hpa.Hpa;
import dev.bellows.simulator.hpa.HpaSettings;
import dev.bellows.simulator.mpa.Mpa;
import dev.bellows.simulator.vpa.Vpa;
import dev.bellows.simulator.vpa.VpaSettings;
import java.util.List;

/** The load on workloads, and the pod autoscalers that answer it. */
public record PodScaling(
        List<Demand> demands,
        List<Versions<Hpa>> horizontal,
        List<Versions<Vpa>> vertical,
        List<Versions<Mpa>> multidim,
        HpaSettings hpaSettings,
        VpaSettings vpaSettings,
        long metricsWindowSeconds) {
    /** How often metrics-server scrapes, as its manifests install it. */
    public static final long METRICS_WINDOW_SECONDS = 15;

    public static final PodScaling NONE = new PodScaling(
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            HpaSettings.DEFAULT,
            VpaSettings.DEFAULT,
            METRICS_WINDOW_SECONDS);

    public PodScaling {
        demands = List.copyOf(demands);
        horizontal = List.copyOf(horizontal);
        vertical = List.copyOf(vertical);
        multidim = List.copyOf(multidim);
    }
}
