/**
 * The file that {@code bellows snapshot} writes. {@link SnapshotContents} says what to ask a cluster for,
 * {@link SnapshotWriter} writes it, and {@link SnapshotRecords} tells a later command what the file lacks. Nothing here
 * opens a connection.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.loader.snapshot;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
