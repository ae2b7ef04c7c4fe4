package dev.bellows.pricing.clouds.gcp;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Optional;

/**
 * The price of one unit of a {@link Meter}.
 *
 * @param hourly in USD
 * @param since when the SKU says that it took effect
 */
record Rate(BigDecimal hourly, Optional<Instant> since) {}
