/** Reads the certificates and private keys of TLS, for Bellows' clients and for {@code serve}. */
@Internal
@NullMarked
package dev.bellows.scenarios.remote.tls;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
