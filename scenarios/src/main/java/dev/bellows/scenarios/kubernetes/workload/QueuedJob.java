package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.simulator.model.Resources;
import java.util.OptionalInt;

/**
 * What a queue must know of a Job, or of each run of a CronJob.
 *
 * @param count its pods at once, whatever {@code suspend} says
 * @param requests of one pod, with a LimitRange's defaults put before the containers' own limits
 * @param priorityClass the template's, or empty
 * @param priority that class's value, or the default; absent if the class is missing
 * @param changed whether its template is another than that of the input's pods
 */
public record QueuedJob(
        int count, Resources requests, String priorityClass, OptionalInt priority, boolean finished, boolean changed) {}
