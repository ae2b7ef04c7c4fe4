package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks that the instance types, zones and capacity types that events name are among those of the NodePools. */
final class EventOfferings {
    private final List<Consumer<KarpenterSpec>> checks = new ArrayList<>();

    void expectOfferings(String pool, Value action) {
        checks.add(spec -> {
            List<InstanceType> types = types(spec, pool::equals);
            check(action.get("instanceTypes"), "instance type", types.stream().map(InstanceType::name));
            check(action.get("capacityTypes"), "capacity type", offerings(types).map(InstanceOffering::capacityType));
            check(action.get("zones"), "zone", offerings(types).map(InstanceOffering::zone));
            check(action.get("zone"), "zone", offerings(types).map(InstanceOffering::zone));
        });
    }

    void expectZone(Value zone, Set<String> others) {
        checks.add(spec -> check(
                zone,
                "zone",
                Stream.concat(
                        others.stream(), offerings(types(spec, pool -> true)).map(InstanceOffering::zone))));
    }

    /** Gives the spec back, unless an event names what it lacks. */
    KarpenterSpec checked(KarpenterSpec spec) {
        checks.forEach(check -> check.accept(spec));
        return spec;
    }

    private static List<InstanceType> types(KarpenterSpec spec, Predicate<String> named) {
        return spec.nodePools().stream()
                .flatMap(versions -> versions.bySecond().values().stream())
                .filter(pool -> named.test(pool.name()))
                .flatMap(pool -> pool.template().nodeClass().instanceTypes().stream())
                .toList();
    }

    private static Stream<InstanceOffering> offerings(List<InstanceType> types) {
        return types.stream().flatMap(type -> type.offerings().stream());
    }

    private static void check(Value names, String what, Stream<String> offered) {
        if (!names.isPresent()) {
            return;
        }
        Set<String> known = offered.collect(Collectors.toCollection(TreeSet::new));
        for (Value name : names.itemsOrSelf()) {
            if (!known.contains(name.text())) {
                throw name.error("there is no " + what + " " + name.text() + Suggestions.hint(name.text(), known));
            }
        }
    }
}
