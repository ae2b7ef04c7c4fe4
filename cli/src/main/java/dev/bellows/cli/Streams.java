package dev.bellows.cli;

import dev.bellows.cli.render.Page;
import dev.bellows.cli.render.SafeText;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** A command's way in and out: results on one stream, messages on the other, both UTF-8 whatever the locale. */
final class Streams {
    private static final int WARNINGS_SHOWN = 20;

    private final InputStream in;
    private final ResultStream result;
    private final PrintWriter out;
    private final PrintWriter err;
    private final Environment environment;

    Streams(InputStream in, OutputStream out, OutputStream err, Environment environment) {
        this.in = in;
        this.result = new ResultStream(out);
        this.out = new PrintWriter(result, false, StandardCharsets.UTF_8);
        this.err = new PrintWriter(err, true, StandardCharsets.UTF_8);
        this.environment = environment;
    }

    InputStream in() {
        return in;
    }

    PrintWriter out() {
        return out;
    }

    PrintWriter err() {
        return err;
    }

    Environment environment() {
        return environment;
    }

    void error(String message) {
        say("error", message);
    }

    /** Writes the first warnings, or with {@code whole} all of them. */
    void warn(List<String> warnings, boolean whole) {
        List<String> shown = whole ? warnings : Page.cut(warnings, WARNINGS_SHOWN);
        shown.forEach(warning -> say("warning", warning));
        if (shown.size() < warnings.size()) {
            say("warning", Page.rest(warnings.size() - shown.size(), "warning"));
        }
    }

    /** Writes a message that may quote users' text. Further lines are indented, so none can pass for a new message. */
    void say(String label, String message) {
        out.flush();
        String prefix = label + ": ";
        for (String line : message.lines().toList()) {
            err.print(prefix + SafeText.of(line) + "\n");
            prefix = "  ";
        }
        err.flush();
    }

    /** Flushes everything, and says why if the result did not arrive whole. */
    Optional<String> finish() {
        out.flush();
        err.flush();
        return result.failure();
    }
}
