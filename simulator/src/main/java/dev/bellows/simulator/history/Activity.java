package dev.bellows.simulator.history;

import dev.bellows.simulator.Internal;
import dev.bellows.simulator.decision.QuotaHold;
import java.util.List;

/**
 * What made a simulation's pods, how well it was served, and its NodePools' churn. Each list is in order of name.
 *
 * @param workloads each one that has a demand
 * @param services Knative's
 * @param fleets Agones'
 * @param queues Kueue's ClusterQueues
 * @param nodePools Karpenter's
 * @param heldByQuota the workloads whose pods a ResourceQuota refused at any time
 */
public record Activity(
        List<WorkloadHistory> workloads,
        List<ServiceHistory> services,
        List<FleetHistory> fleets,
        List<QueueHistory> queues,
        List<NodePoolHistory> nodePools,
        List<QuotaHold> heldByQuota) {
    /** Of a simulation with none of that. */
    public static final Activity NONE = builder().build();

    public Activity {
        workloads = List.copyOf(workloads);
        services = List.copyOf(services);
        fleets = List.copyOf(fleets);
        queues = List.copyOf(queues);
        nodePools = List.copyOf(nodePools);
        heldByQuota = List.copyOf(heldByQuota);
    }

    /** Of a cluster without Karpenter. */
    public Activity(
            List<WorkloadHistory> workloads,
            List<ServiceHistory> services,
            List<FleetHistory> fleets,
            List<QueueHistory> queues) {
        this(workloads, services, fleets, queues, List.of(), List.of());
    }

    @Internal
    public static Builder builder() {
        return new Builder();
    }

    /** Collects each controller's part. A part that none gives is empty. */
    @Internal
    public static final class Builder {
        private List<WorkloadHistory> workloads = List.of();
        private List<ServiceHistory> services = List.of();
        private List<FleetHistory> fleets = List.of();
        private List<QueueHistory> queues = List.of();
        private List<NodePoolHistory> nodePools = List.of();

        private List<QuotaHold> heldByQuota = List.of();

        private Builder() {}

        public Builder workloads(List<WorkloadHistory> value) {
            workloads = value;
            return this;
        }

        public Builder services(List<ServiceHistory> value) {
            services = value;
            return this;
        }

        public Builder fleets(List<FleetHistory> value) {
            fleets = value;
            return this;
        }

        public Builder queues(List<QueueHistory> value) {
            queues = value;
            return this;
        }

        public Builder nodePools(List<NodePoolHistory> value) {
            nodePools = value;
            return this;
        }

        public Builder heldByQuota(List<QuotaHold> value) {
            heldByQuota = value;
            return this;
        }

        public Activity build() {
            return new Activity(workloads, services, fleets, queues, nodePools, heldByQuota);
        }
    }
}
