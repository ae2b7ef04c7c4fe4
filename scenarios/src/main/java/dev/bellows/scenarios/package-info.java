/**
 * The library's entry point: {@link dev.bellows.scenarios.Scenario} is loaded from files or built in code, and
 * planned. This package and {@code input} are public API; the others below it are the readers' own.
 */
@NullMarked
package dev.bellows.scenarios;

import org.jspecify.annotations.NullMarked;
