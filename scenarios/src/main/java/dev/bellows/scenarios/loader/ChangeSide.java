package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Folders;
import dev.bellows.scenarios.document.ObjectKinds;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.InPlaceTemplates;
import dev.bellows.scenarios.loader.ReleaseFiles.Manifest;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Ref;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One of the two loads of a change: which of the cluster's objects it leaves out, and which manifests it applies over
 * them. Both apply the old release, so that what has drifted from it is not put down to the change.
 */
public final class ChangeSide {
    private static final String HPA = "HorizontalPodAutoscaler";
    private static final List<String> REPLICAS = List.of("spec", "replicas");

    /** What the two sides have in common. {@code pipes} are the inputs that could be read only once. */
    private record Shared(
            ReleaseFiles before,
            ReleaseFiles after,
            ClusterObjects cluster,
            boolean hasNamespace,
            List<Source> pipes) {}

    private final Shared shared;
    private final boolean isAfter;
    private final Set<Ref> deleted;
    private final Map<Ref, Ref> newNames;
    private final PodsOfDeletedNodes strandedPods;
    private final Set<Ref> oldRelease;

    /** Most objects are pods, and they matter only to a deletion and to the search for a twin. */
    private final boolean looksAtPods;

    private final InPlaceTemplates templates = new InPlaceTemplates();
    private final Map<Ref, Ref> hpaTargets = new HashMap<>();
    private final Map<Ref, Value> runningReplicas = new HashMap<>();

    /** The latest version of each object with a pod template, as it was written and as it is taken. */
    private final Map<Ref, Document> written = new HashMap<>();

    private final Map<Ref, Document> taken = new HashMap<>();
    private final Set<Ref> touched = new HashSet<>();
    private final List<Location> unseenRollouts = new ArrayList<>();
    private Optional<Instant> now = Optional.empty();
    private int pipesRead;

    private ChangeSide(Shared shared, boolean isAfter, Set<Ref> deleted, Map<Ref, Ref> newNames) {
        this.shared = shared;
        this.isAfter = isAfter;
        this.deleted = deleted;
        this.newNames = newNames;
        strandedPods = new PodsOfDeletedNodes(deleted);
        oldRelease = refs(shared.before().objects());
        looksAtPods = isAfter ? !deleted.isEmpty() : !dropped().isEmpty() || mayHaveTwins();
    }

    /** The side without the change. {@code namespace} is absent unless the user gave one. */
    public static ChangeSide without(
            ReleaseFiles before, ReleaseFiles after, Optional<String> namespace, ObjectKinds kinds) {
        ClusterObjects cluster = new ClusterObjects(namespace.orElse("default"), kinds);
        return new ChangeSide(
                new Shared(before, after, cluster, namespace.isPresent(), new ArrayList<>()),
                false,
                Set.of(),
                Map.of());
    }

    /** The side with the change, if it deletes nothing, and so can be loaded while this one is. */
    public Optional<ChangeSide> withChangeAtOnce() {
        return dropped().isEmpty() ? Optional.of(new ChangeSide(shared, true, Set.of(), Map.of())) : Optional.empty();
    }

    /** The side with the change, once this one has been loaded as that cluster. */
    public ChangeSide withChange(Cluster loaded) {
        loaded.pods().forEach(shared.cluster()::note);
        Map<Ref, Document> dropped = dropped();
        Map<Ref, Document> added = byRef(shared.after());
        added.keySet().removeAll(written.keySet());
        Set<Ref> gone = shared.cluster().withDependents(dropped.keySet());
        ChangeSide side = new ChangeSide(shared, true, gone, Renames.between(dropped, added));
        side.now = Optional.of(loaded.now());
        side.newNames.forEach((old, renamed) -> Optional.ofNullable(runningReplicas.get(old))
                .ifPresent(count -> side.runningReplicas.put(renamed, count)));
        return side;
    }

    private boolean mayHaveTwins() {
        return !shared.hasNamespace()
                && Stream.of(shared.before(), shared.after())
                        .flatMap(release -> release.objects().stream())
                        .anyMatch(one -> one.document().namespace().isEmpty());
    }

    /** What the old release has and the new one lacks. */
    private Map<Ref, Document> dropped() {
        Set<Ref> kept = refs(shared.after().objects());
        Map<Ref, Document> old = byRef(shared.before());
        old.keySet().removeAll(kept);
        old.values()
                .removeIf(object -> object.annotation("helm.sh/resource-policy").equals("keep"));
        return old;
    }

