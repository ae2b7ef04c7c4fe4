/**
 * Makes the machines of a node class from the catalogue of the cluster's region, as Karpenter's providers for AWS and
 * Azure do. Start with {@link dev.bellows.scenarios.controllers.karpenter.machines.CatalogMachines};
 * docs/reference/karpenter-machines.md states the rules.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
