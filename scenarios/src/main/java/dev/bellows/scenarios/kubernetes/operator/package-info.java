/** Declarations of where an operator's kind keeps its replicas and its pods, and those that are shipped. It depends only on documents. Start at {@code KindDeclaration}. */
@NullMarked
package dev.bellows.scenarios.kubernetes.operator;

import org.jspecify.annotations.NullMarked;
