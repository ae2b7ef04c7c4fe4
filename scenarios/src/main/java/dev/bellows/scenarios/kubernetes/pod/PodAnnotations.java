package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import dev.bellows.simulator.model.DoNotDisrupt;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.PodShape.Role;
import dev.bellows.simulator.model.PodShape.SafeToEvict;
import dev.bellows.simulator.settings.Durations;
import io.fabric8.kubernetes.api.model.Volume;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The annotations that decide when a pod brings a node, whether it may be evicted, and in which order pods go. */
final class PodAnnotations {
    private static final String SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict";
    private static final String SAFE_VOLUMES = "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes";
    private static final String DAEMON = "cluster-autoscaler.kubernetes.io/daemonset-pod";
    private static final String SCALE_UP_DELAY = "cluster-autoscaler.kubernetes.io/pod-scale-up-delay";
    private static final String DO_NOT_DISRUPT = "karpenter.sh/do-not-disrupt";
    private static final String MIRROR = "kubernetes.io/config.mirror";
    private static final String DELETION_COST = "controller.kubernetes.io/pod-deletion-cost";

    private static final Set<String> OF_INJECTORS = SidecarInjector.annotations();

    private PodAnnotations() {}

    static Map<String, String> read(KnownFields known, Value annotations) {
        if (!annotations.isPresent()) {
            return Map.of();
        }
        Map<String, String> kept = new TreeMap<>();
        for (Value entry : annotations.entries()) {
            switch (entry.key()) {
                case SAFE_TO_EVICT ->
                    kept.put(SAFE_TO_EVICT, known.annotation(entry, List.of("true", "false", "on-completion")));
                case DAEMON -> kept.put(DAEMON, known.annotation(entry, List.of("true", "false")));
                case SAFE_VOLUMES, DO_NOT_DISRUPT -> kept.put(entry.key(), entry.textOr(""));
                // Its value is a hash that differs from node to node.
                case MIRROR -> kept.put(MIRROR, "");
                case DELETION_COST -> kept.put(DELETION_COST, Integer.toString(cost(entry)));
                case SCALE_UP_DELAY -> kept.put(SCALE_UP_DELAY, entry.textOr(""));
                default -> {
                    if (OF_INJECTORS.contains(entry.key())) {
                        kept.put(entry.key(), entry.textOr(""));
                    }
                }
            }
        }
        return kept;
    }

    static void warnIfMisplaced(Warnings warnings, Value ofController, Value ofTemplate) {
        for (String key : List.of(SAFE_TO_EVICT, SAFE_VOLUMES, SCALE_UP_DELAY)) {
            if (ofController.get(key).isPresent() && !ofTemplate.get(key).isPresent()) {
                warnings.add(
                        PodWarning.ANNOTATION_ON_CONTROLLER,
                        ofController.get(key).location(),
                        "has no effect here: the autoscaler reads it from pods, so it belongs in spec.template");
            }
        }
    }

    /** Adds what lets a pod be evicted in spite of an injected volume. A "false" is as often set by a busy pod itself. */
    static PodTemplate withInjected(AdmittedPod samplePod, PodTemplate template) {
        Map<String, String> all = new TreeMap<>(template.annotations());
        for (String key : List.of(SAFE_TO_EVICT, SAFE_VOLUMES)) {
            String value = samplePod.pod().annotations().get(key);
            if (value != null
                    && !value.equals("false")
                    && !samplePod.source().annotations().containsKey(key)) {
                all.putIfAbsent(key, value);
            }
        }
        return template.withAnnotations(all);
    }

    static void apply(PodTemplate template, PodShape.Builder shape) {
        Map<String, String> annotations = template.annotations();
        if (annotations.containsKey(MIRROR)) {
            shape.role(Role.MIRROR);
        } else if (template.ofDaemonSet() || "true".equals(annotations.get(DAEMON))) {
            shape.role(Role.DAEMON);
        }
        shape.safeToEvict(
                switch (annotations.getOrDefault(SAFE_TO_EVICT, "")) {
                    case "true" -> SafeToEvict.YES;
                    case "false" -> SafeToEvict.NO;
                    case "on-completion" -> SafeToEvict.ON_COMPLETION;
                    default -> SafeToEvict.UNSTATED;
                });
        // The autoscaler does not trim the names, so "a, b" does not cover b.
        List<String> safe = List.of(annotations.getOrDefault(SAFE_VOLUMES, "").split(",", -1));
        shape.localVolume(template.spec().getVolumes().stream()
                .map(Volume::getName)
                .filter(name -> !safe.contains(name))
                .findFirst()
                .orElse(null));
        shape.doNotDisrupt(doNotDisrupt(annotations).orElse(null));
        shape.deletionCost(Integer.parseInt(annotations.getOrDefault(DELETION_COST, "0")));
        shape.scaleUpDelay(Optional.ofNullable(annotations.get(SCALE_UP_DELAY))
                .flatMap(PodAnnotations::delay)
                .orElse(null));
    }

    /** Any value but "true" or a duration above zero is passed over. */
    static Optional<DoNotDisrupt> doNotDisrupt(Map<String, String> annotations) {
        return Optional.ofNullable(annotations.get(DO_NOT_DISRUPT))
                .flatMap(text -> text.equals("true")
                        ? Optional.of(DoNotDisrupt.ALWAYS)
                        : delay(text).filter(time -> !time.isZero()).map(time -> new DoNotDisrupt(Optional.of(time))));
    }

    /** The autoscaler passes over what Go cannot parse, such as days or blanks, and over a negative delay. */
    private static Optional<Duration> delay(String text) {
        if (text.contains("d") || !text.equals(text.strip())) {
            return Optional.empty();
        }
        try {
            return Optional.of(Durations.parse(text.startsWith("+") ? text.substring(1) : text));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static int cost(Value annotation) {
        try {
            return Integer.parseInt(annotation.text());
        } catch (NumberFormatException e) {
            throw annotation.expected("a whole number of 32 bits");
        }
    }
}
