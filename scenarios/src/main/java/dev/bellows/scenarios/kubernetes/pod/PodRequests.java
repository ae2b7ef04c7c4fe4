package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.simulator.model.Containers;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.QuotaTraits;
import dev.bellows.simulator.model.Resources;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Works out what a pod asks of a node. Amounts are added exactly, and rounded once at the end. */
final class PodRequests {
    /** What the scheduler scores a container as if it does not request them. */
    private static final Map<String, BigDecimal> UNREQUESTED =
            Map.of(Resources.CPU, new BigDecimal("0.1"), Resources.MEMORY, BigDecimal.valueOf(200L << 20));

    private final PodSpec spec;
    private final Function<Container, Map<String, BigDecimal>> ofContainer;
    private final Map<String, BigDecimal> defaultLimits;
    private final Map<String, BigDecimal> ofPod;
    private final Map<String, BigDecimal> overhead;

    private PodRequests(
            PodSpec spec,
            Function<Container, Map<String, BigDecimal>> ofContainer,
            Map<String, BigDecimal> defaultLimits,
            Map<String, BigDecimal> ofPod,
            Map<String, Quantity> overhead) {
        this.spec = spec;
        IdentityHashMap<Container, Map<String, BigDecimal>> known = new IdentityHashMap<>(4);
        this.ofContainer = container -> known.computeIfAbsent(container, ofContainer);
        this.defaultLimits = defaultLimits;
        this.ofPod = ofPod;
        this.overhead = exact(overhead);
    }

    /** Straight from the spec: a limit alone requests nothing. */
    static PodRequests asWritten(PodSpec spec) {
        return new PodRequests(
                spec,
                container -> exact(container.getResources().getRequests()),
                Map.of(),
                exact(spec.getResources().getRequests()),
                spec.getOverhead());
    }

    /** In the API server's order: limits stand in for requests, and only then do a LimitRange's defaults. */
    static PodRequests defaulted(PodSpec spec, LimitRanges.Defaults defaults, Map<String, Quantity> overhead) {
        Map<String, BigDecimal> ofPod = exact(spec.getResources().getRequests());
        if (!spec.getResources().getLimits().isEmpty()) {
            Map<String, BigDecimal> ofContainers = peak(spec, PodRequests::requestsOrLimits);
            ofContainers.keySet().removeIf(name -> !isPodLevel(name) || name.startsWith("hugepages-"));
            ofPod = orElse(
                    orElse(ofPod, ofContainers), exact(spec.getResources().getLimits()));
        }
        return new PodRequests(
                spec,
                container -> orElse(requestsOrLimits(container), defaults.requests()),
                defaults.limits(),
                ofPod,
                overhead);
    }

    /** In Kueue's order: a LimitRange's defaults stand in for requests, and only then do limits. */
    static Resources queued(PodSpec spec, Map<String, BigDecimal> defaults, Map<String, Quantity> overhead) {
        return defaulted(spec, LimitRanges.Defaults.NONE, overhead)
                .total(container -> orElse(
                        orElse(exact(container.getResources().getRequests()), defaults),
                        exact(container.getResources().getLimits())));
    }

    Resources effective() {
        return total(ofContainer);
    }

    Resources scored() {
        return total(container -> orElse(ofContainer.apply(container), UNREQUESTED));
    }

    /** The parts of {@link #effective}, each rounded by itself. */
    Containers containers() {
        List<dev.bellows.simulator.model.Container> running = new ArrayList<>();
        spec.getContainers().forEach(container -> running.add(running(container, false)));
        for (Container init : spec.getInitContainers()) {
            if (isSidecar(init)) {
                running.add(running(init, true));
            }
        }
        Map<String, BigDecimal> starting = peak(spec.getInitContainers(), List.of(), ofContainer);
        return new Containers(running, rounded(orElse(ofPod, starting)), rounded(overhead), !ofPod.isEmpty());
    }

