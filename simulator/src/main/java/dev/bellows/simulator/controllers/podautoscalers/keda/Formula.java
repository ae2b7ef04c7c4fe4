package dev.bellows.simulator.controllers.podautoscalers.keda;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An expression over the values of named triggers, in the part of the Expr language that deals in numbers. A truth is 1
 * or 0, and {@code nil} is NaN.
 */
public sealed interface Formula {
    /** What a predicate calls the entry of a list that it is asked about. */
    String ENTRY = "#";

    double evaluate(Map<String, Double> values);

    /** A number, a truth or {@code nil}. */
    record Literal(double value) implements Formula {
        @Override
        public double evaluate(Map<String, Double> values) {
            return value;
        }
    }

    /** A trigger's value, or {@link #ENTRY}. */
    record Variable(String name) implements Formula {
        @Override
        public double evaluate(Map<String, Double> values) {
            return values.getOrDefault(name, Double.NaN);
        }
    }

    /** An operator or a function, with its operands. */
    record Call(Operation operation, List<Formula> operands) implements Formula {
        @Override
        public double evaluate(Map<String, Double> values) {
            return operation.apply(operands.stream()
                    .mapToDouble(operand -> operand.evaluate(values))
                    .toArray());
        }
    }

    /** A predicate, asked about one entry of a list. */
    record OfEntry(Formula entry, Formula predicate) implements Formula {
        @Override
        public double evaluate(Map<String, Double> values) {
            Map<String, Double> withEntry = new HashMap<>(values);
            withEntry.put(ENTRY, entry.evaluate(values));
            return predicate.evaluate(withEntry);
        }
    }

    /** What a {@link Call} can do. */
    enum Operation {
        SUM,
        DIFFERENCE,
        PRODUCT,
        QUOTIENT,
        REMAINDER,
        POWER,
        EQUAL,
        UNEQUAL,
        LESS,
        AT_MOST,
        GREATER,
        AT_LEAST,
        ALL,
        ANY,
        NONE,
        CHOICE,
        FIRST_KNOWN,
        MAX,
        MIN,
        MEAN,
        ABS,
        CEIL,
        FLOOR,
        ROUND,
        TRUNCATE;

        double apply(double[] operands) {
            double first = operands[0];
            double last = operands[operands.length - 1];
            return switch (this) {
                case SUM -> Arrays.stream(operands).reduce(0, Double::sum);
                case DIFFERENCE -> first - last;
                case PRODUCT -> first * last;
                case QUOTIENT -> first / last;
                case REMAINDER -> first % last;
                case POWER -> Math.pow(first, last);
                case EQUAL -> truth(areEqual(first, last));
                case UNEQUAL -> truth(!areEqual(first, last));
                case LESS -> truth(first < last);
                case AT_MOST -> truth(first <= last);
                case GREATER -> truth(first > last);
                case AT_LEAST -> truth(first >= last);
                case ALL -> truth(Arrays.stream(operands).allMatch(operand -> operand != 0));
                case ANY -> truth(Arrays.stream(operands).anyMatch(operand -> operand != 0));
                case NONE -> truth(Arrays.stream(operands).allMatch(operand -> operand == 0));
                case CHOICE -> first != 0 ? operands[1] : last;
                case FIRST_KNOWN -> Double.isNaN(first) ? last : first;
                case MAX -> Arrays.stream(operands).max().orElseThrow();
                case MIN -> Arrays.stream(operands).min().orElseThrow();
                case MEAN -> Arrays.stream(operands).average().orElseThrow();
                case ABS -> Math.abs(first);
                case CEIL -> Math.ceil(first);
                case FLOOR -> Math.floor(first);
                case ROUND -> Math.signum(first) * Math.floor(Math.abs(first) + 0.5);
                case TRUNCATE -> first < 0 ? Math.ceil(first) : Math.floor(first);
            };
        }

        private static boolean areEqual(double one, double other) {
            return one == other || (Double.isNaN(one) && Double.isNaN(other));
        }

        private static double truth(boolean holds) {
            return holds ? 1 : 0;
        }
    }
}
