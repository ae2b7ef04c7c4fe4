/**
 * The means of every view: a {@link dev.bellows.cli.render.Page} of text and tables, {@link
 * dev.bellows.cli.render.Json}, and words for numbers. All users' text passes through here, where it loses the power to
 * control a terminal. Knows nothing of plans or clusters.
 */
@Internal
@NullMarked
package dev.bellows.cli.render;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
