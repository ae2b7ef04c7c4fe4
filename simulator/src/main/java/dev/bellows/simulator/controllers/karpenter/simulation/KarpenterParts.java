package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.controllers.karpenter.provisioning.Provisioner;

/** What both of Karpenter's loops work with. */
record KarpenterParts(
        KarpenterInformer cluster,
        LiveNodePools pools,
        Provisioner provisioner,
        NodeClaimLauncher launcher,
        NodeClaimLifecycle lifecycle) {}
