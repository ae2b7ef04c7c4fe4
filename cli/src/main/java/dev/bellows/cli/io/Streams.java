package dev.bellows.cli.io;

import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.DiagnosticViews;
import dev.bellows.cli.view.text.SafeText;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.simulator.Diagnostic;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A command's way in and out: results on one stream, messages on the other, both UTF-8 whatever the locale. */
public final class Streams {
    private static final int DOUBTS_SHOWN = 20;

    /** Few enough that they do not push the doubts off the screen. */
    private static final int FINDINGS_SHOWN = 8;

    private static final int MAX_QUEUED_BYTES = 4 << 20;
    private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(2);

    private final InputStream in;
    private final QueuedOutput outQueue;
    private final QueuedOutput errQueue;
    private final boolean errIsSystemErr;
    private final ResultStream result;
    private final PrintWriter out;
    private final PrintWriter err;
    private final Environment environment;

    public Streams(InputStream in, OutputStream out, OutputStream err, Environment environment) {
        this.in = in;
        this.outQueue = new QueuedOutput(out, MAX_QUEUED_BYTES);
        this.errQueue = new QueuedOutput(err, MAX_QUEUED_BYTES);
        this.errIsSystemErr = err.equals(System.err);
        this.result = new ResultStream(outQueue);
        this.out = new PrintWriter(result, false, StandardCharsets.UTF_8);
        this.err = new PrintWriter(errQueue, true, StandardCharsets.UTF_8);
        this.environment = environment;
    }

    public InputStream in() {
        return in;
    }

    public PrintWriter out() {
        return out;
    }

    public PrintWriter err() {
        return err;
    }

    public Environment environment() {
        return environment;
    }

    public void error(String message) {
        say("error", message);
    }

    /** A page for a result that has these warnings. It says beside the answer if some put that in doubt. */
    public TextPage page(List<Diagnostic> diagnostics, boolean whole) {
        TextPage page = new TextPage(out, environment.colour(), whole);
        DiagnosticViews.of(diagnostics).caveat().ifPresent(page::afterFirstSection);
        return page;
    }

    /** Writes doubts, then findings, then assumptions. Unless {@code whole}, long lists are cut and assumptions folded. */
    public void warn(List<Diagnostic> diagnostics, boolean whole) {
        DiagnosticViews sorted = DiagnosticViews.of(diagnostics);
        list("warning", sorted.doubts(), whole ? sorted.doubts() : Detail.BRIEF.shown(sorted.doubts(), DOUBTS_SHOWN));
        list(
                "warning",
                sorted.findings(),
                whole ? sorted.findings() : Detail.BRIEF.shown(sorted.findings(), FINDINGS_SHOWN));
        List<Diagnostic> assumptions = sorted.assumptions();
        if (whole || assumptions.size() < 2) {
            list("assumed", assumptions, assumptions);
        } else {
            say(
                    "assumed",
                    DiagnosticViews.codes(assumptions) + " (--explain spells out all " + assumptions.size() + ")");
        }
    }

    private void list(String label, List<Diagnostic> all, List<Diagnostic> shown) {
        shown.forEach(one ->
                say(label, (one.mayBeWrong() ? "the answer may be wrong: " : "") + DiagnosticViews.withCode(one)));
        if (shown.size() < all.size()) {
            say(label, TextPage.rest(all.size() - shown.size(), all.get(0).mayBeWrong() ? "doubt" : "warning"));
        }
    }

    /** Writes a message that may quote users' text. Further lines are indented, so none can pass for a new message. */
    public void say(String label, String message) {
        out.flush();
        String prefix = label + ": ";
        for (String line : message.lines().toList()) {
            err.print(prefix + SafeText.of(line) + "\n");
            prefix = "  ";
        }
        err.flush();
    }

    /** For a server: from now on no write waits for a reader, and lines that it leaves unread for too long are dropped. */
    public void neverWaitForReaders() {
        outQueue.startQueueing();
        errQueue.startQueueing();
        if (errIsSystemErr) {
            // Libraries and plug-ins print to these, on the threads that decide.
            PrintStream queued = new PrintStream(errQueue, true, StandardCharsets.UTF_8);
            System.setErr(queued);
            System.setOut(queued);
        }
    }

    public long droppedOutLines() {
        return outQueue.droppedLines();
    }

    public long droppedErrLines() {
        return errQueue.droppedLines();
    }

    /** Gives the readers a moment to take what is queued, and says how many lines of the output they missed. */
    public void drain() {
        outQueue.drain(DRAIN_TIMEOUT);
        if (droppedOutLines() > 0) {
            say("warning", "lines dropped because standard output was not read: " + droppedOutLines());
        }
        errQueue.drain(DRAIN_TIMEOUT);
    }

    /** Flushes everything, and says why if the result did not arrive whole. */
    public Optional<String> finish() {
        out.flush();
        err.flush();
        errQueue.drain(DRAIN_TIMEOUT);
        return result.failure();
    }
}
