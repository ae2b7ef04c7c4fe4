package dev.bellows.expanders.builtin;

import dev.bellows.pricing.PricingModel;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * The formula of {@code least-cost}, as the manual states it: the price of the share of the nodes that the pods need,
 * and of the spare room that later pods will not fill, for each unit that the pods are worth.
 *
 * @param growth the share of the cluster's requests that is expected to arrive soon
 * @param usualDaemonSetLoad for an option that does not tell its own
 */
record LeastCostScorer(PricingModel pricing, double growth, double notExistPenalty, Resources usualDaemonSetLoad)
        implements ByPrice.Scorer {
    /** Room that later pods fill is paid for only until they come. */
    private static final double REFILLED_DISCOUNT = 0.99;

    /** Spare room beyond one node and this share of the need lies in gaps, or between pods that rules keep apart. */
    private static final double USABLE_GAPS = 0.1;

    /** A node outlives the pods that it was bought for, and then holds the cluster's mix of cpu and memory. */
    private static final double CLUSTER_MIX_WEIGHT = 0.3;

    private static final int USUAL_NODES = 20;
    private static final Resources USUAL_REQUESTS_PER_NODE =
            Resources.of("4", "16Gi").with(Resources.PODS, 16);

    /** Pods that are worth nothing are counted instead, at so little that an option with other pods goes first. */
    private static final Resources TOKEN_POD = Resources.of("1m", "1Mi");

    @Override
    public Score score(ScaleUpOption option, ByPrice.Quote quote, ExpansionContext context) {
        NodeSpec node = option.group().node();
        int nodes = option.nodeCount();
        Resources load = option.daemonSetLoad().orElse(usualDaemonSetLoad);
        Map<String, Double> requests = requests(option);

        Need need = Need.of(requests, node, load);
        double needed = Math.min(nodes, need.nodes());
        double spare = nodes - needed;
        double lasting = needed;
        double refilled = 0;
        // Ordinary pods will not come to use idle GPUs, nor to replace the pods that do use them.
        if (!node.hasGpu()) {
            double later = growth * clusterRequests(need.resource(), requests, context) / need.room();
            refilled = Math.min(spare, Math.min(later, 1 + USABLE_GAPS * needed));
            lasting = Math.min(
                    nodes,
                    Need.of(towardsClusterMix(requests, context), node, load).nodes());
        }

        double nodePrice = quote.nodesPrice() / Math.max(1, nodes);
        double neededPrice = nodePrice * lasting;
        double sparePrice = nodePrice * (spare - REFILLED_DISCOUNT * refilled);
        double podsPrice = quote.podsPrice() > 0 ? quote.podsPrice() : tokenPrice() * Math.max(1, option.podCount());
        // Rounding must not decide between GPU options that cost the same.
        double cost = node.hasGpu() ? quote.nodesPrice() : neededPrice + sparePrice;

        Map<String, Double> parts = new LinkedHashMap<>();
        parts.put("nodesPrice", quote.nodesPrice());
        parts.put("neededPrice", neededPrice);
        parts.put("sparePrice", sparePrice);
        parts.put("podsPrice", podsPrice);
        parts.put("ratio", cost / podsPrice);
        return new Score(cost / podsPrice * (option.group().exists() ? 1 : notExistPenalty), parts);
    }

    private double tokenPrice() {
        double price = pricing.podPrice(TOKEN_POD).orElse(0);
        return price > 0 ? price : 1;
    }

    /** All that the option's pods request, and their slots, in order of name. */
    private static Map<String, Double> requests(ScaleUpOption option) {
        Map<String, Double> total = new TreeMap<>();
        double cpu = 0;
        double memory = 0;
        for (ScaleUpOption.Pods pods : option.pods()) {
            Resources each = pods.requests();
            double count = pods.count();
            cpu += count * each.cpuMillis();
            memory += count * each.memoryBytes();
            // A request may hold a great many pods, and few ask for anything else.
            if (each.asMap().size() > Long.signum(each.cpuMillis()) + Long.signum(each.memoryBytes())) {
                each.asMap().forEach((name, amount) -> total.merge(name, count * amount, Double::sum));
            }
        }
        total.put(Resources.CPU, cpu);
        total.put(Resources.MEMORY, memory);
        total.put(Resources.PODS, (double) option.podCount());
        return total;
    }

    private static double clusterRequests(String resource, Map<String, Double> requests, ExpansionContext context) {
        if (context.totalRequests().isPresent()) {
            return (double) context.totalRequests().get().get(resource);
        }
        double nodes = context.registeredNodes().orElse(USUAL_NODES);
        return requests.getOrDefault(resource, 0.0) + nodes * USUAL_REQUESTS_PER_NODE.get(resource);
    }

    /** Requests of the same worth, whose cpu and memory are nearer to the cluster's proportions, where those are known. */
    private Map<String, Double> towardsClusterMix(Map<String, Double> requests, ExpansionContext context) {
        Resources cluster = context.totalRequests().orElse(Resources.NONE);
        double clusterWorth = worth((double) cluster.cpuMillis(), (double) cluster.memoryBytes());
        if (clusterWorth == 0 || context.totalRequests().isEmpty()) {
            return requests;
        }
        double cpu = requests.getOrDefault(Resources.CPU, 0.0);
        double memory = requests.getOrDefault(Resources.MEMORY, 0.0);
        double share = worth(cpu, memory) / clusterWorth;
        Map<String, Double> moved = new TreeMap<>(requests);
        moved.put(Resources.CPU, cpu + CLUSTER_MIX_WEIGHT * (share * cluster.cpuMillis() - cpu));
        moved.put(Resources.MEMORY, memory + CLUSTER_MIX_WEIGHT * (share * cluster.memoryBytes() - memory));
        return moved;
    }

    private double worth(double cpuMillis, double memoryBytes) {
        return pricing.podPrice(Resources.of((long) cpuMillis, (long) memoryBytes))
                .orElse(0);
    }

    /**
     * The scarcest resource, which is the first by name of those that need the most nodes.
     *
     * @param room what one node has of it, after its DaemonSets
     * @param nodes the requests over that room
     */
    private record Need(String resource, double room, double nodes) {
        static Need of(Map<String, Double> requests, NodeSpec node, Resources daemonSetLoad) {
            Need scarcest = new Need(Resources.PODS, 1, 0);
            for (Map.Entry<String, Double> request : requests.entrySet()) {
                String name = request.getKey();
                // An assumed load may exceed a tiny node, and a template may not list a device.
                double room = (double) Math.max(1, node.allocatable().get(name) - daemonSetLoad.get(name));
                if (request.getValue() / room > scarcest.nodes()) {
                    scarcest = new Need(name, room, request.getValue() / room);
                }
            }
            return scarcest;
        }
    }
}
