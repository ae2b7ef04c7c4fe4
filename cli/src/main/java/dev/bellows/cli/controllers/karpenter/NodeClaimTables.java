package dev.bellows.cli.controllers.karpenter;

import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.decision.NodePoolDecisions.Machine;
import dev.bellows.simulator.decision.NodePoolDecisions.NewClaim;
import dev.bellows.simulator.model.Ref;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The tables of a plan's NodeClaims, for the terminal and the report. */
final class NodeClaimTables {
    private static final int NAMED = 3;

    private NodeClaimTables() {}

    /** NodeClaims that lead to the same machine, those that cost most in all first. */
    static List<List<NewClaim>> byMachine(List<NewClaim> claims) {
        return grouped(claims, claim -> offering(claim.machine()));
    }

    /** NodeClaims of one launched type that have the same options and pods. */
    static List<List<NewClaim>> alike(List<NewClaim> claims) {
        return grouped(
                claims,
                claim -> List.of(
                        claim.machine().instanceType(),
                        claim.machine().instanceTypes(),
                        claim.allPods(),
                        claim.pass()));
    }

    private static List<String> offering(Machine machine) {
        return List.of(machine.nodePool(), machine.instanceType(), machine.capacityType(), machine.zone());
    }

    private static List<List<NewClaim>> grouped(List<NewClaim> claims, Function<NewClaim, List<?>> key) {
        return claims.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingDouble(like -> -hourlyCost(like)))
                .toList();
    }

    private static double hourlyCost(List<NewClaim> claims) {
        return claims.stream()
                .mapToDouble(claim -> claim.machine().hourlyPrice())
                .sum();
    }

    /** What is launched and what it costs. */
    static Table launches(List<List<NewClaim>> byMachine) {
        Table table = new Table()
                .text("NodePool")
                .text("Instance type")
                .text("Node size")
                .text("Capacity")
                .text("Zone")
                .number("Node price")
                .reportOnly()
                .number("Added")
                .number("Pods")
                .reportOnly()
                .number("Per hour")
                .number("Per month");
        for (List<NewClaim> like : byMachine) {
            Machine machine = like.get(0).machine();
            OptionalDouble cost = OptionalDouble.of(hourlyCost(like));
            table.row(
                    Style.PLAIN,
                    machine.nodePool(),
                    machine.instanceType(),
                    Words.machineSize(machine.capacity()),
                    machine.capacityType(),
                    machine.zone(),
                    Money.hourly(OptionalDouble.of(machine.hourlyPrice())),
                    "+" + Words.number(like.size()),
                    Words.number(like.stream().mapToLong(NewClaim::podCount).sum()),
                    Money.hourly(cost),
                    Money.monthly(cost));
        }
        return table;
    }

    /** The pods that each NodeClaim is for, and what else the cloud could have launched. */
    static Table contents(List<List<NewClaim>> alike, Detail detail) {
        Table table = new Table()
                .number("Nodes")
                .text("Launched")
                .number("Pass")
                .number("Types allowed")
                .prose("Pods on each");
        boolean severalPasses = alike.stream().anyMatch(like -> like.get(0).pass() > 1);
        for (List<NewClaim> like : alike) {
            NewClaim claim = like.get(0);
            List<String> pods = claim.allPods().entrySet().stream()
                    .sorted(Map.Entry.<Ref, Integer>comparingByValue().reversed())
                    .map(entry -> entry.getKey().qualifiedName() + " (" + Words.number(entry.getValue()) + ")")
                    .toList();
            table.row(
                    Style.PLAIN,
                    Words.number(like.size()),
                    claim.machine().instanceType(),
                    severalPasses ? Words.number(claim.pass()) : "",
                    Words.number(claim.machine().instanceTypes().size()),
                    detail.names(pods, NAMED)
                            + (detail == Detail.FULL ? "; also allowed: " + otherTypes(claim.machine(), detail) : ""));
        }
        return table;
    }

    static String otherTypes(Machine machine, Detail detail) {
        List<String> others = machine.instanceTypes().stream()
                .filter(type -> !type.equals(machine.instanceType()))
                .toList();
        return others.isEmpty() ? "no other type" : detail.names(others, 2);
    }
}
