package dev.bellows.scenarios.controllers;

import dev.bellows.scenarios.document.MappingBuilder;
import java.util.List;

/**
 * What {@code bellows init} writes for a node autoscaler that takes over from node groups.
 *
 * @param spec its own keys for the Scenario's {@code spec}; what the user sets wins over them
 * @param objects its Kubernetes objects, which follow the Scenario
 */
public record Migration(MappingBuilder spec, List<MappingBuilder> objects) {}
