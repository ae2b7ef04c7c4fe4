/**
 * Repeats a scenario over seeds, and ranks settings on the same seeds. Start with {@link
 * dev.bellows.scenarios.study.Study}; {@link dev.bellows.scenarios.study.Runs} and
 * {@link dev.bellows.scenarios.study.Comparison} are the results. Read them; later releases add components.
 */
@NullMarked
package dev.bellows.scenarios.study;

import org.jspecify.annotations.NullMarked;
