package dev.bellows.scenarios.kubernetes.pod;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A change to a custom resource's pod, to be done to the pod that its operator really makes. That one has containers
 * and rules of which the resource says nothing, and they stay.
 *
 * @param isKnownToRun whether {@code before} is what the cluster has. If not, only the pod shows what is new
 */
public record OperatorEdit(PodTemplate before, PodTemplate after, boolean isKnownToRun) {
    /** A running pod as a template. Its claims are its own. */
    public static PodTemplate copyOf(PodTemplate pod) {
        return new PodTemplate(
                pod.namespace(),
                pod.labels(),
                pod.annotations(),
                pod.spec(),
                List.of(),
                false,
                pod.admitted(),
                pod.location());
    }

    /** Equal to {@code made} if nothing that bears on capacity changes. */
    public PodTemplate applyTo(PodTemplate made) {
        PodSpec result = PodSpecs.copy(made.spec());
        editContainers(result);
        take(result, PodSpec::getInitContainers, PodSpec::setInitContainers, OperatorEdit::sizes);
        take(result, PodSpec::getNodeSelector, PodSpec::setNodeSelector, value -> value);
        take(result, PodSpec::getTolerations, PodSpec::setTolerations, value -> value);
        take(result, PodSpec::getAffinity, PodSpec::setAffinity, value -> value);
        take(result, PodSpec::getTopologySpreadConstraints, PodSpec::setTopologySpreadConstraints, value -> value);
        take(result, PodSpec::getRuntimeClassName, PodSpec::setRuntimeClassName, value -> value);
        take(result, PodSpec::getPriorityClassName, PodSpec::setPriorityClassName, value -> value);
        if (!result.getPriorityClassName().equals(made.spec().getPriorityClassName())) {
            result.setPriority(null);
        }
        return result.equals(made.spec()) ? made : made.withSpec(result).withLabels(after.labels());
    }

    private static Object sizes(List<Container> containers) {
        return containers.stream().map(Container::getResources).toList();
    }

    private <T> void take(
            PodSpec result, Function<PodSpec, T> field, BiConsumer<PodSpec, T> setter, Function<T, Object> bearing) {
        if (!bearing.apply(field.apply(before.spec())).equals(bearing.apply(field.apply(after.spec())))) {
            setter.accept(result, field.apply(after.spec()));
        }
    }

    private void editContainers(PodSpec result) {
        List<Container> containers = new ArrayList<>(result.getContainers());
        List<Container> wanted = after.spec().getContainers();
        for (int i = 0; i < wanted.size(); i++) {
            Container next = wanted.get(i);
            Container earlier =
                    i == 0 ? before.spec().getContainers().get(0) : PodSpecs.container(before.spec(), next.getName());
            // A declaration need not know the name of the first container.
            int place = Math.max(
                    containers.stream().map(Container::getName).toList().indexOf(next.getName()), i == 0 ? 0 : -1);
            boolean changed = earlier == null || !earlier.getResources().equals(next.getResources());
            if (place < 0) {
                if (changed) {
                    containers.add(next);
                }
            } else if (changed || (i == 0 && !isKnownToRun && !hasRequestsOf(containers.get(place), next))) {
                Container resized = PodSpecs.copy(containers.get(place));
                resized.setResources(withRequests(next).getResources());
                containers.set(place, resized);
            }
        }
        before.spec().getContainers().stream()
                .skip(1)
                .map(Container::getName)
                .filter(name -> PodSpecs.container(after.spec(), name) == null)
                .forEach(name ->
                        containers.removeIf(container -> container.getName().equals(name)));
        result.setContainers(containers);
    }

    /** A copy of a running pod does not go through admission again, which takes a limit for a missing request. */
    private static Container withRequests(Container container) {
        Container copy = PodSpecs.copy(container);
        copy.getResources().getLimits().forEach(copy.getResources().getRequests()::putIfAbsent);
        return copy;
    }

    private static boolean hasRequestsOf(Container running, Container stated) {
        return withRequests(running)
                .getResources()
                .getRequests()
                .entrySet()
                .containsAll(withRequests(stated).getResources().getRequests().entrySet());
    }
}
