package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.pricing.allocatable.KubeletConfig;
import dev.bellows.pricing.allocatable.Reserves;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.GroupFields;
import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Reads what an {@code EC2NodeClass}, or EKS Auto Mode's {@code NodeClass}, says of its machines. */
final class Ec2NodeClassReader {
    private static final List<String> FAMILIES =
            List.of("AL2", "AL2023", "Bottlerocket", "Custom", "Windows2019", "Windows2022", "Windows2025");
    private static final List<String> READ = List.of(
            "amiFamily",
            "amiSelectorTerms",
            "blockDeviceMappings",
            "instanceStorePolicy",
            "kubelet",
            "ephemeralStorage");
    private static final List<String> KUBELET =
            List.of("maxPods", "podsPerCore", "kubeReserved", "systemReserved", "evictionHard", "evictionSoft");

    /** Each narrows the types. */
    private static final List<String> UNMODELLED =
            List.of("networkInterfaces", "placementGroupSelector", "connectionTracking", "cpuOptions");

    private final MachineInputs inputs;
    private final Warnings warnings;

    Ec2NodeClassReader(MachineInputs inputs, Warnings warnings) {
        this.inputs = inputs;
        this.warnings = warnings;
    }

    Ec2Machines read(NodeClassKind kind, String name, Value spec) {
        Document object = spec.document();
        if (!object.apiVersion().endsWith("/v1")) {
            throw object.root()
                    .get("apiVersion")
                    .error(object.apiVersion() + " is not served by Karpenter 1.13; migrate it to " + kind.group()
                            + "/v1");
        }
        warnings.add(
                MachineWarning.FLEET_CHOICE_ASSUMED,
                "Bellows launches the cheapest offering that Karpenter would ask EC2 Fleet for; Fleet also weighs spare capacity, above all for spot, and may choose another type or zone");
        warnOfIgnoredFields(spec);
        if (kind == NodeClassKind.AUTO_MODE) {
            warnings.add(
                    MachineWarning.AUTO_MODE_FEE_ASSUMED,
                    "the prices include EKS Auto Mode's fee, as 12% of each type's price on demand; AWS lists another for some types");
            long disk =
                    GroupFields.diskSize(spec.at("ephemeralStorage", "size")).orElse(80 * Reserves.GIB);
            return new Ec2Machines(
                    kind,
                    "Bottlerocket",
                    KubeletConfig.UNSTATED,
                    0,
                    disk,
                    false,
                    inputs.memoryOverhead(),
                    0,
                    reportedMemory(name),
                    List.of());
        }
        String family = family(spec);
        if (family.startsWith("Windows")) {
            warnings.add(
                    MachineWarning.WINDOWS_LICENCE_LEFT_OUT,
                    spec.location(),
                    "its machines have the prices of Linux, by which Karpenter chooses them; the Windows licence comes on top");
        }
        return new Ec2Machines(
                kind,
                family,
                kubelet(spec.get("kubelet")),
                spec.at("kubelet", "podsPerCore")
                        .optional(pods -> pods.intValue(0))
                        .orElse(0),
                diskBytes(spec.get("blockDeviceMappings").items(), family),
                spec.get("instanceStorePolicy")
                        .optional(policy -> policy.oneOf(List.of("RAID0")))
                        .isPresent(),
                inputs.memoryOverhead(),
                inputs.reservedEnis(),
                reportedMemory(name),
                object.root().at("status", "amis").items().stream()
                        .map(Ec2NodeClassReader::requirementsOf)
                        .toList());
    }

    private static Requirements requirementsOf(Value image) {
        return Requirements.of(image.get("requirements").items().stream()
                .map(entry -> new NodeRequirement(
                        entry.get("key").text(),
                        RequirementOperators.read(entry.get("operator")),
                        entry.get("values").textList(),
                        OptionalInt.empty()))
                .toList());
    }

