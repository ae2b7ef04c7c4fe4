package dev.bellows.simulator.controllers.karpenter.provisioning;

import com.carrotsearch.hppc.IntIntHashMap;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.SpreadConstraint;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.Toleration;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which places count for a topology rule, and which domains of its key there are before any pod is counted. */
final class DomainScope {
    /**
     * The places that count.
     *
     * @param terms of which a place must accept one; empty for any place
     * @param toleratedPoolsOnly whether only pools whose taints are tolerated offer domains
     * @param toleratedPlacesOnly whether only such places count
     */
    record Filter(
            List<Requirements> terms,
            List<Toleration> tolerations,
            boolean toleratedPoolsOnly,
            boolean toleratedPlacesOnly) {
        static Filter ofSpread(SpreadConstraint spread, PodVariant.Remaining pod) {
            List<Requirements> terms = spread.honorsAffinity() ? pod.terms() : List.of();
            return new Filter(
                    terms.stream().map(term -> term.without(Labels.HOSTNAME)).toList(),
                    pod.tolerations(),
                    spread.honorsTaints(),
                    spread.honorsTaints());
        }

        static Filter ofAffinity(PodShape owner) {
            return new Filter(List.of(), owner.tolerations(), true, false);
        }
    }

    final TopologyKey key;

    private final Filter filter;
    private final BitSet offered = new BitSet();
    private final IntIntHashMap nodesByDomain = new IntIntHashMap();
    private @Nullable PoolTemplates pools;
    private int turnoverSeen;

    DomainScope(TopologyKey key, Filter filter) {
        this.key = key;
        this.filter = filter;
    }

    boolean counts(List<Taint> taints, PlaceRequirements requirements) {
        if (filter.toleratedPlacesOnly && !PodRequirements.toleratesAll(filter.tolerations, taints)) {
            return false;
        }
        for (int i = 0; i < filter.terms.size(); i++) {
            if (requirements.acceptsAsNode(filter.terms.get(i))) {
                return true;
            }
        }
        return filter.terms.isEmpty();
    }

    /** The domain in which a node's pods count, or -1. For hostnames it is the node's own number. */
    int domainOf(ExistingNode node) {
        if (node.node.node().isEmpty() || !counts(node.taints, node.labels)) {
            return -1;
        }
        return key.isHostname ? node.host : node.labels.domains(key).single();
    }

    /** Adds the domains that pools offer. */
    void addOffered(PoolTemplates current, BitSet domains) {
        if (pools != current) {
            pools = current;
            offered.clear();
            for (PoolTemplate pool : current.ready()) {
                if (!filter.toleratedPoolsOnly || PodRequirements.toleratesAll(filter.tolerations, pool.taints())) {
                    pool.valuesOffered(key.name).forEach(value -> offered.set(key.numberOf(value)));
                }
            }
        }
        domains.or(offered);
    }

    /** Adds the domains of the existing nodes, but for those that the pass does without. */
    void addExisting(ExistingNodes existing, BitSet domains) {
        for (; turnoverSeen < existing.turnover().size(); turnoverSeen++) {
            ExistingNodes.Turnover change = existing.turnover().get(turnoverSeen);
            nodesByDomain.addTo(domainOf(change.node()), change.sign());
        }
        existing.excluded().forEach(node -> nodesByDomain.addTo(domainOf(node), -1));
        for (int domain = 0; domain < key.size(); domain++) {
            if (nodesByDomain.get(domain) > 0) {
                domains.set(domain);
            }
        }
        existing.excluded().forEach(node -> nodesByDomain.addTo(domainOf(node), 1));
    }
}
