/**
 * Puts the parts of the input together: {@link dev.bellows.scenarios.assembly.Inputs} decides which files are read and
 * in what order, and {@link dev.bellows.scenarios.assembly.Grouping} joins the Scenario's groups to the Kubernetes
 * objects. Depends on {@code document}, {@code format} and {@code kubernetes}.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.assembly;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
