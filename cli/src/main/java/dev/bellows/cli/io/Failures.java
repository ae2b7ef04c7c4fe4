package dev.bellows.cli.io;

import dev.bellows.pricing.PricingException;
import dev.bellows.pricing.catalog.CatalogException;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.remote.apiserver.ApiException;
import dev.bellows.scenarios.remote.apiserver.KubeconfigException;
import dev.bellows.scenarios.remote.prometheus.HistoryRequestException;
import dev.bellows.scenarios.remote.prometheus.PrometheusException;
import dev.bellows.simulator.expander.ExpanderException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Optional;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells the user's mistakes, which get one message, from bugs, which get a stack trace. */
public final class Failures {
    private static final int CAUSES_SEARCHED = 20;

    private Failures() {}

    /** Writes the failure to standard error and returns its exit code. */
    public static int report(Throwable failure, Streams streams) {
        if (failure instanceof OutputFile.WriteException
                || failure instanceof ApiException
                || failure instanceof PrometheusException) {
            streams.error(String.valueOf(failure.getMessage()));
            return ExitCode.SYSTEM;
        }
        Optional<String> advice = advice(failure);
        if (advice.isPresent()) {
            streams.error(advice.get());
            return ExitCode.BAD_INPUT;
        }
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        streams.error("this is a bug in Bellows or in a plug-in, not a fault of your input; please report it\n"
                + trace.toString().replace("\t", "  "));
        return ExitCode.BUG;
    }

    private static Optional<String> advice(Throwable failure) {
        if (ranOutOfMemory(failure)) {
            long mebibytes = Runtime.getRuntime().maxMemory() >> 20;
            return Optional.of("out of memory with a heap of " + mebibytes + " MiB; give Java more, as in"
                    + " BELLOWS_JAVA_OPTS=-Xmx" + (mebibytes / 512 + 1) + "g");
        }
        if (failure instanceof ParameterException usage) {
            return Optional.of(withHelp(usage));
        }
        boolean usersFault = failure instanceof InputException
                || failure instanceof UsageException
                || failure instanceof KubeconfigException
                || failure instanceof HistoryRequestException
                || failure instanceof ExpanderException
                || failure instanceof PricingException
                || failure instanceof CatalogException;
        return usersFault ? Optional.of(String.valueOf(failure.getMessage())) : Optional.empty();
    }

    /** Parsers and thread pools wrap the error. */
    private static boolean ranOutOfMemory(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < CAUSES_SEARCHED; depth++) {
            if (cause instanceof OutOfMemoryError) {
                return true;
            }
            cause = cause.getCause();
        }
        return false;
    }

    private static String withHelp(ParameterException usage) {
        String command = usage.getCommandLine().getCommandSpec().qualifiedName();
        String hint = "";
        if (usage instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            hint = "Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "? ";
        }
        return usage.getMessage() + "\n" + hint + "See '" + command + " --help'.";
    }
}
