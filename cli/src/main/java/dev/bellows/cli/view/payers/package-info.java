/**
 * Who pays, as {@code plan}, {@code simulate} and {@code diff} show it. It depends on no command's own view. Start with
 * {@link dev.bellows.cli.view.payers.PayerSection}.
 */
@Internal
@NullMarked
package dev.bellows.cli.view.payers;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
