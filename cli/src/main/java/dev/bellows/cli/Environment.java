package dev.bellows.cli;

import java.io.Console;
import java.util.Map;

/**
 * What the process knows of its surroundings.
 *
 * @param terminal whether standard output is one
 */
record Environment(Map<String, String> variables, boolean terminal) {
    static Environment ofProcess() {
        // The launcher can test standard output alone; Java only knows whether input and output both are terminals.
        String told = System.getProperty("bellows.terminal");
        return new Environment(System.getenv(), told != null ? Boolean.parseBoolean(told) : hasTerminal());
    }

    /** Empty if it is not set. */
    String variable(String name) {
        return variables.getOrDefault(name, "");
    }

    boolean colour() {
        return terminal && variable("NO_COLOR").isEmpty() && !variable("TERM").equals("dumb");
    }

    // From Java 22 there may be a console without a terminal; isTerminal, which tells, is not in Java 17.
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }
}
