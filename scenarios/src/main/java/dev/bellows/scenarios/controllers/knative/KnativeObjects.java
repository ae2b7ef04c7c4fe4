package dev.bellows.scenarios.controllers.knative;

import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.controllers.SpecFactory;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.scenarios.timeline.TimelineContext;
import dev.bellows.simulator.controllers.knative.KnativeSpec;
import dev.bellows.simulator.controllers.knative.kpa.KnativeService;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Collects the Knative Services of one input, and the ConfigMaps that govern them. Since those come in any order, a
 * Service is read only at the end of its batch. As with the pod autoscalers, a fault is kept for a simulation to
 * raise, and a plan only warns of it.
 */
final class KnativeObjects implements ControllerObjects {
    /** The label by which everything that Knative makes for a Service names it. */
    static final String SERVICE_LABEL = "serving.knative.dev/service";

    private record Version(ObjectIdentity id, Document document) {}

    private final FieldReaders fields;
    private final WorkloadObjects workloads;
    private final ConfigMaps configMaps;
    private final ObjectStore<KnativeService> services = new ObjectStore<>();
    private final Map<Ref, List<Version>> pending = new LinkedHashMap<>();
    private final Map<Ref, Version> current = new LinkedHashMap<>();
    private final Map<Ref, InputException> faults = new LinkedHashMap<>();
    private final Revisions revisions;

    /** The earlier revisions to which each Service has ever routed. */
    private final Map<Ref, Set<Ref>> routed = new HashMap<>();

    private boolean reconfigured;

    KnativeObjects(FieldReaders fields, WorkloadObjects workloads) {
        this.fields = fields;
        this.workloads = workloads;
        // The pods of a revision have their Service's label too, so the revision must be asked first.
        workloads.addCustomKind(new RevisionWorkloadKind());
        workloads.addCustomKind(new ServiceWorkloadKind());
        revisions = new Revisions(fields.warnings());
        configMaps = new ConfigMaps(fields.warnings());
    }

    @Override
    public void observe(Document document) {
        revisions.observe(document, fields.identities().namespaceOr(document.namespace()));
    }

    @Override
    public boolean takes(Document document) {
        return isService(document) || ConfigMaps.takes(document);
    }

    @Override
    public Optional<Ref> ownerOf(Document document) {
        if (!document.group().equals(KnativeInput.GROUP)) {
            return Optional.empty();
        }
        String namespace = fields.identities().namespaceOr(document.namespace());
        return document.root()
                .peek("metadata", "labels", SERVICE_LABEL)
                .map(label -> new Ref(KnativeService.KIND, namespace, label.text()));
    }

    @Override
    public void add(Document document, long second) {
        String namespace = fields.identities().namespaceOr(document.namespace());
        try {
            if (isService(document)) {
                document.warnOfRepeatedKeys(fields.warnings());
                ObjectIdentity id = fields.identities().read(document.root());
                pending.computeIfAbsent(id.ref(KnativeService.KIND), unused -> new ArrayList<>())
                        .add(new Version(id, document));
            } else {
                reconfigured |= configMaps.add(document, namespace);
            }
        } catch (InputException fault) {
            faults.putIfAbsent(
                    new Ref(isService(document) ? KnativeService.KIND : document.kind(), namespace, document.name()),
                    fault);
        }
    }

    @Override
    public void finishBatch(Batch batch) {
        long second = batch.second();
        Map<Ref, InputException> found = new LinkedHashMap<>();
        if (reconfigured) {
            for (Map.Entry<Ref, Version> running : List.copyOf(current.entrySet())) {
                if (!pending.containsKey(running.getKey())) {
                    read(running.getValue(), second, new ValidationErrors(fields.warnings(), true), true);
                }
            }
        }
        pending.forEach((ref, versions) -> {
            Version last = versions.get(versions.size() - 1);
            // An earlier version only tells which template the pods of a dump came from.
            versions.subList(0, versions.size() - 1)
                    .forEach(earlier -> read(earlier, second, new ValidationErrors(new Warnings(), true), false));
            read(last, second, new ValidationErrors(fields.warnings(), last.id().stored()), true)
                    .ifPresent(fault -> found.put(ref, fault));
        });
        if (!current.isEmpty() || !found.isEmpty()) {
            configMaps.faults().forEach(faults::putIfAbsent);
        }
        found.forEach(faults::putIfAbsent);
        pending.clear();
        reconfigured = false;
    }

