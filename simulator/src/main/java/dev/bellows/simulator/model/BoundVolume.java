package dev.bellows.simulator.model;

/** A volume that can be attached only to some nodes. */
public record BoundVolume(String name, NodeAffinity nodeAffinity) {}
