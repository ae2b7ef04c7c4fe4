package dev.bellows.simulator.controllers.resourcequota;

import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.timeline.ControllerSpec;
import java.util.List;
import java.util.stream.Stream;

/** A scenario's ResourceQuotas through time, in order of name. */
public record ResourceQuotaSpec(List<ObjectVersions<ResourceQuota>> quotas) implements ControllerSpec {
    public static final ResourceQuotaSpec NONE = new ResourceQuotaSpec(List.of());

    public ResourceQuotaSpec {
        quotas = List.copyOf(quotas);
    }

    List<ResourceQuota> at(long second) {
        return quotas.stream()
                .filter(quota -> quota.from() <= second && second < quota.until())
                .map(quota -> quota.at(second))
                .toList();
    }

    /** The seconds after the first in which a quota is made, replaced or deleted. */
    List<Long> changes() {
        return quotas.stream()
                .flatMap(quota -> Stream.concat(quota.bySecond().keySet().stream(), Stream.of(quota.until())))
                .filter(second -> second > 0 && second < Long.MAX_VALUE)
                .distinct()
                .sorted()
                .toList();
    }
}
