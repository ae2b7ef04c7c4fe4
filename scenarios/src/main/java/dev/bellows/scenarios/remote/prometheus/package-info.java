/**
 * Reads the series of kube-state-metrics from a server with the HTTP API of Prometheus, and never writes to one. Start at
 * {@link dev.bellows.scenarios.remote.prometheus.HistoryFetcher}. Only {@code bellows history} uses it.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.remote.prometheus;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
