package dev.bellows.cli;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Holds a plan against what the real Karpenter was recorded to do. The recordings' README gives the fields. */
record KarpenterAgreement(JsonNode got, JsonNode want) {
    /** The other verdicts were not recorded. */
    private static final Set<String> RECORDED_VERDICTS = Set.of(
            "NotManaged",
            "NotInitialized",
            "Deleting",
            "Nominated",
            "DoNotDisrupt",
            "NodePoolNotFound",
            "NotEnoughPdb",
            "MultiplePdbs",
            "NotConsolidatable");

    private record Launch(String type, String capacityType, double price, Set<String> options) {}

    private record Claim(String pool, Map<String, Integer> pods, String zone, Launch launch) {}

    private record Outcome(List<Claim> claims, Map<String, Integer> unschedulable) {}

    private record Command(String reason, Set<String> nodes, Optional<Launch> replacement) {}

    /** Whether chance has a say in the real outcome. */
    static boolean varies(JsonNode want) {
        return want.has("ranges")
                || want.path("answers").size() > 1
                || want.path("disruptions").size() > 1;
    }

    List<String> faults() {
        List<String> faults = new ArrayList<>();
        Map<String, Integer> left = new TreeMap<>();
        got.required("unschedulable")
                .forEach(pods -> left.merge(
                        pods.required("workload").asString(),
                        pods.required("pods").asInt(),
                        Integer::sum));
        Outcome ours = new Outcome(claims(got), left);
        if (want.has("ranges")) {
            checkRanges(ours, faults);
        } else {
            List<Outcome> answers = want.required("answers")
                    .valueStream()
                    .map(answer -> new Outcome(claims(answer), counts(answer.required("unschedulable"))))
                    .toList();
            checkAmong(ours, answers, faults);
        }
        double before = want.required("hourlyBefore").asDouble();
        checkCost("hourlyBefore", before, faults);
        checkCost(
                "hourlyAfter",
                before
                        + ours.claims().stream()
                                .mapToDouble(claim -> claim.launch().price())
                                .sum(),
                faults);
        if (want.has("disruptions")) {
            checkAmong(
                    commands(got.required("disruptions")),
                    want.get("disruptions").valueStream().map(this::commands).toList(),
                    faults);
            checkVerdicts(faults);
        }
        return faults;
    }

    private static <T> void checkAmong(T ours, List<T> answers, List<String> faults) {
        if (!answers.contains(ours)) {
            faults.add(
                    "none of the " + answers.size() + " real answers:\n  ours " + ours + "\n  real " + answers.get(0));
        }
    }

    private void checkCost(String field, double real, List<String> faults) {
        JsonNode ours = got.required("cost").required(field);
        if (!ours.isNumber() || Math.abs(ours.asDouble() - real) > 1e-4) {
            faults.add(field + " " + ours + ", not " + real);
        }
    }

    private void checkVerdicts(List<String> faults) {
        Map<String, String> ours = new TreeMap<>();
        got.required("nodes")
                .forEach(node -> ours.put(
                        node.required("name").asString(),
                        node.required("verdict").asString()));
        ours.values().retainAll(RECORDED_VERDICTS);
        Map<String, String> real = new TreeMap<>();
        want.required("nodes").forEachEntry((name, verdict) -> real.put(name, verdict.asString()));
        checkAmong(ours, List.of(real), faults);
    }

    private void checkRanges(Outcome ours, List<String> faults) {
        Map<String, Double> totals = totals(ours);
        JsonNode ranges = want.required("ranges");
        ranges.propertyNames().forEach(name -> totals.putIfAbsent(name, 0.0));
        totals.forEach((name, total) -> {
            double low = ranges.path(name).path(0).asDouble(0);
            double high = ranges.path(name).path(1).asDouble(0);
            boolean isCost = name.equals("hourlyAdded");
            boolean loose = want.path("loose").asBoolean(false)
                    && (isCost || name.startsWith("nodeClaims") || name.endsWith("on a node"));
            double wide = isCost ? 0.03 * high : 1;
            double slack = low != high || loose ? wide : 1e-5;
            if (total < low - slack || total > high + slack) {
                faults.add(name + " " + total + ", not in [" + low + ", " + high + "]");
            }
        });
        ours.claims().stream()
                .map(Claim::launch)
                .filter(launch -> !launch.options().contains(launch.type()))
                .forEach(launch -> faults.add("launches " + launch.type() + ", which is not among its types"));
    }

    private static Map<String, Double> totals(Outcome outcome) {
        Map<String, Double> totals = new TreeMap<>();
        outcome.unschedulable().forEach((workload, pods) -> totals.put(workload + " unschedulable", (double) pods));
        for (Claim claim : outcome.claims()) {
            totals.merge("nodeClaims", 1.0, Double::sum);
            totals.merge("nodeClaims of " + claim.pool(), 1.0, Double::sum);
            totals.merge("hourlyAdded", claim.launch().price(), Double::sum);
            claim.pods().forEach((workload, pods) -> {
                totals.merge(workload + " placed", (double) pods, Double::sum);
                totals.merge(workload + " in " + claim.zone(), (double) pods, Double::sum);
                totals.merge(workload + " most on a node", (double) pods, Math::max);
            });
        }
        return totals;
    }

    private List<Claim> claims(JsonNode answer) {
        return answer.required("nodeClaims")
                .valueStream()
                .map(claim -> new Claim(
                        claim.required("nodePool").asString(),
                        counts(claim.required("pods")),
                        claim.required("zone").asString(),
                        launch(claim)))
                .sorted(Comparator.comparing(Claim::toString))
                .toList();
    }

    private List<Command> commands(JsonNode commands) {
        return commands.valueStream()
                .map(command -> new Command(
                        command.required("reason").asString(),
                        names(command.required("nodes")),
                        Optional.of(command.path("replacement"))
                                .filter(JsonNode::isObject)
                                .map(this::launch)))
                .toList();
    }

    /** A recording gives the types by their place in its {@code typeLists}. */
    private Launch launch(JsonNode launch) {
        JsonNode types = launch.required("instanceTypes");
        return new Launch(
                launch.required("instanceType").asString(),
                launch.required("capacityType").asString(),
                Math.rint(launch.required("hourlyPrice").asDouble() * 1e6) / 1e6,
                names(types.isNumber() ? want.required("typeLists").get(types.asInt()) : types));
    }

    private static Set<String> names(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).collect(Collectors.toCollection(TreeSet::new));
    }

    private static Map<String, Integer> counts(JsonNode object) {
        Map<String, Integer> counts = new TreeMap<>();
        object.forEachEntry((name, count) -> counts.put(name, count.asInt()));
        return counts;
    }
}
