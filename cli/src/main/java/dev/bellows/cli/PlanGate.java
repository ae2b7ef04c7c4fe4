package dev.bellows.cli;

import dev.bellows.cli.plan.Unpriced;
import dev.bellows.cli.render.Words;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.plan.Plan;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A condition of {@code --fail-on} that makes a plan fail a build. */
sealed interface PlanGate {
    /**
     * The gate's name and what tripped it, if anything did.
     *
     * @throws UsageException if the plan lacks what the gate goes by
     */
    Optional<String> tripped(Plan plan);

    /** Some pod can get no node. */
    record AnyUnschedulable() implements PlanGate {
        @Override
        public Optional<String> tripped(Plan plan) {
            long pods =
                    plan.unschedulable().stream().mapToLong(Unschedulable::pods).sum();
            return pods == 0
                    ? Optional.empty()
                    : Optional.of("unschedulable: " + Words.count(pods, "pod") + " cannot be helped");
        }
    }

    /** The whole cluster costs more than this after the scale-ups. */
    record HourlyCostAbove(BigDecimal limit) implements PlanGate {
        /** Drops the noise of binary sums, by which three nodes at 0.1 would cost more than 0.3. */
        private static final MathContext MEANINGFUL = new MathContext(12);

        @Override
        public Optional<String> tripped(Plan plan) {
            String name = "hourly-cost>" + limit.toPlainString();
            double hourly = plan.cost()
                    .hourlyAfter()
                    .orElseThrow(() -> new UsageException(
                            "--fail-on '" + name + "' cannot be judged: " + Unpriced.describe(plan)));
            if (Double.isInfinite(hourly)) {
                return Optional.of(name + ": the cluster's cost is too large to count");
            }
            BigDecimal cost = new BigDecimal(hourly, MEANINGFUL).stripTrailingZeros();
            return cost.compareTo(limit) > 0
                    ? Optional.of(name + ": the cluster would cost " + cost.toPlainString() + " an hour")
                    : Optional.empty();
        }
    }

    /** Reads a gate from the command line. */
    final class Syntax implements ITypeConverter<PlanGate>, Iterable<String> {
        private static final Pattern COST = Pattern.compile("hourly-cost\\s*>\\s*(\\d+\\.?\\d*|\\.\\d+)");

        @Override
        public PlanGate convert(String text) {
            String gate = text.strip();
            if (gate.equals("unschedulable")) {
                return new AnyUnschedulable();
            }
            Matcher cost = COST.matcher(gate);
            if (cost.matches()) {
                return new HourlyCostAbove(new BigDecimal(cost.group(1)));
            }
            String hint = gate.equals("hourly-cost") ? "; without quotes the shell takes > for a redirection" : "";
            throw new TypeConversionException(
                    "expected unschedulable or 'hourly-cost>N', with N such as 12.5; got \"" + text + "\"" + hint);
        }

        /** What completion offers. */
        @Override
        public Iterator<String> iterator() {
            return List.of("unschedulable", "hourly-cost").iterator();
        }
    }
}
