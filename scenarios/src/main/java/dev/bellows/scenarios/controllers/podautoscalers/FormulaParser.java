package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.simulator.controllers.podautoscalers.keda.Formula;
import dev.bellows.simulator.controllers.podautoscalers.keda.Formula.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Parses the formula of {@code scalingModifiers}. Its language, Expr, has no implementation for the JVM, and those that
 * look like it divide whole numbers, or read {@code ^}, in another way.
 */
final class FormulaParser {
    private static final int MAX_TOKENS = 1000;
    private static final int NOT_PRECEDENCE = 50;
    private static final int SIGN_PRECEDENCE = 90;
    private static final Pattern NUMBER = Pattern.compile("(?:\\d[\\d_]*+(?:\\.\\d++)?|\\.\\d++)(?:[eE][-+]?\\d++)?");
    private static final Pattern NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\d_$]*");
    private static final Pattern TOKEN = Pattern.compile(NUMBER + "|" + NAME + "|\\*\\*|\\?\\?|&&|\\|\\||[<>=!]=|\\S");

    private record Infix(Operation operation, int precedence) {}

    private static final Map<String, Infix> INFIXES = Map.ofEntries(
            infix("or", Operation.ANY, 10),
            infix("||", Operation.ANY, 10),
            infix("and", Operation.ALL, 15),
            infix("&&", Operation.ALL, 15),
            infix("==", Operation.EQUAL, 20),
            infix("!=", Operation.UNEQUAL, 20),
            infix("<", Operation.LESS, 20),
            infix("<=", Operation.AT_MOST, 20),
            infix(">", Operation.GREATER, 20),
            infix(">=", Operation.AT_LEAST, 20),
            infix("+", Operation.SUM, 30),
            infix("-", Operation.DIFFERENCE, 30),
            infix("*", Operation.PRODUCT, 60),
            infix("/", Operation.QUOTIENT, 60),
            infix("%", Operation.REMAINDER, 60),
            infix("**", Operation.POWER, 100),
            infix("^", Operation.POWER, 100),
            infix("??", Operation.FIRST_KNOWN, 500));
    private static final Set<Operation> ORDERINGS =
            Set.of(Operation.LESS, Operation.AT_MOST, Operation.GREATER, Operation.AT_LEAST);
    private static final Map<String, Double> CONSTANTS = Map.of("true", 1.0, "false", 0.0, "nil", Double.NaN);
    private static final Map<String, Operation> OF_ONE = Map.of(
            "float", Operation.SUM,
            "int", Operation.TRUNCATE,
            "abs", Operation.ABS,
            "ceil", Operation.CEIL,
            "floor", Operation.FLOOR,
            "round", Operation.ROUND);
    private static final Map<String, Operation> OF_MANY =
            Map.of("max", Operation.MAX, "min", Operation.MIN, "mean", Operation.MEAN);
    private static final Map<String, Operation> OF_LIST = Map.of(
            "sum", Operation.SUM,
            "count", Operation.SUM,
            "all", Operation.ALL,
            "any", Operation.ANY,
            "none", Operation.NONE);

    /** A formula, with the names of the triggers that it reads. */
    record Parsed(Formula formula, Set<String> names) {}

    private final List<String> tokens;
    private final Set<String> names = new TreeSet<>();
    private int position;
    private boolean inPredicate;

    private FormulaParser(List<String> tokens) {
        this.tokens = tokens;
    }

    /** Throws {@link IllegalArgumentException}, which names the part that is not understood. */
    static Parsed parse(String text) {
        FormulaParser parser = new FormulaParser(
                TOKEN.matcher(text).results().map(token -> token.group()).toList());
        if (parser.tokens.size() > MAX_TOKENS) {
            throw new IllegalArgumentException("its length");
        }
        Formula formula = parser.choice();
        parser.expect("");
        return new Parsed(formula, parser.names);
    }

    private static Map.Entry<String, Infix> infix(String token, Operation operation, int precedence) {
        return Map.entry(token, new Infix(operation, precedence));
    }

    private Formula choice() {
        Formula condition = operation(0);
        if (!skip("?")) {
            return condition;
        }
        Formula ifTrue = choice();
        expect(":");
        return call(Operation.CHOICE, condition, ifTrue, choice());
    }

    private Formula operation(int leastPrecedence) {
        Formula left = operand();
        Optional<Formula> compared = Optional.empty();
        for (Infix infix = INFIXES.get(peek());
                infix != null && infix.precedence() >= leastPrecedence;
                infix = INFIXES.get(peek())) {
            position++;
            Operation operation = infix.operation();
            Formula right = operation(infix.precedence() + (operation == Operation.POWER ? 0 : 1));
            boolean orders = ORDERINGS.contains(operation);
            // Expr reads a < b < c as mathematics does.
            left = orders && compared.isPresent()
                    ? call(Operation.ALL, left, call(operation, compared.get(), right))
                    : call(operation, left, right);
            compared = orders ? Optional.of(right) : Optional.empty();
        }
        return left;
    }

    private Formula operand() {
        String token = peek();
        position++;
        return switch (token) {
            case "not", "!" -> call(Operation.NONE, operation(NOT_PRECEDENCE));
            case "-" -> call(Operation.DIFFERENCE, new Formula.Literal(0), operation(SIGN_PRECEDENCE));
            case "+" -> operation(SIGN_PRECEDENCE);
            case "(" -> closedBy(")", choice());
            default -> word(token);
        };
    }

    private Formula word(String token) {
        if (NUMBER.matcher(token).matches()) {
            return new Formula.Literal(Double.parseDouble(token.replace("_", "")));
        }
        if (CONSTANTS.containsKey(token)) {
            return new Formula.Literal(CONSTANTS.get(token));
        }
        if (token.equals(Formula.ENTRY) && inPredicate) {
            return new Formula.Variable(token);
        }
        if (!NAME.matcher(token).matches()) {
            throw notUnderstood(token);
        }
        if (skip("(")) {
            return closedBy(")", function(token));
        }
        names.add(token);
        return new Formula.Variable(token);
    }

    private Formula function(String name) {
        if (OF_ONE.containsKey(name)) {
            return call(OF_ONE.get(name), choice());
        }
        if (OF_MANY.containsKey(name)) {
            return new Formula.Call(OF_MANY.get(name), skip("[") ? closedBy("]", entries()) : entries());
        }
        if (!OF_LIST.containsKey(name)) {
            throw notUnderstood(name);
        }
        expect("[");
        List<Formula> entries = closedBy("]", entries());
        if (!skip(",")) {
            return new Formula.Call(OF_LIST.get(name), entries);
        }
        Formula predicate = predicate();
        return new Formula.Call(
                OF_LIST.get(name),
                entries.stream()
                        .<Formula>map(entry -> new Formula.OfEntry(entry, predicate))
                        .toList());
    }

    /** One within another would take time that grows with the power of their depth. */
    private Formula predicate() {
        if (inPredicate) {
            throw new IllegalArgumentException("a predicate within another");
        }
        inPredicate = true;
        Formula predicate = skip("{") ? closedBy("}", choice()) : choice();
        inPredicate = false;
        return predicate;
    }

    private List<Formula> entries() {
        List<Formula> entries = new ArrayList<>();
        do {
            entries.add(choice());
        } while (skip(","));
        return List.copyOf(entries);
    }

    private static Formula call(Operation operation, Formula... operands) {
        return new Formula.Call(operation, List.of(operands));
    }

    private <T> T closedBy(String token, T content) {
        expect(token);
        return content;
    }

    private void expect(String token) {
        if (!skip(token)) {
            throw notUnderstood(peek());
        }
    }

    private boolean skip(String token) {
        boolean found = peek().equals(token);
        position += found ? 1 : 0;
        return found;
    }

    /** Empty at the end. */
    private String peek() {
        return position < tokens.size() ? tokens.get(position) : "";
    }

    private static IllegalArgumentException notUnderstood(String token) {
        return new IllegalArgumentException(token.isEmpty() ? "its end" : "\"" + token + "\"");
    }
}
