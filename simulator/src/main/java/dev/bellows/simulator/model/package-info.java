/**
 * A cluster as immutable values: resources, pod shapes, nodes and node groups. Everything here is already defaulted
 * and normalised, and depends on nothing else in Bellows. Start with {@link dev.bellows.simulator.model.Cluster}.
 *
 * <p>Where a record has a builder, the builder is the API: later releases add components to the record.
 */
@NullMarked
package dev.bellows.simulator.model;

import org.jspecify.annotations.NullMarked;
