/** Reads the answers of Hetzner Cloud's API. Start at {@link dev.bellows.pricing.importer.hetzner.HetznerImporter}. */
@Internal
@NullMarked
package dev.bellows.pricing.importer.hetzner;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
