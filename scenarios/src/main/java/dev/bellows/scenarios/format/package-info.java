/**
 * The {@code Scenario} document: which keys it has, and what they say. {@code ScenarioFormat} declares the keys, and
 * {@link dev.bellows.scenarios.format.ScenarioSpec} reads a document that has passed it. Depends on {@code document},
 * and on {@code kubernetes.field} for what it writes as Kubernetes does: amounts, labels and taints.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.format;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
