package dev.bellows.scenarios.inference;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.Requirement;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds the pods that no node group helps because they are meant for a pool or an autoscaler that is not in the input. */
public final class AbsentPools {
    private static final List<String> AUTOSCALER_LABEL_PREFIXES = List.of(
            "karpenter.sh/",
            "karpenter.k8s.aws/",
            "karpenter.azure.com/",
            "eks.amazonaws.com/compute-type",
            "eks.amazonaws.com/instance-",
            "cloud.google.com/compute-class");

    /** These tie a pod to one node, and no other pool would help it. */
    private static final List<String> NODE_NAME_KEYS = List.of("kubernetes.io/hostname", NodeAffinity.NODE_NAME);

    private static final String NODE_POOL = "karpenter.sh/nodepool";

    private AbsentPools() {}

    /** The warning of pods that name such a pool or autoscaler by its own label. */
    public static List<Diagnostic> named(List<Unschedulable> unschedulable) {
        return warning(
                unschedulable,
                misfit -> label(misfit)
                        .filter(AbsentPools::namesPool)
                        .map(Requirement::toString)
                        .or(() -> outsidePool(misfit)
                                .filter(outside ->
                                        outside.key().equals(NODE_POOL) || NodePoolLabel.LABELS.contains(outside.key()))
                                .map(Misfit.OutsidePool::wanted)));
    }

    /** The warning of pods that ask for any label or device that no group has. That may as well be the pods' own fault. */
    public static List<Diagnostic> possible(List<Unschedulable> unschedulable) {
        return warning(
                unschedulable,
                misfit -> label(misfit)
                        .filter(wanted -> !NODE_NAME_KEYS.contains(wanted.key()))
                        .map(Requirement::toString)
                        .or(() -> outsidePool(misfit).map(Misfit.OutsidePool::wanted))
                        .or(() -> device(misfit)));
    }

    private static List<Diagnostic> warning(
            List<Unschedulable> unschedulable, Function<Misfit, Optional<String>> lack) {
        List<String> wants = unschedulable.stream()
                .flatMap(pods ->
                        lackedByAllGroups(pods, lack).map(wanted -> pods.workload() + " needs " + wanted).stream())
                .toList();
        boolean ofNodePools = unschedulable.stream()
                .flatMap(pods -> pods.reasons().values().stream().flatMap(List::stream))
                .anyMatch(misfit -> misfit instanceof Misfit.OutsidePool || misfit instanceof Misfit.NoTypeLargeEnough);
        return wants.isEmpty()
                ? List.of()
                : List.of(UnmanagedWarning.POOL_NOT_IN_INPUT.of("pending pods ask for nodes that no "
                        + (ofNodePools ? "pool" : "node group") + " makes (" + NameLists.abbreviate(wants)
                        + "); if another pool or autoscaler serves them, its nodes and their cost are left out"));
    }

    private static Optional<String> lackedByAllGroups(Unschedulable pods, Function<Misfit, Optional<String>> lack) {
        List<Optional<String>> byGroup = pods.reasons().values().stream()
                .map(misfits -> misfits.stream()
                        .flatMap(misfit -> lack.apply(misfit).stream())
                        .findFirst())
                .toList();
        return byGroup.isEmpty() || byGroup.contains(Optional.<String>empty()) ? Optional.empty() : byGroup.get(0);
    }

    private static Optional<Requirement> label(Misfit misfit) {
        return misfit instanceof Misfit.WrongLabel wrong ? Optional.of(wrong.wanted()) : Optional.empty();
    }

    private static Optional<Misfit.OutsidePool> outsidePool(Misfit misfit) {
        return misfit instanceof Misfit.OutsidePool outside ? Optional.of(outside) : Optional.empty();
    }

    private static Optional<String> device(Misfit misfit) {
        if (misfit instanceof Misfit.NoTypeLargeEnough lack
                && lack.largest() == 0
                && lack.resource().contains("/")) {
            return Optional.of(lack.resource());
        }
        return misfit instanceof Misfit.TooLittle lack
                        && lack.free() == 0
                        && lack.resource().contains("/")
                ? Optional.of(lack.resource())
                : Optional.empty();
    }

    private static boolean namesPool(Requirement wanted) {
        return NodePoolLabel.LABELS.contains(wanted.key())
                || AUTOSCALER_LABEL_PREFIXES.stream().anyMatch(wanted.key()::startsWith)
                || wanted.values().contains("virtual-kubelet");
    }
}
