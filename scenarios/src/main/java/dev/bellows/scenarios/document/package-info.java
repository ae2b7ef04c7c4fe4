/**
 * Turns YAML and JSON files into objects whose every value knows its file, line and field. It gives no kind of object
 * a meaning, apart from unpacking lists.
 *
 * <p>A {@link dev.bellows.scenarios.document.Source} streams {@link dev.bellows.scenarios.document.Document}s, and
 * readers walk them with {@link dev.bellows.scenarios.document.Value}: start there. Underneath, {@code Segments} cuts
 * the text at {@code ---}, {@code Tokens} parses each part as JSON or YAML, {@code TreeBuilder} resolves aliases and
 * merges, and {@code ObjectReader} hands on the items of lists one by one.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.document;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
