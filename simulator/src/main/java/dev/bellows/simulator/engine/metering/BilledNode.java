package dev.bellows.simulator.engine.metering;

import dev.bellows.simulator.engine.cost.Coverage;
import dev.bellows.simulator.engine.cost.NodePrice;
import dev.bellows.simulator.history.NodeLife;

/** A node's life, which has only its mean price, with the price of each moment. */
record BilledNode(NodeLife life, NodePrice price, Coverage coverage) {}
