/** Reads the private keys of TLS, for a kubeconfig's user and for {@code serve}. */
@Internal
@NullMarked
package dev.bellows.scenarios.remote.tls;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
