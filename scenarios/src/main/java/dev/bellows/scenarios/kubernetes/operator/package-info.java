/** Declarations of where an operator's kind keeps its replicas and its pods, and those that are shipped. It depends only on documents. Start at {@code KindDeclaration}. */
@Internal
@NullMarked
package dev.bellows.scenarios.kubernetes.operator;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
