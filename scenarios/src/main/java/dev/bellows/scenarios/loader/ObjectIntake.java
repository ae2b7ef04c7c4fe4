package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.inference.sources.GroupSources;
import dev.bellows.scenarios.kubernetes.KubernetesObjects;
import dev.bellows.scenarios.loader.replay.HistoryInput;
import dev.bellows.scenarios.loader.snapshot.SnapshotFormat;
import org.jspecify.annotations.Nullable;

/** Hands each object of a load to its reader, as {@code --set} and a change leave it. */
final class ObjectIntake {
    private final LoadRequest request;
    private final Warnings warnings;
    private final KubernetesObjects objects;
    private final GroupSources sources;
    private final HistoryInput history;

    ObjectIntake(
            LoadRequest request,
            Warnings warnings,
            KubernetesObjects objects,
            GroupSources sources,
            HistoryInput history) {
        this.request = request;
        this.warnings = warnings;
        this.objects = objects;
        this.sources = sources;
        this.history = history;
    }

    /** Takes an object of the inputs, unless this load is the side of a change that deletes it. */
    void add(Document object, @Nullable ChangeSide change) {
        if (change == null || change.keeps(object)) {
            handOn(object, change, false);
        } else {
            history.noteRemoved(object);
        }
    }

    /** Takes a manifest that the change applies over the inputs. */
    void addManifest(Document manifest, ChangeSide change) {
        handOn(change.underAutoscaler(manifest), change, true);
    }

    private void handOn(Document given, @Nullable ChangeSide change, boolean isOfChange) {
        if (SnapshotFormat.isRecord(given)) {
            request.objectListener().accept(given);
            return;
        }
        Document object = given;
        Document edited = request.overrides().applyToObject(given);
        history.noteObject(given, edited);
        if (change != null) {
            object = change.version(given, isOfChange, objects::comparable);
            edited = edited.equals(given) ? object : change.version(edited, true, objects::comparable);
        }
        if (sources.add(edited)) {
            request.overrides().noteInferredFrom(object);
            return;
        }
        if (edited.equals(object)) {
            Document comparable = objects.comparable(object);
            request.objectListener().accept(comparable);
            objects.add(comparable);
            return;
        }
        // The dumped version shows which template the dump's pods came from.
        if (object.isFromCluster()) {
            request.objectListener().accept(object);
        }
        Document original = objects.comparable(object);
        Document changed = objects.comparable(edited);
        request.objectListener().accept(changed);
        objects.addEdited(original, changed);
    }

    /** Says whether the document is an object to take. Any other is refused, or passed over with a warning. */
    boolean checkKind(Document document, boolean foundInFolder) {
        if (document.kind().isEmpty() && !GroupSources.isCloudOutput(document)) {
            handleMissingKind(document.root(), foundInFolder);
            return false;
        }
        return true;
    }

    /** Folders also hold values.yaml, Chart.yaml and the like, which nobody meant as objects. */
    private void handleMissingKind(Value root, boolean foundInFolder) {
        if (foundInFolder
                && !root.get("metadata").isPresent()
                && !root.get("spec").isPresent()) {
            warnings.add(
                    InputWarning.DOCUMENT_WITHOUT_KIND,
                    root.location(),
                    "passed over, as it has no kind and so is no Kubernetes object");
            return;
        }
        if (root.get("kind").isPresent()) {
            throw root.get("kind").expected("the name of a kind");
        }
        if (root.peek("data", "resultType").isPresent()) {
            throw root.error("is an answer of Prometheus, and no history; bellows history fetches one");
        }
        String hint = Suggestions.nearest(
                        "kind",
                        root.entries().stream()
                                .map(Value::key)
                                .filter(key -> !key.equals("kind"))
                                .toList())
                .map(key -> "; is " + key + " meant to be kind?")
                .orElse("; every Kubernetes object has one, and Bellows' own document has kind: Scenario");
        throw root.get("kind").error("is required" + hint);
    }
}
