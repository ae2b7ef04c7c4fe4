package dev.bellows.scenarios.optimize;

import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.simulator.expander.BuiltInExpander;
import dev.bellows.simulator.optimum.Setup;
import dev.bellows.simulator.optimum.optimizer.AutoscalerChoices;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.List;

/** Who runs the autoscaler, which decides what can be changed about it and how. */
public enum AutoscalerHost {
    /** The user, who can give it any flag. */
    SELF,
    /** AKS, which takes a profile with some of the flags, and has no {@code grpc} expander. */
    AKS,
    /** GKE, which takes no flags. */
    GKE,
    /** DigitalOcean, which takes three settings, and has no {@code grpc} expander. */
    DIGITALOCEAN;

    private static final List<String> OF_DIGITALOCEAN = List.of("least-waste", "priority", "random");
    private static final List<Flag<?>> FLAGS_OF_DIGITALOCEAN =
            List.of(Flag.SCALE_DOWN_UTILIZATION_THRESHOLD, Flag.SCALE_DOWN_UNNEEDED_TIME);

    private static final List<String> OF_AKS = List.of("least-waste", "most-pods", "priority", "random");
    private static final List<String> OF_GKE = List.of("price", "least-waste");

    /** An autoscaler with a version, or with an expander that the service lacks, is the user's own. */
    public static AutoscalerHost of(ScenarioSpec spec, AutoscalerSettings settings) {
        Platform platform = spec.platform();
        if (!platform.runsAutoscaler() || spec.field("autoscalerVersion").isPresent()) {
            return SELF;
        }
        List<String> chain = settings.get(Flag.EXPANDER);
        if (platform == Platform.DIGITALOCEAN) {
            return OF_DIGITALOCEAN.containsAll(chain) ? DIGITALOCEAN : SELF;
        }
        if (platform == Platform.AKS) {
            return OF_AKS.containsAll(chain) ? AKS : SELF;
        }
        return OF_GKE.containsAll(chain) ? GKE : SELF;
    }

    AutoscalerChoices choices() {
        List<String> expanders = BuiltInExpander.rankingNames().stream()
                .filter(name -> this == SELF
                        || (this == AKS && OF_AKS.contains(name))
                        || (this == DIGITALOCEAN && OF_DIGITALOCEAN.contains(name)))
                .toList();
        return new AutoscalerChoices(
                expanders, flag -> this == DIGITALOCEAN ? FLAGS_OF_DIGITALOCEAN.contains(flag) : this != GKE);
    }

    /** The autoscaler's arguments that take it from today's setup to this one; none where a service runs it. */
    public List<String> flags(Setup setup, Setup today) {
        if (this != SELF) {
            return List.of();
        }
        List<String> flags = new ArrayList<>(changes(setup, today));
        if (needsServe(setup, today)) {
            // What follows grpc decides while the server is down. The addresses are those of the shipped manifests.
            List<String> fallback =
                    BuiltInExpander.anyUsesPrices(today.expanders()) ? Flag.EXPANDER.defaults() : today.expanders();
            flags.set(0, "expander=grpc," + String.join(",", fallback));
            flags.addAll(
                    1, List.of("grpc-expander-url=bellows.bellows.svc:7000", "grpc-expander-cert=/etc/bellows/ca.crt"));
        }
        return flags.stream().map(flag -> "--" + flag).toList();
    }

    /** What else has to run for that: the server that the flags name, or the service's own command. */
    public List<String> commands(Setup setup, Setup today) {
        List<String> changes = changes(setup, today);
        if (this == AKS && !changes.isEmpty()) {
            return List.of(
                    "az aks update --resource-group \"$RESOURCE_GROUP\" --name \"$CLUSTER\" --cluster-autoscaler-profile "
                            + String.join(" ", changes));
        }
        if (this == DIGITALOCEAN && !changes.isEmpty()) {
            return List.of("doctl kubernetes cluster update \"$CLUSTER\" --"
                    + String.join(" --", changes).replace("expander=", "expanders="));
        }
        return needsServe(setup, today)
                ? List.of("bellows serve --set autoscaler.expander=" + String.join(",", setup.expanders()))
                : List.of();
    }

    private static boolean needsServe(Setup setup, Setup today) {
        return !setup.expanders().equals(today.expanders()) && BuiltInExpander.anyUsesPrices(setup.expanders());
    }

    /** As {@code name=value}, the expander first. */
    private static List<String> changes(Setup setup, Setup today) {
        List<String> changes = new ArrayList<>();
        if (!setup.expanders().equals(today.expanders())) {
            changes.add("expander=" + String.join(",", setup.expanders()));
        }
        setup.scaleDownFlags().forEach((name, value) -> changes.add(name + "=" + value));
        return changes;
    }
}
