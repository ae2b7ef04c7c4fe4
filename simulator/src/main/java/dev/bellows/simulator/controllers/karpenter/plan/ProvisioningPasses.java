package dev.bellows.simulator.controllers.karpenter.plan;

import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.disruption.DisruptionCommand;
import dev.bellows.simulator.controllers.karpenter.provisioning.MachineLaunch;
import dev.bellows.simulator.controllers.karpenter.provisioning.NewNodeClaim;
import dev.bellows.simulator.controllers.karpenter.provisioning.PassResult;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.controllers.karpenter.provisioning.Provisioner;
import dev.bellows.simulator.decision.NodePoolDecisions;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Karpenter's provisioning, pass after pass for as long as one both makes a NodeClaim and leaves a pod out. */
final class ProvisioningPasses {
    private record Launched(String node, NewNodeClaim claim, MachineLaunch machine, int pass) {}

    private final PlannedCluster cluster;
    private final Provisioner provisioner;
    private final Chance chance;
    private final List<Launched> launches = new ArrayList<>();
    private final List<PassResult.Nomination> nominations = new ArrayList<>();
    private int passes;

    ProvisioningPasses(PlannedCluster cluster, Provisioner provisioner, Chance chance) {
        this.cluster = cluster;
        this.provisioner = provisioner;
        this.chance = chance;
    }

    /** One pass, which changes nothing yet. */
    PassResult next() {
        List<PodsToPlace> pods = new ArrayList<>(cluster.pending());
        pods.addAll(provisioner.podsOnDeletingNodes(cluster.live().budgets(), 0));
        return provisioner.schedule(pods, chance.at("provisioning", passes++));
    }

    /** Launches its NodeClaims and binds its pods. */
    void carryOut(PassResult pass) {
        nominations.addAll(pass.nominations());
        launches.addAll(carryOut(pass.nodeClaims(), pass.nominations()));
    }

    /** The same for the trial of a disruption, which is not reported. */
    void carryOut(DisruptionCommand command) {
        carryOut(command.replacements(), command.moves());
    }

    private List<Launched> carryOut(List<NewNodeClaim> nodeClaims, List<PassResult.Nomination> moves) {
        moves.forEach(move -> cluster.bind(move.pods(), move.node()));
        List<Launched> launched = new ArrayList<>();
        for (NewNodeClaim claim : nodeClaims) {
            MachineLaunch machine = cluster.machineFor(claim);
            launched.add(new Launched(cluster.launch(claim, machine).name(), claim, machine, passes));
        }
        cluster.leavePending(Stream.concat(
                moves.stream().map(PassResult.Nomination::pods),
                nodeClaims.stream().flatMap(claim -> claim.pods().stream())));
        return launched;
    }

    /** Goes on after a pass that has been carried out, and gives the pods that the last one leaves without a place. */
    List<PassResult.Unplaced> finishAfter(PassResult first) {
        PassResult pass = first;
        while (!pass.nodeClaims().isEmpty() && !pass.unplaced().isEmpty()) {
            cluster.initializeNodes();
            pass = next();
            carryOut(pass);
        }
        return pass.unplaced();
    }

    List<NodePoolDecisions.NewClaim> claims() {
        Map<String, List<PodsToPlace>> later = new HashMap<>();
        nominations.forEach(move -> later.computeIfAbsent(move.node().name(), unused -> new ArrayList<>())
                .add(move.pods()));
        return launches.stream()
                .map(one -> new NodePoolDecisions.NewClaim(
                        describe(one.claim(), one.machine()),
                        byWorkload(one.claim().pods()),
                        byWorkload(later.getOrDefault(one.node(), List.of())),
                        one.pass()))
                .toList();
    }

    /** How many pods all passes gave to the nodes of those names. */
    int podsGivenTo(Set<String> nodes) {
        return nominations.stream()
                .filter(move -> nodes.contains(move.node().name()))
                .mapToInt(move -> move.pods().count())
                .sum();
    }

    private static Map<Ref, Integer> byWorkload(List<PodsToPlace> pods) {
        Map<Ref, Integer> counts = new LinkedHashMap<>();
        pods.forEach(some -> counts.merge(some.batch().workload(), some.count(), Integer::sum));
        return counts;
    }

    static NodePoolDecisions.Machine describe(NewNodeClaim claim, MachineLaunch machine) {
        return new NodePoolDecisions.Machine(
                claim.nodePool().name(),
                claim.instanceTypes().stream().map(InstanceType::name).toList(),
                machine.instanceType().name(),
                machine.offering().zone(),
                machine.offering().capacityType(),
                machine.offering().hourlyPrice(),
                machine.instanceType().capacity());
    }
}
