package dev.bellows.simulator.controllers.karpenter.provisioning;

import com.carrotsearch.hppc.IntIntHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A count of some pods in each domain of a key; Karpenter's {@code TopologyGroup}. The count of the bound pods is kept
 * while they stay where they are, and each pass that needs the rule starts from it.
 */
final class TopologyRule {
    /** A reverse rule counts the owners of an anti-affinity term, and binds the pods that the term selects. */
    enum Kind {
        SPREAD,
        AFFINITY,
        ANTI_AFFINITY,
        REVERSE_ANTI_AFFINITY
    }

    final Kind kind;
    final PodSelector selector;
    final TopologyKey key;

    /** The domains that the pass knows of; not kept for hostnames. */
    final BitSet domains = new BitSet();

    private final DomainScope scope;
    private final List<KarpenterPod> counted;
    private final IntIntHashMap bound = new IntIntHashMap();
    private int boundTotal;
    private long boundVersion = -1;
    private long boundChanges;

    private long pass = -1;

    /** By domain or, for hostnames, by NodeClaim. */
    private int[] counts = {};

    private final IntIntHashMap addedToNodes = new IntIntHashMap();
    private int total;

    TopologyRule(Kind kind, PodSelector selector, DomainScope scope) {
        this.kind = kind;
        this.selector = selector;
        this.scope = scope;
        key = scope.key;
        counted = isReverse() ? new ArrayList<>() : selector.selected;
    }

    boolean isReverse() {
        return kind == Kind.REVERSE_ANTI_AFFINITY;
    }

    void addOwner(KarpenterPod pod) {
        counted.add(pod);
    }

    boolean isActiveIn(long passNumber) {
        return pass == passNumber;
    }

    boolean countsBoundPods(ExistingNodes existing) {
        countBound(existing);
        return boundTotal > 0;
    }

    private void countBound(ExistingNodes existing) {
        if (boundVersion == existing.podsVersion()) {
            return;
        }
        boundVersion = existing.podsVersion();

        long changes = 0;
        for (KarpenterPod pod : counted) {
            changes += pod.boundChanges;
        }
        if (changes == boundChanges) {
            return;
        }
        boundChanges = changes;
        bound.clear();
        boundTotal = 0;
        for (KarpenterPod pod : counted) {
            if (counts(pod)) {
                pod.boundTo.forEach(this::countBound);
            }
        }
    }

    private void countBound(ExistingNode node, int pods) {
        int domain = scope.domainOf(node);
        if (domain >= 0) {
            bound.addTo(domain, pods);
            boundTotal += pods;
        }
    }

    /** A terminating pod still repels others, but is no longer counted by their rules. */
    private boolean counts(KarpenterPod pod) {
        return isReverse() || !pod.shape.isTerminating();
    }

    /** Starts to count for a pass: the bound pods, less those that it is placing. */
    void activate(long passNumber, ExistingNodes existing, PoolTemplates pools, List<QueuedPods> moving) {
        if (pass == passNumber) {
            return;
        }
        pass = passNumber;
        countBound(existing);
        total = boundTotal;
        Arrays.fill(counts, 0);
        addedToNodes.clear();
        domains.clear();
        for (QueuedPods pods : moving) {
            KarpenterPod pod = pods.pod;
            if (counts(pod)
                    && (isReverse() ? pod.ownedReverseRules.contains(this) : pod.selectedBy.contains(selector))) {
                pods.forEachOrigin((node, count) -> discount(scope.domainOf(node), count));
            }
        }
        if (key.isHostname) {
            return;
        }
        scope.addOffered(pools, domains);
        if (!isReverse()) {
            scope.addExisting(existing, domains);
        }
        for (int domain = 0; domain < key.size(); domain++) {
            add(domain, bound.get(domain));
            if (counts[domain] > 0) {
                domains.set(domain);
            }
        }
    }

    private void discount(int domain, int pods) {
        if (domain < 0) {
            return;
        }
        total -= pods;
        if (key.isHostname) {
            addedToNodes.addTo(domain, -pods);
        } else {
            add(domain, -pods);
        }
    }

    /** Counts a pod that the pass has just put in that place. */
    void record(PodDestination place) {
        if (!scope.counts(place.taints, place.requirements)) {
            return;
        }
        if (key.isHostname) {
            total++;
            if (place.host < 0) {
                add(-place.host - 1, 1);
            } else {
                addedToNodes.addTo(place.host, 1);
            }
            return;
        }
        TopologyKey.Domains open = place.requirements.domains(key);
        if (kind == Kind.ANTI_AFFINITY || isReverse() || open.single() >= 0) {
            for (int domain : open.listed) {
                total++;
                add(domain, 1);
                domains.set(domain);
            }
        }
    }

    private void add(int index, int pods) {
        if (index >= counts.length) {
            counts = Arrays.copyOf(counts, 2 * index + 2);
        }
        counts[index] += pods;
    }

    int countIn(int domain) {
        return domain < counts.length ? counts[domain] : 0;
    }

    int countOn(PodDestination place) {
        return place.host < 0 ? countIn(-place.host - 1) : bound.get(place.host) + addedToNodes.get(place.host);
    }

    boolean countsNothing() {
        return total == 0;
    }
}
