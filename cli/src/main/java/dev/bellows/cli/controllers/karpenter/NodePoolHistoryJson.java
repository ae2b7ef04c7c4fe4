package dev.bellows.cli.controllers.karpenter;

import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.simulator.history.NodePoolHistory;

/** An item of {@code nodePools} in {@code simulate -o json}. The fields are a promise: add to them, but change none. */
final class NodePoolHistoryJson {
    private NodePoolHistoryJson() {}

    static void write(NodePoolHistory pool, JsonOutput json) {
        json.text("name", pool.name());
        json.whole("launched", pool.launched());
        json.object("removed", () -> pool.removed().forEach((reason, nodes) -> json.whole(reason.toString(), nodes)));
        pool.lifetimes()
                .ifPresent(lives -> json.object("lifetimes", () -> {
                    json.whole("minSeconds", lives.min());
                    json.whole("p50Seconds", lives.p50());
                    json.number("meanSeconds", lives.mean());
                    json.whole("maxSeconds", lives.max());
                }));
        json.objects("evictions", pool.evictions(), one -> {
            json.text("workload", one.workload().qualifiedName());
            json.text("kind", one.workload().kind());
            json.whole("pods", one.pods());
        });
        json.objects("machines", pool.machines(), one -> {
            json.text("instanceType", one.purchase().instanceType());
            json.text("capacityType", one.purchase().capacityType());
            json.whole("launched", one.launched());
            json.number("nodeHours", one.nodeHours());
            json.whole("peak", one.peak());
            json.number("cost", one.cost());
        });
    }
}
