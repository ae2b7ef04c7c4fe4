/**
 * Reads the fields that many kinds share: names and owners, quantities, selectors, taints and times. {@link
 * dev.bellows.scenarios.kubernetes.field.FieldReaders} holds one of each reader for an input.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.kubernetes.field;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
