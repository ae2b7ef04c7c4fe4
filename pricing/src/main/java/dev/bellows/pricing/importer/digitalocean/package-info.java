/** Reads the answers of DigitalOcean's API. Start at {@link dev.bellows.pricing.importer.digitalocean.DigitalOceanImporter}. */
@Internal
@NullMarked
package dev.bellows.pricing.importer.digitalocean;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
