package dev.bellows.cli.controllers.knative;

import dev.bellows.cli.view.controller.ScalingViews;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.simulator.history.ServiceHistory;

/** An item of {@code services} in {@code simulate -o json}. The fields are a promise: add to them, but change none. */
final class ServiceJson {
    private ServiceJson() {}

    static void write(ServiceHistory history, JsonOutput json) {
        json.text("service", history.service().qualifiedName());
        json.object("goal", () -> {
            json.text("metric", history.goal().metric());
            json.number("target", history.goal().target());
            json.number("peakSensitivity", history.goal().peakSensitivity());
            json.flag("bellowsExtension", history.goal().peakSensitivity() > 0);
        });
        json.object("requests", () -> requests(history.requests(), json));
        json.objectOrNull("latency", history.latency(), latency -> latency(latency, json));
        json.whole("coldStarts", history.coldStarts());
        json.whole("panicSeconds", history.panicSeconds());
        json.number("podHours", history.podHours());
        json.whole("peakPods", history.peakPods());
        json.number("cost", history.cost());
        ScalingViews.writeJson(history.scalings(), json);
    }

    private static void requests(ServiceHistory.Requests requests, JsonOutput json) {
        json.whole("total", requests.total());
        json.whole("served", requests.served());
        json.whole("failed", requests.failed());
        json.whole("refused", requests.refused());
        json.whole("timedOut", requests.timedOut());
        json.whole("lost", requests.lost());
        json.whole("unfinished", requests.unfinished());
    }

    private static void latency(ServiceHistory.Latency latency, JsonOutput json) {
        json.number("meanSeconds", latency.mean());
        json.number("p50Seconds", latency.p50());
        json.number("p90Seconds", latency.p90());
        json.number("p99Seconds", latency.p99());
        json.number("maxSeconds", latency.max());
    }
}
