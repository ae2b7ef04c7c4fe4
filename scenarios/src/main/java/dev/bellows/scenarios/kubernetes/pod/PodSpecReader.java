package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.PodSchedulingGate;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceClaim;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Checks a pod's spec and keeps the fields that bear on capacity. A text that is not stated is kept as empty. */
final class PodSpecReader {
    static final List<String> PREEMPTION_POLICIES = List.of("PreemptLowerPriority", "Never");

    private static final List<String> PROTOCOLS = List.of("TCP", "UDP", "SCTP");
    private static final List<String> RESTART_POLICIES = List.of("Always", "OnFailure", "Never");
    private static final int DEFAULT_GRACE_SECONDS = 30;
    private static final int HIGHEST_PORT = 65_535;

    private final FieldReaders fields;
    private final PlacementReader placement;

    PodSpecReader(FieldReaders fields) {
        this.fields = fields;
        placement = new PlacementReader(fields);
    }

    /** The status, absent for a template, tells what the containers of a resized pod hold. */
    PodSpec read(Value spec, Value affinity, PodVolumes volumes, Value status) {
        fields.known().check(spec, PodSpec.class);
        PodSpec read = new PodSpec();
        read.setHostNetwork(spec.get("hostNetwork").booleanOr(false));
        read.setContainers(containers(spec.get("containers"), read.getHostNetwork()));
        if (read.getContainers().isEmpty()) {
            throw spec.get("containers").error("a pod needs at least one container");
        }
        read.setInitContainers(containers(spec.get("initContainers"), read.getHostNetwork()));
        InPlaceResizes.apply(fields.amounts(), status, read);
        read.setResources(podResources(spec.get("resources")));
        read.setOverhead(fields.amounts().ofPod(spec.get("overhead")));
        read.setRuntimeClassName(spec.get("runtimeClassName").textOr(""));
        read.setPriorityClassName(spec.get("priorityClassName").textOr(""));
        read.setActiveDeadlineSeconds(spec.get("activeDeadlineSeconds")
                .optional(seconds -> seconds.longValue(0, Long.MAX_VALUE))
                .orElse(null));
        read.setPriority(spec.get("priority").optional(Value::intValue).orElse(null));
        read.setPreemptionPolicy(KnownFields.choice(spec.get("preemptionPolicy"), PREEMPTION_POLICIES, ""));
        read.setTerminationGracePeriodSeconds(spec.get("terminationGracePeriodSeconds")
                .optional(seconds -> seconds.longValue(Integer.MIN_VALUE, 1L << 40))
                .orElse((long) DEFAULT_GRACE_SECONDS));
        read.setVolumes(volumes.local().stream().map(PodSpecReader::volume).toList());
        read.setSchedulingGates(spec.get("schedulingGates").items().stream()
                .map(gate -> new PodSchedulingGate(gate.get("name").textOr("")))
                .toList());
        placement.read(spec, affinity, read);
        return read;
    }

    private List<Container> containers(Value list, boolean hostNetwork) {
        List<Container> containers = new ArrayList<>();
        for (Value item : list.items()) {
            fields.known().check(item.required(), Container.class);
            Container container = new Container();
            container.setName(item.get("name").textOr(""));
            container.setImage(item.get("image").textOr(""));
            container.setRestartPolicy(KnownFields.choice(item.get("restartPolicy"), RESTART_POLICIES, ""));
            container.setResources(resources(item.get("resources")));
            container.setPorts(ports(item.get("ports"), hostNetwork));
            containers.add(container);
        }
        return containers;
    }

    private ResourceRequirements resources(Value resources) {
        fields.known().check(resources, ResourceRequirements.class);
        Map<String, Quantity> requests = fields.amounts().ofPod(resources.get("requests"));
        Map<String, Quantity> limits = fields.amounts().ofPod(resources.get("limits"));
        limits.forEach((name, limit) -> {
            Quantity request = requests.get(name);
            if (request != null && PodRequests.exact(request).compareTo(PodRequests.exact(limit)) > 0) {
                fields.warnings()
                        .add(
                                PodWarning.REQUEST_ABOVE_LIMIT,
                                resources.at("requests", name).location(),
                                "is above its limit, which the API server would refuse; the request is used");
            }
        });
        List<ResourceClaim> claims = resources.get("claims").items().stream()
                .map(claim -> new ResourceClaim(claim.get("name").textOr(""), ""))
                .toList();
        return new ResourceRequirements(claims, limits, requests);
    }

    private ResourceRequirements podResources(Value resources) {
        ResourceRequirements read = resources(resources);
        for (String side : List.of("requests", "limits")) {
            for (Value entry : resources.get(side).entries()) {
                if (!PodRequests.isPodLevel(entry.key())) {
                    throw entry.error("only cpu, memory and huge pages can be set for a whole pod");
                }
            }
        }
        return read;
    }

    /** Only those that are, or will be, ports of the node. */
    private List<ContainerPort> ports(Value list, boolean hostNetwork) {
        List<ContainerPort> ports = new ArrayList<>();
        for (Value item : list.items()) {
            fields.known().check(item, ContainerPort.class);
            int hostPort =
                    item.get("hostPort").optional(value -> port(value, 0)).orElse(0);
            if (hostPort > 0 || hostNetwork) {
                ContainerPort port = new ContainerPort();
                port.setHostPort(hostPort);
                port.setContainerPort(hostPort > 0 ? hostPort : port(item.get("containerPort"), 1));
                port.setProtocol(KnownFields.choice(item.get("protocol"), PROTOCOLS, "TCP"));
                port.setHostIP(item.get("hostIP").textOr(""));
                ports.add(port);
            }
        }
        return ports;
    }

    private static int port(Value value, int lowest) {
        return (int) value.longValue(lowest, HIGHEST_PORT);
    }

    private static Volume volume(String name) {
        Volume volume = new Volume();
        volume.setName(name);
        return volume;
    }
}