    private Map<Ref, Document> byRef(ReleaseFiles release) {
        Map<Ref, Document> objects = new LinkedHashMap<>();
        release.objects().forEach(one -> objects.put(shared.cluster().ref(one.document()), one.document()));
        return objects;
    }

    /** Of the workloads that this side has renamed, by their old names. */
    public Map<Ref, Ref> newNames() {
        return newNames;
    }

    /** The other side's, where this one may lack the newest object, and would so meet its demand at another hour. */
    Optional<Instant> now() {
        return now;
    }

    /** The Scenario, for the workloads that this side has. */
    Document carriedOver(Document scenario, ObjectKinds kinds) {
        if (deleted.isEmpty()) {
            return scenario;
        }
        Set<Ref> all = new HashSet<>(deleted);
        all.addAll(refs(shared.after().objects()));
        return new DeletedWorkloads(deleted, newNames, all, kinds).carriedOver(scenario);
    }

    /** Says what had to be guessed of the change, once it has been applied. */
    void warnOfGuesses(Warnings warnings) {
        newNames.forEach((old, renamed) -> warnings.add(
                InputWarning.WORKLOAD_TAKEN_AS_RENAMED,
                renamed + " runs the images of " + old
                        + ", so it takes over its nodes, its demand and what an HPA has made of its replicas"));
        unseenRollouts.forEach(
                place -> warnings.add(
                        InputWarning.ROLLOUT_NOT_SEEN,
                        place,
                        "is taken not to roll out, but the snapshot has no values of variables or arguments to compare; give the old manifest with --before"));
    }

    /** The workloads to which this side gives another pod template than the other does. */
    public Set<Ref> newTemplates(ChangeSide other) {
        return touched.stream()
                .filter(ref -> {
                    Document old = other.written.get(ref);
                    Document now = written.get(ref);
                    return old != null && now != null && InPlaceTemplates.differ(old, now);
                })
                .collect(Collectors.toSet());
    }

    /** The request, as this side. */
    public LoadRequest of(LoadRequest request) {
        List<Consumer<InputFiles>> inputs = new ArrayList<>(request.inputs());
        inputs.add(files -> files.readAs(this));
        return new LoadRequest(
                inputs,
                request.overrides(),
                request.instanceTypes(),
                request.namespace(),
                request.controllers(),
                request.plugins(),
                request.objectListener(),
                request.needsGroups());
    }

    /** The files of the release that this side has. */
    List<ReleaseFiles> releases() {
        return isAfter ? List.of(shared.before(), shared.after()) : List.of(shared.before());
    }

    /** The Scenario of the latest release that has one, which stands in for that of the PATHs. */
    List<Manifest> scenarios() {
        return isAfter && !shared.after().scenarios().isEmpty()
                ? shared.after().scenarios()
                : shared.before().scenarios();
    }

    /** Warns of a file of the change that was also found in a folder of the cluster's. */
    void checkApart(Map<Path, Path> foldersByFile, Warnings warnings) {
        Set<Path> changed = shared.after().paths().stream()
                .filter(Files::isRegularFile)
                .map(Folders::identity)
                .collect(Collectors.toSet());
        foldersByFile.forEach((file, folder) -> {
            if (isAfter && changed.contains(Folders.identity(file))) {
                warnings.add(
                        InputWarning.CHANGE_ON_BOTH_SIDES,
                        Location.of(file.toString(), 0),
                        "is read with " + folder
                                + " too, so the cluster has this change already; move it out of that folder");
            }
        });
    }

    Source repeatable(Source source) {
        if (source.isRepeatable()) {
            return source;
        }
        synchronized (shared.pipes()) {
            if (pipesRead == shared.pipes().size()) {
                shared.pipes().add(source.inMemory());
            }
            return shared.pipes().get(pipesRead++);
        }
    }

    /** Takes note of one of the cluster's objects, and says whether this side has it. */
    boolean keeps(Document object) {
        if (!looksAtPods && object.kind().equals(Ref.POD)) {
            return true;
        }
        Ref ref = shared.cluster().ref(object);
        if (!isAfter) {
            shared.cluster().note(object);
        } else if (deleted.contains(ref) || strandedPods.goes(object)) {
            return false;
        }
        if (!object.kind().equals(Ref.POD)) {
            note(ref, object);
            object.root()
                    .peek("spec", "replicas")
                    .filter(Value::isNumber)
                    .ifPresent(count -> runningReplicas.put(ref, count));
        }
        return true;
    }

