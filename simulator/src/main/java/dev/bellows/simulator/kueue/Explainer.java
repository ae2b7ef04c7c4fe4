package dev.bellows.simulator.kueue;

import dev.bellows.simulator.decision.Hold;
import dev.bellows.simulator.model.LabelSelector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Says why a pending workload waits. */
final class Explainer {
    private Explainer() {}

    static List<Hold> explain(Ticket ticket, Forest forest) {
        Claim claim = ticket.entry.claim();
        Optional<String> barrier = forest.barrier(claim);
        if (barrier.isPresent()) {
            return List.of(new Hold.Blocked(barrier.get()));
        }
        QueueState queue = Objects.requireNonNull(forest.queueOf(claim));
        if (ticket.rejected) {
            return List.of(new Hold.Blocked(rejection(queue.spec, claim.pod().namespace())));
        }
        Bucket bucket = Objects.requireNonNull(ticket.bucket);
        List<Hold> holds = new ArrayList<>();
        Ticket head = queue.line.head();
        if (queue.spec.strict() && head != null && head != ticket) {
            holds.add(new Hold.Behind(head.entry.name()));
        }
        if (queue.tree.circles.withholds(ticket)) {
            holds.add(new Hold.Blocked("may not preempt, because the preemptions of "
                    + String.join(" and ", queue.tree.circles.queues()) + " go in circles"));
        }
        bucket.demand.uncovered.forEach(resource -> holds.add(new Hold.Uncovered(resource)));
        bucket.demand.parts.forEach(part -> holds.addAll(obstacles(part, claim, queue, forest)));
        if (head == ticket && !queue.tree.leaving.isEmpty()) {
            String leaving = new Bid(ticket, true)
                    .victims.stream()
                            .map(victim -> victim.holder().ticket)
                            .filter(victim -> victim.evicted)
                            .map(victim -> victim.entry.name())
                            .collect(Collectors.joining(", "));
            if (!leaving.isEmpty()) {
                holds.add(new Hold.Blocked("waits for the pods of " + leaving + " to go after preemption"));
            }
        }
        return holds.isEmpty() ? List.of(new Hold.Blocked(despiteRoom(ticket, bucket))) : holds;
    }

    private static String rejection(ClusterQueue spec, String namespace) {
        return spec.namespaces().equals(LabelSelector.NOTHING)
                ? "ClusterQueue " + spec.name() + " has no namespaceSelector, so it takes no namespace; "
                        + "set namespaceSelector: {} to take all"
                : "the namespaceSelector of ClusterQueue " + spec.name() + " (" + spec.namespaces()
                        + ") does not match namespace " + namespace;
    }

    /** What is wrong with each flavor of a group, or nothing if one has room. */
    private static List<Hold> obstacles(Demand.Part part, Claim claim, QueueState queue, Forest forest) {
        List<Hold> holds = new ArrayList<>();
        for (Demand.Option option : part.options()) {
            Share share = option.share();
            if (share.fits(queue.node)) {
                return List.of();
            }
            for (int i = 0; i < share.pairs.length; i++) {
                Account account = queue.node.accounts[share.pairs[i]];
                if (share.amounts[i] > account.available()) {
                    holds.add(new Hold.Shortage(
                            option.flavor(),
                            part.resources().get(i),
                            share.amounts[i],
                            account.available(),
                            account.most));
                }
            }
        }
        for (ResourceGroup.FlavorQuotas quotas : part.group().flavors()) {
            FlavorRules.objection(Objects.requireNonNull(forest.flavors.get(quotas.flavor())), claim.pod())
                    .ifPresent(why -> holds.add(new Hold.Unsuitable(quotas.flavor(), why)));
        }
        return holds;
    }

    private static String despiteRoom(Ticket ticket, Bucket bucket) {
        Line line = bucket.queue.line;
        Ticket head = line.head();
        if (head == null || line.parked(bucket)) {
            return "was set aside after a try that failed, and is not tried again until quota is freed";
        }
        if (head != ticket) {
            return "waits behind " + head.entry.name() + ", which its queue tries first";
        }
        String rivals = bucket.queue.tree.queues.stream()
                .map(queue -> queue.line.head())
                .filter(other -> other != null && other != ticket)
                .map(other -> Objects.requireNonNull(other).entry.name())
                .limit(3)
                .collect(Collectors.joining(", "));
        return rivals.isEmpty()
                ? "waits for the next scheduling cycle"
                : "the quota that it could use is kept for the heads of other queues in its cohort, such as " + rivals;
    }
}
