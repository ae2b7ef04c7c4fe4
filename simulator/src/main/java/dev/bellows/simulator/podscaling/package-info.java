/**
 * What pod autoscalers are told and what they answer, as values, and the port through which a MultidimPodAutoscaler's
 * recommenders plug in. Start with {@link dev.bellows.simulator.podscaling.RecommenderProvider}. Times are seconds from
 * the start of the run.
 */
@NullMarked
package dev.bellows.simulator.podscaling;

import org.jspecify.annotations.NullMarked;
