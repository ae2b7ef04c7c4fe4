/**
 * What a caller learns about bad input: {@link dev.bellows.scenarios.input.InputException} and the
 * {@link dev.bellows.scenarios.input.Location} that it carries. Public API; it depends on nothing else in Bellows.
 */
@NullMarked
package dev.bellows.scenarios.input;

import org.jspecify.annotations.NullMarked;
