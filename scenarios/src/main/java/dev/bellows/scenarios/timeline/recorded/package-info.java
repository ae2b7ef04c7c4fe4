/**
 * The history file: what a cluster really ran over a span of time. {@link
 * dev.bellows.scenarios.timeline.recorded.ClusterHistory} is its content, which {@code HistoryWriter} writes and {@code
 * HistoryReader} reads. It knows nothing of Prometheus, nor of how a history is replayed.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.timeline.recorded;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
