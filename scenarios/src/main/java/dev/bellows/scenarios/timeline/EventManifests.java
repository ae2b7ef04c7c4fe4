package dev.bellows.scenarios.timeline;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Folders;
import dev.bellows.scenarios.document.Overrides;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.kubernetes.AppliedManifests;
import dev.bellows.scenarios.kubernetes.KubernetesObjects;
import dev.bellows.scenarios.kubernetes.SiblingFolders;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.scenarios.kubernetes.workload.WorkloadPart;
import dev.bellows.scenarios.kubernetes.workload.WorkloadWarning;
import dev.bellows.scenarios.timeline.series.TimelineWarning;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.timeline.Event;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the manifests that events apply and delete, and keeps track of which objects there are. */
final class EventManifests {
    private static final Pattern LIKE_A_PATH = Pattern.compile("(?i).*(\\.ya?ml|\\.json|/)");

    private final KubernetesObjects objects;
    private final Overrides overrides;
    private final PodTimes times;
    private final Warnings warnings;
    private final ObjectNames present;
    private final ObjectNames ever;
    private final Map<Ref, WorkloadPart> parts;
    private final Map<Ref, Workload> untouched = new HashMap<>();
    private final Map<Ref, Workload> firstVersions = new HashMap<>();

    /** A dump has a great many pods, and only a {@code delete} can name one, so they are listed when one first does. */
    private List<Pod> unlisted;

    EventManifests(Cluster cluster, KubernetesObjects objects, Overrides overrides, PodTimes times, Warnings warnings) {
        this.objects = objects;
        present = new ObjectNames(objects.kinds());
        ever = new ObjectNames(objects.kinds());
        this.overrides = overrides;
        this.times = times;
        this.warnings = warnings;
        cluster.workloads().forEach(workload -> untouched.put(workload.ref(), workload));
        note(cluster.workloads(), cluster.daemonSets(), List.of(), cluster.budgets());
        noteCustom();
        parts = objects.parts();
        parts.forEach(present::addPart);
        parts.forEach(ever::addPart);
        unlisted = cluster.pods();
    }

    /** The objects that are there after the events so far. */
    ObjectNames present() {
        return present;
    }

    /** Those that were there at any time. */
    ObjectNames ever() {
        return ever;
    }

    /** Each workload that was there at any time, as it first was. */
    Map<Ref, Workload> workloads() {
        return firstVersions;
    }

    /** Those of the input. */
    Map<Ref, WorkloadPart> parts() {
        return parts;
    }

    void touch(Ref workload) {
        untouched.remove(ever.workloadOf(workload));
    }

    Event apply(Duration at, Value paths) {
        List<Document> documents = documents(paths.itemsOrSelf(), true).stream()
                .map(overrides::applyToLaterObject)
                .toList();
        AppliedManifests applied = objects.apply(documents, Clock.seconds(at));
        noteCustom();
        WorkloadObjects.Result made = applied.objects();
        if (made.daemonSets().isEmpty()
                && documents.stream().noneMatch(objects::isCustom)
                && made.pods().isEmpty()
                && applied.budgets().isEmpty()
                && !made.workloads().isEmpty()
                && made.workloads().stream().allMatch(workload -> workload.equals(untouched.get(workload.ref())))) {
            warnings.add(
                    TimelineWarning.APPLY_CHANGES_NOTHING,
                    paths.location(),
                    "changes nothing, as the cluster starts with these workloads; do not name what is applied later as a PATH or an include too");
        }
        made.workloads().forEach(workload -> touch(workload.ref()));
        note(made.workloads(), made.daemonSets(), made.pods(), applied.budgets());
        return new Event.Apply(
                at, made.workloads(), applied.keepReplicas(), made.daemonSets(), made.pods(), applied.budgets());
    }

    Event delete(Duration at, Value targets) {
        note(List.of(), List.of(), unlisted, List.of());
        unlisted = List.of();
        Set<Ref> deleted = new LinkedHashSet<>();
        for (Value target : targets.itemsOrSelf()) {
            if (LIKE_A_PATH.matcher(target.text()).matches() || Files.exists(Folders.resolve(target))) {
                documents(List.of(target), false)
                        .forEach(document -> named(document, target).ifPresent(deleted::add));
            } else {
                deleted.add(present.find(target));
            }
        }
        List.copyOf(deleted).forEach(ref -> deleted.addAll(present.workloadsOf(ref)));
        for (Ref ref : deleted) {
            if (ref.kind().equals(Ref.JOB) && parts.containsKey(ref)) {
                warnings.add(
                        WorkloadWarning.EVENT_CANNOT_CHANGE_OBJECT,
                        targets.location(),
                        "leaves " + ref + " running, as it is a part of " + ever.workloadOf(ref)
                                + "; delete that instead");
            }
            touch(ref);
            present.remove(ref);
            objects.forget(ref, Clock.seconds(at));
        }
        return new Event.Delete(at, List.copyOf(deleted));
    }

    private Optional<Ref> named(Document document, Value target) {
        Optional<Ref> named = objects.nameOf(document).filter(ref -> present.isKind(ref.kind()));
        if (named.isPresent() && !present.contains(named.get())) {
            throw target.error("holds " + named.get().toString().replace("//", "/")
                    + ", which is not in the cluster at that time");
        }
        return named;
    }

    private void noteCustom() {
        objects.customNames().forEach(present::add);
        objects.workloadsByName().forEach(present::addStandIn);
        objects.workloadsByName().forEach(ever::addStandIn);
        objects.customFaults().forEach(present::refuse);
        objects.customFaults().forEach(ever::refuse);
    }

    private void note(List<Workload> workloads, List<DaemonSet> sets, List<Pod> pods, List<DisruptionBudget> budgets) {
        for (Ref ref : ObjectNames.refs(workloads, sets, pods, budgets)) {
            present.add(ref);
            ever.add(ref);
        }
        workloads.forEach(workload -> firstVersions.putIfAbsent(workload.ref(), workload));
        workloads.forEach(workload -> times.note(workload, objects.originOf(workload.ref())));
    }

    private List<Document> documents(List<Value> paths, boolean applying) {
        List<Document> documents = new ArrayList<>();
        for (Value named : paths) {
            Path path = Folders.existing(named);
            boolean folder = Files.isDirectory(path);
            int before = documents.size();
            List<Path> files = folder ? Folders.files(path) : List.of(path);
            SiblingFolders siblings = new SiblingFolders(files, objects);
            for (Path file : files) {
                Source.file(file).read(document -> {
                    if (ScenarioSpec.isScenario(document)) {
                        throw named.error(file + " holds a Scenario; an event takes only Kubernetes objects");
                    }
                    // Folders also hold values.yaml and the like.
                    if (!folder
                            || !document.kind().isEmpty()
                            || document.root().get("metadata").isPresent()) {
                        documents.add(document);
                        siblings.add(file, document);
                    }
                });
            }
            if (applying) {
                siblings.check();
            }
            if (documents.size() == before) {
                warnings.add(TimelineWarning.APPLY_WITHOUT_OBJECTS, named.location(), "holds no objects");
            }
        }
        return documents;
    }
}
