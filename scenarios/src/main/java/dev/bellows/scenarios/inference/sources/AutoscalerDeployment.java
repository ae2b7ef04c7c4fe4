package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a Cluster Autoscaler in the input is set up. Its flags are read as the program reads them, after {@code $(VAR)}
 * is replaced from the container's {@code env}. A flag that still holds a variable or a template's placeholder is left
 * out, with a warning if it could bear on the answer.
 */
final class AutoscalerDeployment {
    static final List<String> REGION_VARIABLES = List.of("AWS_REGION", "AWS_DEFAULT_REGION");

    private static final String NODES = "nodes";
    private static final Pattern FLAG = Pattern.compile("(?s)--?([a-zA-Z][\\w-]*)(?:=(.*))?");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{|\\$[({\\w]|<[^<>]+>");
    private static final Pattern GROUP = Pattern.compile("(\\d{1,9}):(\\d{1,9}):(.+)");
    private static final Map<String, String> CLOUDS =
            Map.of("aws", "aws", "azure", "azure", "gce", "gcp", "gke", "gcp");

    private static final Pattern VERSION = Pattern.compile(".*:v?1\\.(\\d{1,3})(?:[.@-][^/]*)?");

    private final Location location;
    private final Optional<Integer> minorVersion;
    private final AutoDiscovery discovery;
    private final HetznerPools hetzner;
    private boolean someGroupsUnread;
    private final Optional<String> region;
    private final Map<String, List<String>> flags = new LinkedHashMap<>();
    private final Map<String, FoundGroup> groups = new LinkedHashMap<>();
    private final List<Diagnostic> problems = new ArrayList<>();

    private AutoscalerDeployment(Value container, List<String> message) {
        location = container.location();
        discovery = new AutoDiscovery(location);
        Matcher version = VERSION.matcher(Peek.text(container, "image"));
        minorVersion = version.matches() ? Optional.of(Integer.parseInt(version.group(1))) : Optional.empty();
        Map<String, String> environment = AutoscalerCommandLine.environment(container);
        region = REGION_VARIABLES.stream()
                .map(name -> environment.getOrDefault(name, ""))
                .filter(value -> value.matches("[a-z]+(-[a-z]+)+-\\d+"))
                .findFirst();
        hetzner = new HetznerPools(container);
        // The provider decides how --nodes is read, and may be named after it.
        flagsIn(message).stream()
                .sorted(Comparator.comparing(flag -> flag.getKey().equals(NODES)))
                .forEach(flag -> add(flag.getKey(), flag.getValue()));
        flags.getOrDefault(AutoDiscovery.FLAG, List.of()).forEach(this::addDiscovery);
    }

    /** The name and value of each flag among the program's arguments. */
    static List<Map.Entry<String, String>> flagsIn(List<String> arguments) {
        List<Map.Entry<String, String>> given = new ArrayList<>();
        Deque<String> rest = new ArrayDeque<>(arguments);
        while (!rest.isEmpty()) {
            Matcher flag = FLAG.matcher(rest.remove());
            if (flag.matches()) {
                String name = flag.group(1).replace('_', '-');
                given.add(Map.entry(name, flag.group(2) != null ? flag.group(2) : separateValue(name, rest)));
            }
        }
        return given;
    }

    /** The autoscaler among the containers at a path, if it is there. */
    static Optional<AutoscalerDeployment> in(Value object, String... containers) {
        for (Value container : Peek.items(object, containers)) {
            Optional<List<String>> message = AutoscalerCommandLine.arguments(container);
            if (message.isPresent()) {
                return Optional.of(new AutoscalerDeployment(container, message.get()));
            }
        }
        return Optional.empty();
    }

    FoundFlags flags() {
        return new FoundFlags(flags, location);
    }

    DeployedAutoscaler describe() {
        return new DeployedAutoscaler(
                minorVersion, discovery, !someGroupsUnread && !(groups.isEmpty() && discovery.isEmpty()));
    }

    /** Notes that its Deployment is scaled to zero. */
    void noteStopped(Location replicas) {
        problems.add(InferenceWarning.AUTOSCALER_NOT_RUNNING.at(
                replicas.place(),
                "the autoscaler has no replicas, so nothing scales; the answer is for an autoscaler that runs"));
    }

    Collection<FoundGroup> groups() {
        return groups.values();
    }

    Optional<String> cloud() {
        return flags().last("cloud-provider").map(CLOUDS::get);
    }

    Optional<String> region() {
        return region;
    }

    void warn(Warnings warnings) {
        problems.forEach(warnings::add);
    }

    /** A switch never takes the next word, so {@code --a false} turns it on; any other flag always does. */
    private static String separateValue(String name, Deque<String> rest) {
        boolean takesValue = !rest.isEmpty()
                && Flag.named(name)
                        .map(flag -> !flag.defaults().contains("true")
                                && !flag.defaults().contains("false"))
                        .orElseGet(() -> !rest.element().startsWith("-"));
        return takesValue ? rest.remove() : "true";
    }

    private void add(String name, String value) {
        Optional<Flag<?>> modelled = Flag.named(name);
        if (modelled.isPresent() && !modelled.get().repeatable()) {
            flags.remove(name);
        }
        if (PLACEHOLDER.matcher(value).find()) {
            someGroupsUnread |= name.equals(NODES) || name.equals(AutoDiscovery.FLAG);
            if (modelled.isPresent() || name.equals(NODES)) {
                warnIgnored(name, value, "it holds a placeholder, or a variable whose value is not in the manifest");
            }
        } else if (name.equals(NODES)) {
            addGroup(value);
        } else {
            flags.computeIfAbsent(name, absent -> new ArrayList<>()).add(value);
        }
    }

    String provider() {
        return flags().last("cloud-provider").orElse("");
    }

    boolean hetznerConfigIsUnread() {
        return hetzner.configIsUnread();
    }

    private void addGroup(String value) {
        Optional<FoundGroup> pool = hetzner.pool(value);
        // Hetzner's own build needs no --cloud-provider.
        if (provider().equals(HetznerPools.PROVIDER) || (provider().isEmpty() && pool.isPresent())) {
            pool.ifPresentOrElse(
                    found -> groups.put(found.name(), found),
                    () -> refuse(NODES, value, "expected min:max:type:location:name, with min at most max"));
            return;
        }
        if (Platform.ofProvider(provider()).isPresent()) {
            // These ask their API for the groups, and never look at the flag.
            return;
        }

        Matcher parts = GROUP.matcher(value);
        if (!parts.matches() || Integer.parseInt(parts.group(1)) > Integer.parseInt(parts.group(2))) {
            refuse(NODES, value, "expected min:max:name, with min at most max");
            return;
        }
        FoundGroupBuilder group = new FoundGroupBuilder(FoundGroup.Origin.NODES_FLAG, location);
        group.minSize = Optional.of(Integer.parseInt(parts.group(1)));
        group.maxSize = Optional.of(Integer.parseInt(parts.group(2)));
        group.id = Optional.of(parts.group(3));
        groups.put(parts.group(3), group.build());
    }

    private void addDiscovery(String value) {
        try {
            someGroupsUnread |=
                    !discovery.add(value, flags().last("cloud-provider").orElse(""));
        } catch (IllegalArgumentException e) {
            refuse(AutoDiscovery.FLAG, value, String.valueOf(e.getMessage()));
        }
    }

    private void refuse(String name, String value, String reason) {
        someGroupsUnread = true;
        problems.add(InferenceWarning.AUTOSCALER_EXITS_AT_STARTUP.at(
                location.place(), DeployedAutoscaler.exits(name, value, reason)));
    }

    private void warnIgnored(String name, String value, String reason) {
        problems.add(InferenceWarning.DEPLOYED_FLAG_PASSED_OVER.at(
                location.place(), "the flag --" + name + "=" + value + " is passed over: " + reason));
    }
}
