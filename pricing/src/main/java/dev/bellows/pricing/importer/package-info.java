/**
 * Makes a catalogue from the price and machine files that a cloud gives out. Start at {@link
 * dev.bellows.pricing.importer.PriceImport}.
 */
@NullMarked
package dev.bellows.pricing.importer;

import org.jspecify.annotations.NullMarked;
