package dev.bellows.pricing;

import dev.bellows.simulator.Internal;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The providers of one plug-in interface, by name. Built-in ones are found in the same way as anyone else's.
 *
 * @param <P> the interface
 */
@Internal
public final class Providers<P> {
    /** Makes the exception by which the caller's module reports bad input. */
    @FunctionalInterface
    public interface Failure {
        RuntimeException of(String message, @Nullable Throwable cause);
    }

    private final String noun;
    private final Failure failure;
    private final Map<String, P> byName = new TreeMap<>();

    /** Loads every provider; {@code noun} is what messages call one. */
    public Providers(String noun, Class<P> type, Function<P, String> name, ClassLoader loader, Failure failure) {
        this.noun = noun;
        this.failure = failure;
        try {
            for (P provider : ServiceLoader.load(type, loader)) {
                add(name.apply(provider), provider);
            }
        } catch (ServiceConfigurationError | LinkageError e) {
            String cause = e.getCause() == null ? "" : " (" + e.getCause() + ")";
            throw failure.of("a plug-in's " + noun + " cannot be loaded: " + e.getMessage() + cause, e);
        }
    }

    private void add(@Nullable String name, P provider) {
        String source = provider.getClass().getName();
        if (name == null || name.isBlank()) {
            throw failure.of("the " + noun + " of " + source + " has no name", null);
        }
        P earlier = byName.put(name, provider);
        if (earlier != null) {
            throw failure.of(
                    "two " + noun + "s are named \"" + name + "\": "
                            + earlier.getClass().getName() + " and " + source,
                    null);
        }
    }

    /** Sorted. */
    public List<String> names() {
        return List.copyOf(byName.keySet());
    }

    public P named(String name) {
        P provider = byName.get(name);
        if (provider == null) {
            throw failure.of(
                    "unknown " + noun + " \"" + name + "\"; the known ones are " + String.join(", ", names()), null);
        }
        return provider;
    }
}
