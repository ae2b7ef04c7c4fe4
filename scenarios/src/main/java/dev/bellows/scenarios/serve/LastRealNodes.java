package dev.bellows.scenarios.serve;

import dev.bellows.pricing.catalog.CatalogPricing;
import dev.bellows.pricing.gce.GceDisks;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.scenarios.serve.GroupTemplate.Origin;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The labels of each group's last real node, to price the group by once it is empty. Azure's and AWS's templates do not
 * say that a group is spot unless a tag or EKS does, and AWS's say Linux of any group. Safe for use from several threads.
 */
public final class LastRealNodes {
    /** Ids and labels come from the network. This is room for some thousands of groups. */
    private static final long MAX_BYTES = 32 << 20;

    private static final long BYTES_PER_ENTRY = 128;

    private record Seen(Map<String, String> labels, boolean hasGpu, long bytes) {}

    /** The group that was used longest ago comes first. */
    private final Map<String, Seen> groups = new LinkedHashMap<>(16, 0.75f, true);

    private long bytes;

    /** Takes note of a template, if it is a real node's. */
    public synchronized void observe(String groupId, GroupTemplate template) {
        if (template.origin() != Origin.REAL_NODE) {
            return;
        }
        Map<String, String> labels = new TreeMap<>(template.node().labels());
        // The provider's template has these as they are now.
        GceDisks.ANNOTATIONS.forEach(labels::remove);
        long size = BYTES_PER_ENTRY + groupId.length();
        for (Map.Entry<String, String> label : labels.entrySet()) {
            size += BYTES_PER_ENTRY + label.getKey().length() + label.getValue().length();
        }
        Seen older = groups.remove(groupId);
        bytes -= older == null ? 0 : older.bytes();
        // One outsized node must not push out all the others.
        if (size <= MAX_BYTES / 100) {
            groups.put(groupId, new Seen(labels, template.node().hasGpu(), size));
            bytes += size;
        }
        for (Iterator<Seen> oldest = groups.values().iterator(); bytes > MAX_BYTES; oldest.remove()) {
            bytes -= oldest.next().bytes();
        }
    }

    /** A provider's template with the labels that it lacks and the group's last real node had. */
    public synchronized GroupTemplate complete(String groupId, GroupTemplate template) {
        Seen seen = groups.get(groupId);
        if (seen == null || template.origin() != Origin.PROVIDER) {
            return template;
        }
        NodeSpec node = template.node();
        // A group may mix types or have been given another, and then only how its nodes are bought still holds.
        boolean sameMachine = seen.hasGpu() == node.hasGpu()
                && Objects.equals(
                        seen.labels().get(Labels.INSTANCE_TYPE), node.labels().get(Labels.INSTANCE_TYPE));
        boolean typeUnstated = !node.labels().containsKey(Labels.INSTANCE_TYPE);
        Map<String, String> labels = new TreeMap<>(node.labels());
        seen.labels().forEach((key, value) -> {
            if (sameMachine
                    || typeUnstated
                    || NodeLabels.purchase(Map.of(key, value)).isPresent()) {
                labels.putIfAbsent(key, value);
            }
        });
        if (!CatalogPricing.isWindows(node)) {
            labels.put(Labels.OS, seen.labels().getOrDefault(Labels.OS, "linux"));
        }
        NodeSpec whole =
                node.toBuilder().labels(labels).spot(NodeLabels.saySpot(labels)).build();
        boolean alike =
                whole.spot() == node.spot() && CatalogPricing.isWindows(whole) == CatalogPricing.isWindows(node);
        return new GroupTemplate(whole, alike ? Origin.CONFIRMED : Origin.REMEMBERED);
    }
}
