/**
 * Reads from a Kubernetes API server, and never writes to one. {@link dev.bellows.scenarios.remote.apiserver.ClusterAccess}
 * finds the server as kubectl does, and {@link dev.bellows.scenarios.remote.apiserver.ApiClient} gets and lists. No other
 * package uses the fabric8 client, so only the commands that ask for a cluster load it.
 */
@Internal
@NullMarked
package dev.bellows.scenarios.remote.apiserver;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
