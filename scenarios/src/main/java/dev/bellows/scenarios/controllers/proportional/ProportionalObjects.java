package dev.bellows.scenarios.controllers.proportional;

import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.controllers.SpecFactory;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.inference.sources.ProportionalCommandLine;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.scenarios.kubernetes.workload.WorkloadObjects;
import dev.bellows.scenarios.timeline.TimelineContext;
import dev.bellows.simulator.controllers.proportional.ProportionalAutoscaler;
import dev.bellows.simulator.controllers.proportional.ProportionalSpec;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the cluster-proportional-autoscalers among the Deployments, and joins each with its ConfigMap. */
final class ProportionalObjects implements ControllerObjects {
    private record Deployed(Map<String, String> flags, Value container) {}

    private final FieldReaders fields;
    private final Map<Ref, List<Deployed>> deployments = new TreeMap<>(WorkloadObjects.BY_NAME);
    /** The data of the ConfigMaps that could be theirs. Others can be large, so only their places are kept. */
    private final Map<Ref, Value> parameters = new HashMap<>();

    private final Map<Ref, Location> configMaps = new HashMap<>();
    /** Those of each Deployment, one for each container. */
    private final ObjectStore<List<ProportionalAutoscaler>> autoscalers = new ObjectStore<>();

    ProportionalObjects(FieldReaders fields) {
        this.fields = fields;
    }

    @Override
    public void observe(Document document) {
        Value root = document.root();
        if (document.kind().equals(Ref.DEPLOYMENT)) {
            boolean stopped = root.peek("spec", "replicas")
                    .filter(replicas -> replicas.text().equals("0"))
                    .isPresent();
            List<Deployed> found =
                    root
                            .find("spec", "template", "spec", "containers")
                            .filter(list -> list.isList() && !stopped)
                            .stream()
                            .flatMap(list -> list.items().stream())
                            .flatMap(container ->
                                    ProportionalCommandLine.flags(container)
                                            .map(flags -> new Deployed(flags, container))
                                            .stream())
                            .toList();
            if (!found.isEmpty() || deployments.containsKey(refOf(document))) {
                deployments.put(refOf(document), found);
            }
        } else if (document.kind().equals("ConfigMap")) {
            Ref ref = refOf(document);
            configMaps.put(ref, document.location());
            parameters.remove(ref);
            if (ProportionalReader.MODES.stream()
                    .anyMatch(mode -> root.find("data", mode).isPresent())) {
                parameters.put(ref, root.get("data"));
            }
        }
    }

    @Override
    public void finishBatch(Batch batch) {
        deployments.forEach((ref, containers) -> {
            List<ProportionalAutoscaler> running =
                    containers.stream().flatMap(one -> read(ref, one).stream()).toList();
            if (!running.equals(autoscalers.latest(ref).orElse(List.of()))) {
                autoscalers.put(ref, batch.second(), running, Location.NOWHERE);
            }
        });
    }

    private Optional<ProportionalAutoscaler> read(Ref deployment, Deployed deployed) {
        String namespace = ProportionalCommandLine.namespace(deployed.flags, deployment.namespace());
        ProportionalReader reader = new ProportionalReader(deployed.flags, deployed.container, namespace);
        if (reader.hasUnknownVariable()) {
            return unknown(deployed, "a flag holds a variable whose value is not in the manifest");
        }
        if (deployed.flags.isEmpty()) {
            return unknown(deployed, "its command line is not in the manifest");
        }
        Ref configMap = new Ref("ConfigMap", namespace, reader.required("configmap"));
        Value data = parameters.get(configMap);
        Location place = configMaps.get(configMap);
        if (data != null) {
            return Optional.of(reader.fromConfigMap(data));
        }
        if (place != null) {
            throw new InputException(place, "data must have one key, linear or ladder, as " + deployment + " reads it");
        }
        return reader.fromDefaults()
                .or(() -> unknown(deployed, "its ConfigMap " + configMap.qualifiedName() + " is not in the input"));
    }

    private Optional<ProportionalAutoscaler> unknown(Deployed deployed, String why) {
        fields.warnings()
                .add(
                        ProportionalInputWarning.PROPORTIONAL_PARAMETERS_UNKNOWN,
                        deployed.container.location(),
                        why + ", so what it scales keeps its replicas");
        return Optional.empty();
    }

    private Ref refOf(Document document) {
        return new Ref(document.kind(), fields.identities().namespaceOr(document.namespace()), document.name());
    }

    @Override
    public boolean takes(Document document) {
        return false;
    }

    @Override
    public void add(Document document, long second) {
        // Its objects are of Kubernetes' own kinds, which it only observes.
    }

    @Override
    public void delete(Ref ref, long second) {
        if (deployments.remove(ref) != null) {
            autoscalers.delete(ref, second);
        }
    }

    @Override
    public List<Ref> names() {
        return List.of();
    }

    @Override
    public Map<Ref, InputException> faults() {
        return Map.of();
    }

    @Override
    public SpecFactory read(TimelineContext context) {
        return (events, warnings, refusals) -> SpecFactory.unlessEmpty(
                new ProportionalSpec(
                        autoscalers.entries(events).stream()
                                .flatMap(entry -> each(entry.versions()).stream())
                                .toList(),
                        Map.of()),
                ProportionalSpec.NONE);
    }

    /** A new version is a restart, which polls at its own pace. */
    private static List<ObjectVersions<ProportionalAutoscaler>> each(
            ObjectVersions<List<ProportionalAutoscaler>> versions) {
        List<ObjectVersions<ProportionalAutoscaler>> all = new ArrayList<>();
        versions.bySecond().forEach((second, running) -> {
            long until = Objects.requireNonNullElse(versions.bySecond().higherKey(second), versions.until());
            running.forEach(one -> all.add(new ObjectVersions<>(new TreeMap<>(Map.of(second, one)), until)));
        });
        return all;
    }
}
