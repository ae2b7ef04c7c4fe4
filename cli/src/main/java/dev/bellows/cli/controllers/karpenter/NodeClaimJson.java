package dev.bellows.cli.controllers.karpenter;

import dev.bellows.cli.view.text.BlockerViews;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.simulator.decision.NodePoolDecisions;
import dev.bellows.simulator.decision.NodePoolDecisions.Command;
import dev.bellows.simulator.decision.NodePoolDecisions.Machine;
import dev.bellows.simulator.decision.NodePoolDecisions.NewClaim;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Karpenter's fields of {@code plan -o json}. */
record NodeClaimJson(JsonOutput json) {
    void write(NodePoolDecisions decisions) {
        json.objects("nodeClaims", decisions.nodeClaims(), this::claim);
        json.objects("disruptions", decisions.disruption().stream().toList(), this::command);
        json.objects("stayingNodes", decisions.staying(), this::stay);
    }

    private void stay(NodePoolDecisions.Stay stay) {
        json.text("name", stay.node());
        json.text("drift", stay.drift());
        BlockerViews.writeJson(stay.blockers(), json);
        json.number("hourlySaving", stay.hourlySaving());
    }

    private void claim(NewClaim claim) {
        machine(claim.machine());
        json.whole("pass", claim.pass());
        pods("pods", claim.pods());
        pods("laterPods", claim.laterPods());
    }

    /** Workloads of different kinds may share a name. */
    private void pods(String field, Map<Ref, Integer> byWorkload) {
        Map<String, Integer> pods = new TreeMap<>();
        byWorkload.forEach((workload, count) -> pods.merge(workload.qualifiedName(), count, Integer::sum));
        json.map(field, pods, (workload, count) -> json.whole(workload, count));
    }

    private void command(Command command) {
        json.text("reason", command.reason());
        json.texts("nodes", command.nodes());
        List<Machine> replacements = command.replacements();
        json.objectOrNull("replacement", replacements.stream().findFirst(), this::machine);
        json.objects("furtherReplacements", replacements.stream().skip(1).toList(), this::machine);
        json.text("drift", command.drift());
        json.whole("evictions", command.evictions());
        json.number("hourlySaving", command.hourlySaving());
    }

    private void machine(Machine machine) {
        json.text("nodePool", machine.nodePool());
        json.text("instanceType", machine.instanceType());
        json.text("zone", machine.zone());
        json.text("capacityType", machine.capacityType());
        json.number("hourlyPrice", machine.hourlyPrice());
        json.texts("instanceTypes", machine.instanceTypes());
    }
}
