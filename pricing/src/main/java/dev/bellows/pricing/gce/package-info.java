/** The model {@code gce}: the prices that the Cluster Autoscaler's own price expander goes by on Google Cloud. */
@Internal
@NullMarked
package dev.bellows.pricing.gce;

import dev.bellows.simulator.Internal;
import org.jspecify.annotations.NullMarked;
