package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Value;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Tells whether a container runs the cluster-proportional-autoscaler, and finds the flags that are read of it. */
public final class ProportionalCommandLine {
    static final String PROGRAM = "cluster-proportional-autoscaler";
    private static final Set<String> READ =
            Set.of("target", "configmap", "namespace", "default-params", "nodelabels", "poll-period-seconds");

    private ProportionalCommandLine() {}

    /** Each flag's last value, by name. Vendors rename the image or the program, but seldom both. */
    public static Optional<Map<String, String>> flags(Value container) {
        boolean runs = Peek.text(container, "image").contains(PROGRAM)
                || Peek.items(container, "command").stream()
                        .limit(1)
                        .anyMatch(word -> Peek.text(word).endsWith(PROGRAM));
        if (!runs) {
            return Optional.empty();
        }
        Map<String, String> environment = AutoscalerCommandLine.environment(container);
        Map<String, String> flags = new TreeMap<>();
        Optional.ofNullable(environment.get("MY_POD_NAMESPACE"))
                .ifPresent(namespace -> flags.put("namespace", namespace));
        AutoscalerDeployment.flagsIn(AutoscalerCommandLine.words(container, environment)).stream()
                .filter(flag -> READ.contains(flag.getKey()))
                .forEach(flag -> flags.put(flag.getKey(), flag.getValue()));
        return Optional.of(flags);
    }

    /** Where its ConfigMap and its targets are. Charts fill a variable there with the pod's own namespace. */
    public static String namespace(Map<String, String> flags, String own) {
        String stated = flags.getOrDefault("namespace", "");
        return stated.isEmpty() || stated.contains("$") ? own : stated;
    }
}
