package dev.bellows.scenarios.kubernetes.pod;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Looks into and copies the specs that {@link PodSpecReader} makes. fabric8's builders take too long to load. */
final class PodSpecs {
    private PodSpecs() {}

    static List<Container> allContainers(PodSpec spec) {
        List<Container> all = new ArrayList<>(spec.getInitContainers());
        all.addAll(spec.getContainers());
        return all;
    }

    static boolean usesResourceClaims(PodSpec spec) {
        return allContainers(spec).stream()
                .anyMatch(container -> !container.getResources().getClaims().isEmpty());
    }

    static @Nullable Container container(PodSpec spec, String name) {
        for (List<Container> containers : List.of(spec.getContainers(), spec.getInitContainers())) {
            for (Container container : containers) {
                if (container.getName().equals(name)) {
                    return container;
                }
            }
        }
        return null;
    }

    /** A copy whose containers, volumes, selector and tolerations may be added to. */
    static PodSpec copy(PodSpec spec) {
        PodSpec copy = new PodSpec();
        copy.setContainers(new ArrayList<>(spec.getContainers()));
        copy.setInitContainers(new ArrayList<>(spec.getInitContainers()));
        copy.setVolumes(new ArrayList<>(spec.getVolumes()));
        copy.setNodeSelector(new TreeMap<>(spec.getNodeSelector()));
        copy.setTolerations(new ArrayList<>(spec.getTolerations()));
        copy.setHostNetwork(spec.getHostNetwork());
        copy.setResources(spec.getResources());
        copy.setOverhead(spec.getOverhead());
        copy.setRuntimeClassName(spec.getRuntimeClassName());
        copy.setPriorityClassName(spec.getPriorityClassName());
        copy.setPriority(spec.getPriority());
        copy.setActiveDeadlineSeconds(spec.getActiveDeadlineSeconds());
        copy.setPreemptionPolicy(spec.getPreemptionPolicy());
        copy.setTerminationGracePeriodSeconds(spec.getTerminationGracePeriodSeconds());
        copy.setSchedulingGates(spec.getSchedulingGates());
        copy.setAffinity(spec.getAffinity());
        copy.setTopologySpreadConstraints(spec.getTopologySpreadConstraints());
        return copy;
    }

    /** A copy whose requests and limits may be changed. */
    static Container copy(Container container) {
        Container copy = new Container();
        copy.setName(container.getName());
        copy.setImage(container.getImage());
        copy.setRestartPolicy(container.getRestartPolicy());
        copy.setPorts(container.getPorts());
        copy.setResources(new ResourceRequirements(
                container.getResources().getClaims(),
                new TreeMap<>(container.getResources().getLimits()),
                new TreeMap<>(container.getResources().getRequests())));
        return copy;
    }
}