    /** A Service states no replicas: its autoscaler sets them. */
    @Override
    public boolean keepsReplicas(Ref workload) {
        return workload.kind().equals(KnativeService.KIND) || workload.kind().equals(KnativeService.REVISION_KIND);
    }

    @Override
    public SpecFactory read(TimelineContext context) {
        TrafficReader traffic = new TrafficReader(
                context.scenario().field("traffic"), services(), context.arrivals(), context.warnings());
        return (events, warnings, refusals) ->
                SpecFactory.unlessEmpty(new KnativeSpec(traffic.of(services.entries(events))), KnativeSpec.NONE);
    }

    @Override
    public void delete(Ref ref, long second) {
        Version deleted = current.remove(ref);
        services.delete(ref, second);
        if (deleted != null) {
            readRevisions(deleted, Map.of(), second, false);
        }
    }

    @Override
    public List<Ref> names() {
        return services.names().stream()
                .filter(ref -> ref.kind().equals(KnativeService.KIND))
                .toList();
    }

    @Override
    public Map<Ref, InputException> faults() {
        return new LinkedHashMap<>(faults);
    }

    /** All that there ever were. */
    List<ObjectStore.Entry<KnativeService>> services() {
        return services.entries();
    }

    /** Returns the first fault. */
    private Optional<InputException> read(Version version, long second, ValidationErrors errors, boolean last) {
        try {
            Value root = version.document().root();
            root.at("spec", "template").required();
            Revisions.Routes routes = revisions.routes(root, version.id().namespace());
            ServiceReader.Result result = reader(errors).read(version.id(), root, routes.latest());
            workloads.addCustom(result.workload());
            put(result.service(), version, second);
            current.put(result.service().ref(), version);
            if (last) {
                readRevisions(version, routes.earlier(), second, true);
            }
            return errors.first();
        } catch (InputException unreadable) {
            return Optional.of(unreadable);
        }
    }

    /** One that is no longer routed to loses its {@code min-scale}, and its autoscaler takes it to zero. */
    private void readRevisions(Version service, Map<Ref, Integer> percents, long second, boolean makesPods) {
        Set<Ref> all = routed.computeIfAbsent(service.id().ref(KnativeService.KIND), unused -> new LinkedHashSet<>());
        for (Ref ref : Stream.concat(all.stream(), percents.keySet().stream())
                .distinct()
                .toList()) {
            Integer percent = percents.get(ref);
            // Knative has accepted it already, or its faults are those of the Service's template.
            ServiceReader.Result result = reader(new ValidationErrors(new Warnings(), true))
                    .readRevision(
                            ref,
                            service.id(),
                            revisions.templateOf(ref),
                            percent == null ? OptionalInt.empty() : OptionalInt.of(percent),
                            service.document().location());
            if (makesPods) {
                workloads.addCustom(result.workload());
            }
            put(result.service(), service, second);
            all.add(ref);
        }
    }

    private ServiceReader reader(ValidationErrors errors) {
        return new ServiceReader(fields, workloads.templates(), configMaps, errors);
    }

    private void put(KnativeService service, Version version, long second) {
        if (!services.latest(service.ref()).equals(Optional.of(service))) {
            services.put(service.ref(), second, service, version.document().location());
        }
    }

    private static boolean isService(Document document) {
        return document.kind().equals("Service") && document.apiVersion().equals("serving.knative.dev/v1");
    }
}