    /** What a ResourceQuota reads of the pod, once admission has given it that priority class. */
    QuotaTraits quotaTraits(String priorityClass) {
        List<Container> inits = spec.getInitContainers();
        Resources podLimits = rounded(exact(spec.getResources().getLimits()));
        return new QuotaTraits(
                priorityClass,
                spec.getActiveDeadlineSeconds() != null,
                PodAffinityTerms.crossNamespaces(spec),
                inits.stream()
                        .filter(init -> !isSidecar(init))
                        .map(init -> running(init, false))
                        .toList(),
                rounded(peak(inits, List.of(), this::limits)),
                ofPod.isEmpty()
                        ? Optional.empty()
                        : Optional.of(new dev.bellows.simulator.model.Container("", rounded(ofPod), podLimits, false)));
    }

    private Map<String, BigDecimal> limits(Container container) {
        return orElse(exact(container.getResources().getLimits()), defaultLimits);
    }

    static boolean isSidecar(Container initContainer) {
        return initContainer.getRestartPolicy().equals("Always");
    }

    static boolean isPodLevel(String resource) {
        return resource.equals(Resources.CPU) || resource.equals(Resources.MEMORY) || resource.startsWith("hugepages-");
    }

    static Map<String, BigDecimal> requestsOrLimits(Container container) {
        return orElse(
                exact(container.getResources().getRequests()),
                exact(container.getResources().getLimits()));
    }

    /** {@link Amounts} has written each quantity as a plain number. */
    static BigDecimal exact(Quantity quantity) {
        return new BigDecimal(quantity.getAmount());
    }

    static Map<String, BigDecimal> exact(Map<String, Quantity> quantities) {
        Map<String, BigDecimal> amounts = new TreeMap<>();
        quantities.forEach((name, quantity) -> amounts.put(name, exact(quantity)));
        return amounts;
    }

    /** The first amounts, and the second for the resources that the first do not list. */
    static Map<String, BigDecimal> orElse(Map<String, BigDecimal> first, Map<String, BigDecimal> second) {
        return merge(first, second, (kept, unused) -> kept);
    }

    /** The most that the containers need at one time: while they all run, or while one init container does. */
    static Map<String, BigDecimal> peak(PodSpec spec, Function<Container, Map<String, BigDecimal>> amounts) {
        return peak(spec.getInitContainers(), spec.getContainers(), amounts);
    }

    private static Map<String, BigDecimal> peak(
            List<Container> inits, List<Container> containers, Function<Container, Map<String, BigDecimal>> amounts) {
        Map<String, BigDecimal> running = Map.of();
        Map<String, BigDecimal> starting = Map.of();
        for (Container init : inits) {
            Map<String, BigDecimal> withSidecars = merge(running, amounts.apply(init), BigDecimal::add);
            starting = merge(starting, withSidecars, BigDecimal::max);
            if (isSidecar(init)) {
                running = withSidecars;
            }
        }
        for (Container container : containers) {
            running = merge(running, amounts.apply(container), BigDecimal::add);
        }
        return merge(running, starting, BigDecimal::max);
    }

    private Resources total(Function<Container, Map<String, BigDecimal>> amounts) {
        return rounded(merge(orElse(ofPod, peak(spec, amounts)), overhead, BigDecimal::add));
    }

    private dev.bellows.simulator.model.Container running(Container container, boolean sidecar) {

        return new dev.bellows.simulator.model.Container(
                container.getName(), rounded(ofContainer.apply(container)), rounded(limits(container)), sidecar);
    }

    private static Resources rounded(Map<String, BigDecimal> amounts) {
        if (amounts.isEmpty()) {
            return Resources.NONE;
        }
        Map<String, Long> rounded = new TreeMap<>();
        amounts.forEach((name, amount) -> rounded.put(
                name,
                amount.movePointRight(name.equals(Resources.CPU) ? 3 : 0)
                        .setScale(0, RoundingMode.CEILING)
                        .min(BigDecimal.valueOf(Quantities.MAX))
                        .longValueExact()));
        return Resources.of(rounded);
    }

    private static Map<String, BigDecimal> merge(
            Map<String, BigDecimal> one, Map<String, BigDecimal> other, BinaryOperator<BigDecimal> combine) {
        Map<String, BigDecimal> merged = new TreeMap<>(one);
        other.forEach((name, amount) -> merged.merge(name, amount, combine));
        return merged;
    }
}
