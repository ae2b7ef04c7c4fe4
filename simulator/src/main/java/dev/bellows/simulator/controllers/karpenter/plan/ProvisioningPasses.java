package dev.bellows.simulator.controllers.karpenter.plan;

import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.provisioning.MachineLaunch;
import dev.bellows.simulator.controllers.karpenter.provisioning.NewNodeClaim;
import dev.bellows.simulator.controllers.karpenter.provisioning.PassResult;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.controllers.karpenter.provisioning.Provisioner;
import dev.bellows.simulator.decision.NodePoolDecisions;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Karpenter's provisioning, pass after pass for as long as one both makes a NodeClaim and leaves a pod out. */
final class ProvisioningPasses {
    private final PlannedCluster cluster;
    private final Provisioner provisioner;
    private final Chance chance;
    private final List<NodePoolDecisions.NewClaim> claims = new ArrayList<>();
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
        List<MachineLaunch> machines = carryOut(pass.nodeClaims(), pass.nominations());
        for (int i = 0; i < machines.size(); i++) {
            NewNodeClaim claim = pass.nodeClaims().get(i);
            Map<Ref, Integer> pods = new LinkedHashMap<>();
            claim.pods().forEach(some -> pods.merge(some.batch().workload(), some.count(), Integer::sum));
            claims.add(new NodePoolDecisions.NewClaim(describe(claim, machines.get(i)), pods, passes));
        }
    }

    /** The same for the trial of a disruption, whose NodeClaims are not among {@link #claims}. */
    List<MachineLaunch> carryOut(List<NewNodeClaim> nodeClaims, List<PassResult.Nomination> nominations) {
        nominations.forEach(nomination -> cluster.bind(nomination.pods(), nomination.node()));
        List<MachineLaunch> machines = new ArrayList<>();
        for (NewNodeClaim claim : nodeClaims) {
            MachineLaunch machine = cluster.machineFor(claim);
            cluster.launch(claim, machine);
            machines.add(machine);
        }
        cluster.leavePending(Stream.concat(
                nominations.stream().map(PassResult.Nomination::pods),
                nodeClaims.stream().flatMap(claim -> claim.pods().stream())));
        return machines;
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
        return claims;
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
