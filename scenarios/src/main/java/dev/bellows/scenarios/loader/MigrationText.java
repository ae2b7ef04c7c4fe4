package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.controllers.Migration;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.DocumentLayers;
import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.scenarios.document.YamlWriter;
import dev.bellows.scenarios.inference.InferredDraft;
import dev.bellows.scenarios.inference.ScenarioFields;

/** Writes a Scenario that can be run with its node groups or with another autoscaler, and then that one's objects. */
final class MigrationText {
    private MigrationText() {}

    static String of(Migration migration, InferredDraft draft, Document whole) {
        MappingBuilder spec = migration.spec().put("duration", "24h");
        Document added =
                ScenarioFields.putType(spec.newMapping()).put("spec", spec).document();
        StringBuilder text = new StringBuilder(draft.textOf(DocumentLayers.over(whole, added)));
        migration.objects().forEach(object -> text.append("---\n").append(YamlWriter.write(object)));
        return text.toString();
    }
}
