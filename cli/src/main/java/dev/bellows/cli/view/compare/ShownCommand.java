package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.text.ShellWord;
import dev.bellows.scenarios.document.ShownUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A command line for a report, which is passed around: fit to paste into a shell, and without credentials. */
public final class ShownCommand {
    private static final String HIDDEN = "REDACTED";
    private static final String SECRET =
            "(?:passw|secret|token|credential|authorization|(?:api|access|private)[-_]?key)";
    private static final Pattern URL = Pattern.compile("(?i)\\b[a-z][a-z0-9+]*://[^\\s\"]*[^\\s\"',}\\]]");
    private static final Pattern AFTER_HOST = Pattern.compile("(?s)(://[^/?#]*)[/?#].+");

    /** A key, up to its equals sign, into a Secret or an environment, or to a field that is named like a credential. */
    private static final Pattern SECRET_KEY =
            Pattern.compile("(?is)(secrets?/[^=]*|[^=]*containers\\[[^=]*\\.env[^=]*|[^=]*" + SECRET + "[\\w-]*]?)=.*");

    /** A key whose value is a mapping or a list, with such a field in it. */
    private static final Pattern SECRET_WITHIN =
            Pattern.compile("(?is)([^=]*)=\\s*[\\[{].*(?:" + SECRET + "|\\benv\\W*\\[).*");

    private ShownCommand() {}

    /** It leaves out {@code --threads}, on which no byte of a result may depend. */
    public static String of(List<String> arguments) {
        List<String> words = new ArrayList<>(List.of("bellows"));
        String previous = "";
        for (String argument : arguments) {
            boolean attached = argument.startsWith("--") && argument.contains("=");
            String option = attached ? argument.substring(0, argument.indexOf('=')) : previous;
            String lead = attached ? option + "=" : "";
            if (!option.equals("--threads") && !argument.equals("--threads")) {
                words.add(ShellWord.of(lead + shown(option, argument.substring(lead.length()))));
            }
            previous = argument;
        }
        return String.join(" ", words);
    }

    /** The text with each URL in it as {@link ShownUrl} has it. */
    public static String withoutUrlCredentials(String text) {
        return URL.matcher(text).replaceAll(url -> Matcher.quoteReplacement(ShownUrl.of(url.group())));
    }

    private static String shown(String option, String value) {
        return switch (option) {
            // Some services take the token as the path.
            case "--webhook" -> AFTER_HOST.matcher(value).replaceFirst("$1/" + HIDDEN);
            case "--set", "--vary" -> setting(value);
            default -> value;
        };
    }

    private static String setting(String pair) {
        for (Pattern secret : List.of(SECRET_KEY, SECRET_WITHIN)) {
            Matcher matcher = secret.matcher(pair);
            if (matcher.matches()) {
                return matcher.group(1) + "=" + HIDDEN;
            }
        }
        return withoutUrlCredentials(pair);
    }
}
