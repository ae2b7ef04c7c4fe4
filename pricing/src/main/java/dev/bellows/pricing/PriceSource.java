package dev.bellows.pricing;

/**
 * What gave a node group its price. Read it; later releases add components.
 *
 * @param layer an entry of {@code pricing.catalog} as it was written, a built-in catalogue's or a model's name, or
 *     {@code hourlyPrice}
 * @param title the layer in words, such as "the built-in aws catalogue"
 * @param discount the share that {@code pricing.discount} took off
 * @param groupDiscount the share that the group's own {@code discount} took off the rest
 */
public record PriceSource(String nodeGroup, String layer, String title, double discount, double groupDiscount) {}
