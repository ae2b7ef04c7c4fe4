package dev.bellows.cli.view.optimize;

import dev.bellows.cli.view.text.BacktestViews;
import dev.bellows.cli.view.text.DiagnosticViews;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.PriceNote;
import dev.bellows.scenarios.Optimization;
import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.optimum.NodePoolCosts;
import dev.bellows.simulator.optimum.Packing;
import dev.bellows.simulator.optimum.Recommendation;
import dev.bellows.simulator.optimum.Setup;
import java.io.Writer;
import java.util.Optional;

/** An optimisation for programs. */
public final class OptimizationJson {
    private OptimizationJson() {}

    public static void write(Scenario scenario, Optimization result, Writer out) {
        JsonOutput.document(out, json -> {
            json.text("scenario", scenario.name());
            json.whole("seed", scenario.seed());
            json.whole("candidates", result.candidates().size());
            json.object("packing", () -> packing(result.packing(), json));
            json.number("lowerBound", result.recommended().lowerBound());
            json.object("recommended", () -> recommended(result, json));
            json.objects("cheaper", result.recommended().cheaper(), setup -> setup(result, setup, json));
            result.nodePools().ifPresent(pools -> json.object("nodePools", () -> nodePools(result, pools, json)));
            result.backtest().ifPresent(backtest -> BacktestViews.write(backtest, json));
            PriceNote.write(result.prices(), json);
            DiagnosticViews.write(json, result.diagnostics());
        });
    }

    private static void nodePools(Optimization result, NodePoolCosts pools, JsonOutput json) {
        json.text("autoscaler", pools.autoscaler());
        json.text("judgedBy", pools.duration().isPresent() ? "simulate" : "settle");
        json.number("hourlyNow", pools.hourlyNow());
        json.object("today", () -> outcome(pools.today(), json));
        json.whole("offerings", pools.offerings());
        json.object("packing", () -> packing(pools.packing(), json));
        json.objects("constraints", pools.constraints(), constraint -> {
            json.text("nodePool", constraint.nodePool());
            json.text("kind", constraint.kind());
            json.text("description", constraint.description());
            json.number("hourlySaving", constraint.hourlySaving());
            result.backtest().ifPresent(backtest -> json.flag("unproven", result.unproven(constraint)));
            json.object("lifted", () -> outcome(constraint.lifted(), json));
            json.text("risk", constraint.risk());
            json.texts("set", constraint.settings());
        });
    }

    private static void outcome(Setup setup, JsonOutput json) {
        json.number("hourlyCost", setup.hourlyCost());
        json.map("nodes", setup.nodes(), (pool, nodes) -> json.whole(pool, nodes));
        harms(setup, json);
    }

    private static void packing(Packing packing, JsonOutput json) {
        WorkloadNames names = new WorkloadNames(packing);
        json.number("hourlyCost", packing.hourlyCost());
        json.number("lowerBound", packing.lowerBound());
        json.whole("keptNodes", packing.keptNodes());
        json.number("hourlyKept", packing.hourlyKept());
        json.objects("nodes", packing.nodes(), nodes -> {
            json.text("nodeGroup", nodes.nodeGroup());
            json.text("zone", nodes.zone());
            json.whole("count", nodes.count());
            json.number("hourlyPrice", nodes.hourlyPrice());
            json.object("pods", () -> nodes.pods().forEach((workload, pods) -> json.whole(names.of(workload), pods)));
        });
        json.objects("unplaced", packing.unplaced(), left -> {
            json.text("workload", left.workload().qualifiedName());
            json.text("kind", left.workload().kind());
            json.whole("pods", left.pods());
            json.text("reason", left.reason());
        });
    }

    private static void recommended(Optimization result, JsonOutput json) {
        Recommendation recommended = result.recommended();
        setup(result, recommended.setup(), json);
        json.flag("beatsToday", recommended.beatsToday());
        json.flag("keepsToday", recommended.keepsToday());
        json.number("hourlySaving", recommended.hourlySaving());
        json.number("monthlySaving", recommended.monthlySaving());
        json.object("today", () -> {
            setup(result, recommended.today(), json);
            json.number("hourlyNow", recommended.hourlyNow());
            json.number("hourlySettled", recommended.hourlySettled());
            json.whole("nodesRemovedAnyway", recommended.nodesRemovedAnyway());
        });
        json.text("judgedBy", recommended.duration().isPresent() ? "simulate" : "plan");
        json.number(
                "durationSeconds",
                recommended
                        .duration()
                        .map(length -> (double) length.toSeconds())
                        .orElse(Double.NaN));
        json.whole("setupsTried", recommended.setupsTried());
        json.whole("seeds", recommended.seeds());
    }

    private static void setup(Optimization result, Setup setup, JsonOutput json) {
        json.objects("nodeGroups", setup.nodeGroups(), group -> {
            json.text("name", group.name());
            json.text("instanceType", Optional.ofNullable(group.node().labels().get(Labels.INSTANCE_TYPE)));
            json.texts("zones", group.zones());
            json.flag("spot", group.node().spot());
            json.number("hourlyPrice", group.hourlyPrice());
            json.whole("minSize", group.minSize());
            json.whole("nodes", setup.nodes().getOrDefault(group.name(), 0));
        });
        json.texts("expanders", setup.expanders());
        json.number("hourlyCost", setup.hourlyCost());
        json.number("monthlyCost", setup.monthlyCost());
        json.number("meanHourlyCost", setup.meanHourlyCost());
        result.backtest().ifPresent(backtest -> json.flag("unproven", result.unproven(setup)));
        harms(setup, json);
        json.flag("keepsNodeGroups", setup.keepsNodeGroups());
        json.map("scaleDownFlags", setup.scaleDownFlags(), json::text);
        json.texts("flags", result.flags(setup));
        json.texts("commands", result.commands(setup));
    }

    private static void harms(Setup setup, JsonOutput json) {
        json.whole("unschedulablePods", setup.unschedulablePods());
        json.whole("waitingPodSeconds", setup.waitingPodSeconds());
        json.whole("evictions", setup.evictions());
        json.objects("servesWorse", setup.servesWorse(), worse -> {
            json.text("figure", worse.name());
            json.text("object", worse.objectName());
            json.number("value", worse.value());
            json.number("today", worse.today());
        });
    }
}
