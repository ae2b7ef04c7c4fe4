package dev.bellows.expanders.testkit;

import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The assertions of the laws, written out so that a plug-in's project needs no library but jqwik. */
final class Checks {
    /** A sum taken in another order differs by far less than this share. */
    private static final double ROUNDING = 1e-9;

    private static final int THREADS = 3;

    private Checks() {}

    static void require(boolean holds, Supplier<String> otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise.get());
        }
    }

    static void requireEqual(String law, Object expected, Object actual) {
        require(expected.equals(actual), () -> law + ": expected " + expected + ", but got " + actual);
    }

    static void requireClose(String law, double expected, double actual) {
        require(isClose(expected, actual), () -> law + ": expected " + expected + ", but got " + actual);
    }

    static boolean isClose(double one, double other) {
        double gap = Math.abs(one - other);
        return one == other || (Double.isFinite(gap) && gap <= ROUNDING * Math.max(1, Math.abs(one)));
    }

    static void requireFromSeveralThreads(Object expected, Supplier<Object> question) {
        List<CompletableFuture<Object>> answers = Stream.generate(
                        () -> CompletableFuture.supplyAsync(question, task -> new Thread(task).start()))
                .limit(THREADS)
                .toList();
        answers.forEach(answer -> requireEqual("asked from several threads at once", expected, answer.join()));
    }

    /** Bellows finds a provider only through its services file, and refuses two of one name. */
    static <P> void requireListed(Class<P> service, P provider, Function<P, String> nameOf) {
        String name = nameOf.apply(provider);
        require(name.matches("[^\\s,]+"), () -> "a flag cannot hold the name \"" + name + "\"");
        requireEqual(
                "the providers named " + name + " in META-INF/services/" + service.getName(),
                List.of(provider.getClass().getName()),
                ServiceLoader.load(service, provider.getClass().getClassLoader()).stream()
                        .filter(listed -> nameOf.apply(listed.get()).equals(name))
                        .map(listed -> listed.type().getName())
                        .toList());
    }
}
