package dev.bellows.scenarios.controllers.kueue;

import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.Location;

/** What Kueue can do and Bellows leaves out. Each gets one warning, however often it is asked for. */
enum UnmodelledFeature {
    FAIR_SHARING("fair sharing is not modelled: workloads are admitted and preempted by priority and age"),
    TOPOLOGY("topology-aware scheduling is not modelled: admission looks at quota alone, and pods go to any node"),
    ADMISSION_CHECKS("admission checks are not modelled: a workload starts as soon as it has quota"),
    PARTIAL_ADMISSION("partial admission is not modelled: a Job is admitted with all its pods or not at all"),
    MULTI_KUEUE("MultiKueue is not modelled: every Job runs in this cluster"),
    CONCURRENT_ADMISSION("concurrent admission is not modelled: a workload stays on the flavor that it gets first"),
    ELASTIC_JOBS("elastic Jobs are not modelled: a Job is admitted whole"),
    TIME_LIMIT("a maximum execution time is not modelled: a Job runs until it ends"),
    BLOCK_ADMISSION("blockAdmission is not modelled: a Job is admitted while the pods of others are still starting"),
    JOBS_WITHOUT_QUEUE("manageJobsWithoutQueueName is not modelled: a Job without a queue is not held back"),
    RESOURCE_MAPPINGS("resource transformations and device classes are not modelled: quota counts what pods request"),
    IGNORE_UNDECLARED("IgnoreUndeclared is not modelled: a Job waits if its queue does not cover a resource"),
    RECONFIGURATION("a Configuration in an event is not modelled: Kueue keeps the settings that it started with"),
    OTHER_KINDS("Kueue's queues are not modelled for other kinds than Job and CronJob: these pods are not held back,"
            + " and use no quota");

    private final String message;

    UnmodelledFeature(String message) {
        this.message = message;
    }

    void warn(Warnings warnings, Location location) {
        warnings.add(KueueWarning.KUEUE_FEATURE_NOT_MODELLED, location, message);
    }
}
