package dev.bellows.scenarios.controllers.knative;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.scenarios.timeline.NamedEntries;
import dev.bellows.scenarios.timeline.series.ArrivalsReader;
import dev.bellows.simulator.controllers.knative.ServiceTraffic;
import dev.bellows.simulator.controllers.knative.kpa.KnativeService;
import dev.bellows.simulator.controllers.knative.kpa.KpaSettings;
import dev.bellows.simulator.engine.arrivals.ArrivalProcess;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads the {@code traffic} of a Scenario, and joins it with the Knative Services. */
final class TrafficReader {
    /** About an hour's work. */
    private static final long MAX_REQUESTS = 20_000_000_000L;

    private final Map<Ref, ArrivalProcess> requests = new HashMap<>();
    private final Map<Ref, Double> peakSensitivities = new HashMap<>();

    /** Reads the entries, which may name any of these Services. */
    TrafficReader(
            Value entries,
            List<ObjectStore.Entry<KnativeService>> services,
            ArrivalsReader arrivals,
            Warnings warnings) {
        Map<Ref, List<ObjectStore.Entry<KnativeService>>> byName = byName(services);
        byName.keySet().removeIf(ref -> ref.kind().equals(KnativeService.REVISION_KIND));
        Map<Ref, Value> stated = NamedEntries.of(entries, "service", byName.keySet(), "Knative Service");
        byName.forEach((ref, objects) -> {
            Value entry = stated.get(ref);
            if (entry == null) {
                warnings.add(
                        KnativeWarning.SERVICE_WITHOUT_TRAFFIC,
                        "services without traffic",
                        objects.get(0).location(),
                        "gets no requests, so it falls to its least scale; add to the Scenario's spec, with your own"
                                + " figures: traffic: [{service: " + ref.qualifiedName()
                                + ", arrivals: {poisson: 20}, serviceTime: 50ms}]");
                return;
            }
            entry.get("peakSensitivity")
                    .optional(value ->
                            peakSensitivity(value, objects.get(0).versions().first(), warnings))
                    .ifPresent(sensitivity -> peakSensitivities.put(ref, sensitivity));
            requests.put(ref, arrivals.read(entry.get("arrivals"), entry.get("serviceTime"), MAX_REQUESTS));
        });
    }

    /** The traffic of each Service, in order of name. */
    List<ServiceTraffic> of(List<ObjectStore.Entry<KnativeService>> services) {
        List<ServiceTraffic> all = new ArrayList<>();
        byName(services)
                .forEach((ref, objects) -> all.add(new ServiceTraffic(
                        objects.stream()
                                .map(object -> object.versions().map(this::withPeakSensitivity))
                                .toList(),
                        requests.getOrDefault(objects.get(0).versions().first().service(), ArrivalProcess.NONE))));
        return all;
    }

    /** A name has several objects if events delete its Service and create it again. */
    private static Map<Ref, List<ObjectStore.Entry<KnativeService>>> byName(
            List<ObjectStore.Entry<KnativeService>> services) {
        return services.stream()
                .collect(Collectors.groupingBy(ObjectStore.Entry::ref, LinkedHashMap::new, Collectors.toList()));
    }

    private static double peakSensitivity(Value stated, KnativeService service, Warnings warnings) {
        double sensitivity = stated.doubleValue();
        if (sensitivity > 1) {
            throw stated.expected("a number from 0 to 1");
        }
        if (sensitivity > 0 && service.settings().metric() == KpaSettings.Metric.RPS) {
            warnings.add(
                    KnativeWarning.KNATIVE_FIELD_INEFFECTIVE,
                    stated.location(),
                    "has no effect, as the Service scales on rps");
        }
        return sensitivity;
    }

    private KnativeService withPeakSensitivity(KnativeService service) {
        Double sensitivity = peakSensitivities.get(service.service());
        return sensitivity == null
                ? service
                : new KnativeService(
                        service.ref(),
                        service.settings(),
                        service.containerConcurrency(),
                        service.timeoutSeconds(),
                        sensitivity,
                        service.autoscaled(),
                        service.service(),
                        service.percent());
    }
}
