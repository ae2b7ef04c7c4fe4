/**
 * The Cluster Autoscaler's flags that Bellows models, by their real names and with their real defaults, each defined
 * once in {@link dev.bellows.simulator.settings.Flag}. Depends on nothing else in Bellows.
 */
@NullMarked
package dev.bellows.simulator.settings;

import org.jspecify.annotations.NullMarked;
