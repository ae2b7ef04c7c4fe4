/**
 * The views of a comparison: {@link dev.bellows.cli.compare.ComparisonText} for people and {@link
 * dev.bellows.cli.compare.ComparisonJson} for programs, both with its {@link dev.bellows.cli.compare.Verdict}.
 */
@Internal
@NullMarked
package dev.bellows.cli.compare;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