    private void warnOfIgnoredFields(Value spec) {
        for (String field : UNMODELLED) {
            Value value = spec.get(field);
            if (value.isPresent() && !(value.isList() && value.items().isEmpty())) {
                warnings.add(
                        MachineWarning.NODE_CLASS_FIELD_IGNORED,
                        value.location(),
                        field + " is not modelled, so other machines may be launched than those shown");
            }
        }
        warnOfMisspellings(spec, READ, warnings);
        warnOfMisspellings(spec.get("kubelet"), KUBELET, warnings);
    }

    static void warnOfMisspellings(Value mapping, List<String> known, Warnings warnings) {
        // The API server has checked what comes from a cluster.
        if (mapping.document().isFromCluster()) {
            return;
        }
        for (Value field : mapping.entries()) {
            if (!known.contains(field.key())) {
                known.stream()
                        .filter(name -> Math.abs(name.length() - field.key().length()) <= 1)
                        .filter(name ->
                                Suggestions.nearest(field.key(), List.of(name)).isPresent())
                        .findFirst()
                        .ifPresent(name -> warnings.add(
                                MachineWarning.NODE_CLASS_FIELD_IGNORED,
                                field.location(),
                                "unknown field, which is ignored; did you mean " + name + "?"));
            }
        }
    }

    private static String family(Value spec) {
        if (spec.get("amiFamily").isPresent()) {
            return spec.get("amiFamily").oneOf(FAMILIES);
        }
        for (Value term : spec.get("amiSelectorTerms").items()) {
            Value alias = term.get("alias");
            if (alias.isPresent()) {
                return FAMILIES.stream()
                        .filter(family -> alias.text().startsWith(family.toLowerCase(Locale.ROOT) + "@"))
                        .findFirst()
                        .orElseThrow(() ->
                                alias.expected("a family and a version, such as al2023@latest or bottlerocket@latest"));
            }
        }
        return spec.get("amiSelectorTerms").isPresent() ? "Custom" : "AL2023";
    }

    private KubeletConfig kubelet(Value kubelet) {
        kubelet.get("maxPods").optional(pods -> pods.intValue(0));
        Value read = kubelet;
        for (String reserve : List.of("kubeReserved", "systemReserved")) {
            // Process ids can be reserved too, and no pod requests them.
            if (kubelet.at(reserve, "pid").isPresent()) {
                read = Values.with(read, List.of(reserve), kubelet.get(reserve).without("pid"));
            }
        }
        return GroupFields.kubelet(read, warnings);
    }

    /** The volume that is marked as the root, else the one on which the family keeps the kubelet's files. */
    private static long diskBytes(List<Value> mappings, String family) {
        boolean windows = family.startsWith("Windows");
        String device = windows ? "/dev/sda1" : family.equals("Bottlerocket") ? "/dev/xvdb" : "/dev/xvda";
        Stream<Value> byFamily = family.equals("Custom")
                ? mappings.stream().skip(Math.max(0, mappings.size() - 1))
                : mappings.stream()
                        .filter(mapping -> mapping.get("deviceName").textOr("").equals(device));
        return Stream.concat(
                        mappings.stream()
                                .filter(mapping -> mapping.get("rootVolume").booleanOr(false)),
                        byFamily)
                .flatMapToLong(mapping -> GroupFields.diskSize(mapping.at("ebs", "volumeSize")).stream())
                .findFirst()
                .orElse((windows ? 50 : 20) * Reserves.GIB);
    }

    /** The provider replaces its estimate by the least memory that a node of the type and class has reported. */
    private Map<String, Long> reportedMemory(String nodeClass) {
        Map<String, Long> least = new HashMap<>();
        for (NodeSpec node : inputs.nodesOf(nodeClass)) {
            if (node.capacity().memoryBytes() > 0) {
                least.merge(
                        node.labels().getOrDefault(Labels.INSTANCE_TYPE, ""),
                        node.capacity().memoryBytes(),
                        Math::min);
            }
        }
        return least;
    }
}
