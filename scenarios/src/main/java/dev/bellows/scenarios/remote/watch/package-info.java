/**
 * Follows a live cluster's nodes, pods and DaemonSets by listing and watching them. Start with {@link
 * dev.bellows.scenarios.remote.watch.ClusterWatcher}.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.remote.watch;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
