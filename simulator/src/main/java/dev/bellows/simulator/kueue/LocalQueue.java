package dev.bellows.simulator.kueue;

/** A LocalQueue. */
public record LocalQueue(String namespace, String name, String clusterQueue, ClusterQueue.StopPolicy stop) {}