    private void note(Ref ref, Document object) {
        templates.noteSelectors(object);
        if (object.kind().equals(HPA)) {
            shared.cluster().targetOf(object).ifPresent(target -> hpaTargets.put(ref, target));
        }
    }

    /** What to apply once the cluster has been read, in order. */
    List<Manifest> manifests() {
        List<Manifest> latest = isAfter ? shared.after().objects() : List.of();
        Set<Ref> replaced = refs(latest);
        // A workload's old manifest stays in, as it decides what leaving out the replicas does.
        List<Manifest> all = Stream.concat(
                        shared.before().objects().stream().filter(old -> {
                            Ref ref = shared.cluster().ref(old.document());
                            return !deleted.contains(ref)
                                    && (!replaced.contains(ref) || InPlaceTemplates.hasTemplate(old.document()));
                        }),
                        latest.stream())
                .toList();
        for (Manifest manifest : all) {
            note(shared.cluster().ref(manifest.document()), manifest.document());
        }
        if (!isAfter) {
            Stream.concat(all.stream(), shared.after().objects().stream())
                    .map(Manifest::document)
                    .forEach(this::checkNamespace);
            all.forEach(manifest -> shared.cluster().noteOwners(manifest.document()));
        }
        return all;
    }

    private Set<Ref> refs(List<Manifest> manifests) {
        return manifests.stream()
                .map(one -> shared.cluster().ref(one.document()))
                .collect(Collectors.toSet());
    }

    private void checkNamespace(Document object) {
        boolean bearsOnPods = InPlaceTemplates.hasTemplate(object)
                || shared.cluster().targetOf(object).isPresent()
                || object.kind().equals(Ref.DISRUPTION_BUDGET)
                || object.kind().equals(Ref.POD);
        if (shared.hasNamespace() || !object.namespace().isEmpty() || !bearsOnPods) {
            return;
        }
        Ref ref = shared.cluster().ref(object);
        List<String> twins = Stream.concat(Stream.of(ref), shared.cluster().targetOf(object).stream())
                .flatMap(one -> shared.cluster().twinsOf(one).stream())
                .distinct()
                .toList();
        if (!twins.isEmpty() && !ref.namespace().isEmpty()) {
            throw new InputException(
                    object.location(),
                    "names no namespace, and its twin runs in " + String.join(", ", twins) + "; give -n " + twins.get(0)
                            + " to change that one, or -n default for a copy there");
        }
    }

    /** An HPA soon undoes a count below the one that the load asks for, so the running count stays. */
    Document underAutoscaler(Document manifest) {
        Ref ref = shared.cluster().ref(manifest);
        Value running = runningReplicas.get(ref);
        if (running == null || !hpaTargets.containsValue(ref)) {
            return manifest;
        }
        Optional<Value> stated = manifest.root().peek("spec", "replicas").filter(Value::isPresent);
        boolean undone = stated.map(count -> count.intValue(0) > 0 && count.intValue(0) < running.intValue(0))
                .orElse(true);
        return undone ? Values.document(Values.with(manifest.root(), REPLICAS, running)) : manifest;
    }

    /**
     * The version of an object to take, after those that came before it.
     *
     * @param isChange false for an object of the cluster as it was read
     * @param againstSnapshot makes a manifest comparable with a snapshot's object
     */
    Document version(Document object, boolean isChange, UnaryOperator<Document> againstSnapshot) {
        boolean isMade = object.kind().equals(Ref.POD)
                || (object.kind().equals(Ref.REPLICA_SET)
                        && object.root().find("metadata", "ownerReferences").isPresent());
        if (isMade || !InPlaceTemplates.hasTemplate(object)) {
            return strandedPods.drained(object);
        }
        Ref ref = shared.cluster().ref(object);
        Document earlier = taken.get(ref);
        Document result = isChange && earlier != null ? templates.keeping(earlier, object) : object;
        // Two manifests compare in full, with the variables and arguments that a snapshot lacks.
        boolean hasOldManifest = oldRelease.contains(ref);
        Document comparable = isChange && !hasOldManifest ? againstSnapshot.apply(object) : object;
        if (!comparable.equals(object)) {
            unseenRollouts.add(object.location());
        }
        written.put(ref, comparable);
        taken.put(ref, result);
        if (isChange) {
            touched.add(ref);
        }
        return result;
    }
}
