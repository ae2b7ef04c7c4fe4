package dev.bellows.simulator.engine.cloud;

import dev.bellows.simulator.engine.cost.NodePrice;

/** A node that has been paid for since {@code launchedAt}, and has yet to register. */
public record BootingNode(String owner, String name, long launchedAt, NodePrice price, boolean spot) {}
