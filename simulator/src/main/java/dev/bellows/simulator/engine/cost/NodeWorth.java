package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.timeline.Timeline;

/**
 * How one node's price is divided among its cpu, memory and accelerators. One rate cannot tell a small GPU from one
 * that costs twenty times as much, so the accelerators are worth what the cpu and memory leave of the price.
 */
public final class NodeWorth {
    /** A spot or a stated price can be below what the rates make of the cpu and memory alone. */
    private static final double MIN_ACCELERATOR_PART = 0.6;

    private final Timeline.Weights hostWeights;
    private final Accelerators accelerators;
    private final double hostWorth;
    private final double acceleratorPart;

    public NodeWorth(NodeSpec node, double hourlyPrice, Timeline.Weights weights) {
        hostWeights = new Timeline.Weights(weights.cpu(), weights.memory(), 0);
        accelerators = new Accelerators(node);
        hostWorth = hostWeights.of(node.allocatable());
        acceleratorPart =
                accelerators.isPresent() ? acceleratorPart(hourlyPrice, accelerators.count() * weights.gpu()) : 0;
    }

    private double acceleratorPart(double hourlyPrice, double worthAtRate) {
        double atRates = worthAtRate > 0 ? worthAtRate / (worthAtRate + hostWorth) : 0;
        double leftOver = hourlyPrice > 0 ? 1 - hostWorth / hourlyPrice : 0;
        return Math.max(MIN_ACCELERATOR_PART, Math.max(atRates, leftOver));
    }

    /** The part of the node's price, from 0 to 1, that a pod with those requests is charged. */
    public double shareOf(Resources requests) {
        double ofHost = hostWorth > 0 ? Math.min(1, hostWeights.of(requests) / hostWorth) : 0;
        return acceleratorPart == 0
                ? ofHost
                : (1 - acceleratorPart) * ofHost + acceleratorPart * accelerators.shareOf(requests);
    }
}
