/**
 * What a server keeps of a live cluster's objects, and what expanders are told from that. It knows no API server. Start
 * with {@link dev.bellows.scenarios.serve.cluster.ObservedCluster}.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.serve.cluster;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
