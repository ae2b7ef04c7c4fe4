package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells whether a container runs the Cluster Autoscaler, and finds the words that the program is given. */
final class AutoscalerCommandLine {
    static final String PROGRAM = "cluster-autoscaler";

    /** Vendors put a word before the name, and builds one after it. The operator and the other autoscalers differ. */
    private static final Pattern IMAGE =
            Pattern.compile("(.*/)?([a-z0-9-]+-)?cluster-autoscaler(-amd64|-arm64|-s390x)?([:@][^/]*)?");

    private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\(([\\w.-]+)\\)");
    private static final Pattern SHELL_REFERENCE = Pattern.compile("\\$\\{(\\w+)}|\\$(\\w+)");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");

    /** A comment, a redirection, the end of a command, or a word, in which quotes and placeholders may hold spaces. */
    private static final Pattern SHELL_TOKEN = Pattern.compile("(#.*|\\d?>>?&?\\h*[^\\s;&|]+)|([;&|\\n])"
            + "|(?:\"[^\"]*\"|'[^']*'|\\{\\{[^}]*}}|<[^<>\\n]*>|\\$\\([^)]*\\)|[^\\s;&|>])++");

    private AutoscalerCommandLine() {}

    /** The autoscaler's arguments, if that is what the container runs. This is asked of every pod of a dump. */
    static Optional<List<String>> arguments(Value container) {
        String image = Peek.text(container, "image");
        boolean byImage = image.contains(PROGRAM) && IMAGE.matcher(image).matches();
        if (!byImage && !mentionsProgram(container, "command") && !mentionsProgram(container, "args")) {
            return Optional.empty();
        }
        Map<String, String> environment = environment(container);
        List<String> message = words(container, environment);
        if (message.size() > 2 && message.get(0).matches("(.*/)?(ba|a|da)?sh")) {
            return message.stream()
                    .dropWhile(word -> !word.matches("-[a-z]*c[a-z]*"))
                    .skip(1)
                    .limit(1)
                    .flatMap(script -> commands(expand(SHELL_REFERENCE, script, environment)).stream())
                    .filter(AutoscalerCommandLine::startsWithProgram)
                    .findFirst()
                    .map(command -> command.subList(1, command.size()));
        }
        // Words before the first flag, the program's name among them, are passed over when the flags are read.
        boolean byCommand = !Peek.items(container, "command").isEmpty() && startsWithProgram(message);
        return byImage || byCommand ? Optional.of(message) : Optional.empty();
    }

    /** The container's command and arguments, with the variables put in. */
    static List<String> words(Value container, Map<String, String> environment) {
        return Stream.of("command", "args")
                .flatMap(field -> Peek.items(container, field).stream())
                .map(word -> expand(REFERENCE, Peek.text(word), environment))
                .toList();
    }

    /** The variables whose values stand in the manifest. */
    static Map<String, String> environment(Value container) {
        Map<String, String> values = new HashMap<>();
        for (Value variable : Peek.items(container, "env")) {
            if (variable.find("valueFrom").isEmpty()) {
                values.put(Peek.text(variable, "name"), expand(REFERENCE, Peek.text(variable, "value"), values));
            }
        }
        return values;
    }

    private static boolean mentionsProgram(Value container, String field) {
        for (Value word : Peek.items(container, field)) {
            if (Peek.text(word).contains(PROGRAM)) {
                return true;
            }
        }
        return false;
    }

    private static boolean startsWithProgram(List<String> message) {
        return !message.isEmpty() && ("/" + message.get(0)).endsWith("/" + PROGRAM);
    }

    /** A reference to a variable that is not known stays as it is written. */
    private static String expand(Pattern reference, String text, Map<String, String> environment) {
        return reference.matcher(text).replaceAll(match -> {
            String value = match.group().equals("$$") ? "$" : environment.getOrDefault(inner(match), match.group());
            return Matcher.quoteReplacement(value);
        });
    }

    /** The simple commands of a shell script, each from its program's name on. */
    private static List<List<String>> commands(String script) {
        List<List<String>> commands = new ArrayList<>();
        List<String> command = new ArrayList<>();
        Matcher token = SHELL_TOKEN.matcher(script.replaceAll("\\\\\\R", " ") + "\n");
        while (token.find()) {
            if (token.group(2) != null) {
                commands.add(command);
                command = new ArrayList<>();
            } else if (token.group(1) == null
                    && !(command.isEmpty() && token.group().matches("exec|env|\\w+=.*"))) {
                command.add(
                        QUOTED.matcher(token.group()).replaceAll(quoted -> Matcher.quoteReplacement(inner(quoted))));
            }
        }
        return commands;
    }

    /** What the one group that took part in a match holds. */
    private static String inner(MatchResult match) {
        return match.group(1) != null ? match.group(1) : match.group(2);
    }
}
