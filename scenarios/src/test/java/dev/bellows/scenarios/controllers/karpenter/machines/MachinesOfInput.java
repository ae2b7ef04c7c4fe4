package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.ScenarioFormat;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The machines of a pool whose class is named {@code default}, for tests. */
final class MachinesOfInput {
    final Warnings warnings = new Warnings();
    final List<NodeSpec> nodes = new ArrayList<>();

    private final NodeClassKind kind;
    private String nodeClass = "spec: {}";
    private String requirements = "[]";
    private String settings = "{}";
    private String pricing = "{}";

    MachinesOfInput(NodeClassKind kind) {
        this.kind = kind;
    }

    static MachinesOfInput ec2() {
        return new MachinesOfInput(NodeClassKind.EC2);
    }

    MachinesOfInput spec(String fields) {
        nodeClass = "spec: {" + fields + "}";
        return this;
    }

    MachinesOfInput status(String fields) {
        nodeClass += "\nstatus: {" + fields + "}";
        return this;
    }

    MachinesOfInput requiring(String key, String values) {
        requirements = "[{key: " + key + ", operator: In, values: [" + values + "]}]";
        return this;
    }

    MachinesOfInput settings(String fields) {
        settings = "{" + fields + "}";
        return this;
    }

    MachinesOfInput pricing(String fields) {
        pricing = "{" + fields + "}";
        return this;
    }

    MachinesOfInput node(String type, String zone, String memory) {
        nodes.add(NodeSpec.builder(Resources.of("2", memory))
                .labels(Map.of(KarpenterLabels.NODE_POOL, "pool", Labels.INSTANCE_TYPE, type, Labels.ZONE, zone))
                .build());
        return this;
    }

    Document classDocument() {
        return document(kind.group() + "/v1", kind.objectKind().name(), "default", nodeClass);
    }

    NodeClass load() {
        return load(classDocument());
    }

    NodeClass load(Document itsClass) {
        Document pool = document(
                "karpenter.sh/v1",
                "NodePool",
                "pool",
                "spec: {template: {spec: {requirements: " + requirements + ", nodeClassRef: {name: default, kind: "
                        + kind.objectKind().name() + "}}}}");
        Map<String, Value> variables = new HashMap<>();
        Source.text("settings", settings).value().entries().forEach(entry -> variables.put(entry.key(), entry));
        ScenarioSpec scenario = new ScenarioSpec(
                ScenarioFormat.withoutControllers(),
                document("bellows.dev/v1", "Scenario", "test", "spec: {pricing: " + pricing + "}"));
        MachineInputs inputs = new MachineInputs(List.of(pool), List.of(itsClass), List.of(), nodes, variables);
        return new CatalogMachines(inputs, scenario, getClass().getClassLoader(), warnings)
                .nodeClass(pool.root().at("spec", "template", "spec", "nodeClassRef"), Optional.of(itsClass));
    }

    Optional<InstanceType> find(String name) {
        return load().instanceTypes().stream()
                .filter(type -> type.name().equals(name))
                .findFirst();
    }

    InstanceType type(String name) {
        return find(name).orElseThrow();
    }

    long count(MachineWarning code) {
        return warnings.diagnostics().stream().filter(code::describes).count();
    }

    static Document document(String apiVersion, String kind, String name, String body) {
        List<Document> read = new ArrayList<>();
        Source.text(
                        "test.yaml",
                        "apiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata: {name: " + name + "}\n" + body)
                .read(read::add);
        return read.get(0);
    }
}
