/**
 * The test kit for plug-ins, published as this module's {@code testkit} jar. A test class implements {@link
 * dev.bellows.expanders.testkit.ExpanderLaws} or {@link dev.bellows.expanders.testkit.PricingModelLaws}, and jqwik runs
 * their properties. Depends on jqwik and the public API, and on no other test.
 */
@NullMarked
package dev.bellows.expanders.testkit;

import org.jspecify.annotations.NullMarked;
