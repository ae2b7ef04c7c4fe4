package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.controllers.Migration;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.DocumentLayers;
import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.scenarios.document.YamlWriter;
import dev.bellows.scenarios.inference.InferredDraft;
import dev.bellows.scenarios.inference.ScenarioFields;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import java.util.List;

/** Writes a Scenario that can be run with its node groups or with another autoscaler, and then that one's objects. */
final class MigrationText {
    private MigrationText() {}

    static String of(Migration migration, InferredDraft draft, Document whole, Cluster cluster) {
        // Only the groups could start on today's nodes, so to be alike both start without them.
        MappingBuilder spec = migration.spec().put("duration", "24h").put("afresh", true);
        List<String> outsideGroups = cluster.nodes().stream()
                .filter(node -> node.group().isEmpty())
                .map(Node::name)
                .toList();
        if (!outsideGroups.isEmpty()) {
            spec.putTexts("keepNodes", outsideGroups);
        }
        Document added =
                ScenarioFields.putType(spec.newMapping()).put("spec", spec).document();
        StringBuilder text = new StringBuilder(draft.textOf(DocumentLayers.over(whole, added)));
        migration.objects().forEach(object -> text.append("---\n").append(YamlWriter.write(object)));
        return text.toString();
    }
}
