package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.model.NodeSpec;

/**
 * What the cloud starts for a NodeClaim.
 *
 * @param spec the node once it is initialized: all its labels but its hostname and those of its stage, and the pool's
 *     lasting taints
 */
public record MachineLaunch(InstanceType instanceType, InstanceOffering offering, NodeSpec spec) {}
