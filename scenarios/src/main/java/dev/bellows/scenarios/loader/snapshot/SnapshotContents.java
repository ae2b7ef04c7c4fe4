package dev.bellows.scenarios.loader.snapshot;

import dev.bellows.expanders.PriorityTable;
import dev.bellows.scenarios.controllers.ControllerInput;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.document.ObjectKinds;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.inference.sources.ContainerStartup;
import dev.bellows.scenarios.kubernetes.ControllerVariables;
import dev.bellows.scenarios.kubernetes.FieldTrimmer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What this release wants of a cluster, put together from its readers' own lists. Immutable. */
public final class SnapshotContents {
    static final String KUBE_SYSTEM = "kube-system";
    static final String STATUS = "cluster-autoscaler-status";
    static final ConfigMapName VPC_CNI = new ConfigMapName(KUBE_SYSTEM, "amazon-vpc-cni");
    static final ApiKind CONFIG_MAP = new ApiKind("", "ConfigMap");

    private final List<ControllerInput> controllers;
    private final Set<ApiKind> kinds = new TreeSet<>();

    public SnapshotContents(List<ControllerInput> controllers) {
        this.controllers = List.copyOf(controllers);
        FieldTrimmer.builtInGroups().forEach((kind, group) -> kinds.add(new ApiKind(group, kind)));
        kinds.remove(CONFIG_MAP);
        controllers.forEach(controller -> named(controller.kinds()).forEach(kinds::add));
        named(ObjectKinds.MACHINES).forEach(kinds::add);
        for (String listed : FieldTrimmer.alsoListedKinds()) {
            int slash = listed.indexOf('/');
            kinds.add(new ApiKind(listed.substring(0, slash), listed.substring(slash + 1)));
        }
    }

    /** The kinds to list that are known by name, in order. ConfigMaps are not listed. */
    public List<ApiKind> kinds() {
        return List.copyOf(kinds);
    }

    /** Whether to list this kind: one of {@link #kinds()}, or any provider's machine template for Cluster API. */
    public boolean reads(ApiKind kind) {
        return kinds.contains(kind) || ObjectKinds.isMachineTemplate(kind.group(), kind.kind());
    }

    /** Every ConfigMap that is read, where it usually is. */
    public List<ConfigMapName> usualConfigMaps() {
        return Stream.concat(builtInConfigMaps().stream(), configMapsOfControllers(kinds).stream())
                .toList();
    }

    /** See {@link ControllerInput#variables()}. */
    public List<ControllerVariables> variables() {
        return controllers.stream()
                .flatMap(controller -> controller.variables().stream())
                .toList();
    }

    static List<ConfigMapName> builtInConfigMaps() {
        return List.of(
                new ConfigMapName(KUBE_SYSTEM, STATUS),
                new ConfigMapName(KUBE_SYSTEM, PriorityTable.CONFIG_MAP),
                VPC_CNI);
    }

    List<ConfigMapName> configMapsOfControllers(Set<ApiKind> served) {
        return installed(served)
                .flatMap(controller -> controller.configMaps().stream())
                .map(ref -> new ConfigMapName(ref.namespace(), ref.name()))
                .toList();
    }

    /** The variables that matter where these kinds are served; a controller's as {@code application/NAME}. */
    List<String> variableNames(Set<ApiKind> served) {
        List<String> names = new ArrayList<>(ContainerStartup.builtInVariables());
        installed(served)
                .flatMap(controller -> controller.variables().stream())
                .forEach(own -> own.names().forEach(name -> names.add(own.application() + "/" + name)));
        return names;
    }

    ContainerStartup startup() {
        return ContainerStartup.forInference(variables());
    }

    /** The part of an object with this template whose change replaces its pods. */
    Value revisionOf(Document object, Value template) {
        return controllers.stream()
                .flatMap(controller -> controller.revisionOf(object).stream())
                .findFirst()
                .orElse(template);
    }

    private Stream<ControllerInput> installed(Set<ApiKind> served) {
        return controllers.stream()
                .filter(controller -> controller.kinds().isEmpty()
                        || named(controller.kinds()).anyMatch(served::contains));
    }

    private static Stream<ApiKind> named(List<ObjectKind> kinds) {
        return kinds.stream().flatMap(kind -> kind.groups().stream().map(group -> new ApiKind(group, kind.name())));
    }
}
