/**
 * The HTML report. {@link dev.bellows.cli.report.PlanPage}, {@link dev.bellows.cli.report.SimulationPage} and {@link
 * dev.bellows.cli.report.ComparisonPage} turn a result into a {@link dev.bellows.cli.report.Document} of panels, and
 * {@link dev.bellows.cli.report.Html} writes that as JSON into one page with the scripts that draw it, which are this
 * package's resources. To add a panel, start at {@code Panel}. Depends on the text views and the results.
 */
@Internal
@NullMarked
package dev.bellows.cli.report;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
