package dev.bellows.cli;

import dev.bellows.expanders.ExpanderOption;
import dev.bellows.expanders.ExpanderProvider;
import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Shortlist;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** A plug-in that notes what it is told, and prefers the node size that its option names. */
public final class WitnessExpander implements ExpanderProvider {
    /** One option, and the context in which it was offered. */
    public record Told(ScaleUpOption option, ExpansionContext context) {}

    public static final List<Told> TOLD = new CopyOnWriteArrayList<>();

    private static final ExpanderOption<Double> CORES = ExpanderOption.number("witness", "cores", 4, 1, 64);
    private static final ExpanderOption<Boolean> GUESS = ExpanderOption.flag("witness", "guess", false);

    /** A jar that offers this class, which is on the class path already. */
    public static Path jarIn(Path folder) throws IOException {
        Path jar = folder.resolve("witness.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("META-INF/services/" + ExpanderProvider.class.getName()));
            out.write(WitnessExpander.class.getName().getBytes(StandardCharsets.UTF_8));
        }
        return jar;
    }

    @Override
    public String name() {
        return "witness";
    }

    @Override
    public List<ExpanderOption<?>> options() {
        return List.of(CORES, GUESS);
    }

    @Override
    public Expander create(ExpanderSettings settings) {
        double millis = 1000 * settings.get(CORES);
        List<String> assumptions = settings.get(GUESS) ? List.of("the witness guesses") : List.of();
        return (options, context) -> {
            options.forEach(option -> TOLD.add(new Told(option, context)));
            return Shortlist.lowest(
                            options,
                            option -> Score.of(
                                    Math.abs(option.group().node().capacity().cpuMillis() - millis)))
                    .withAssumptions(assumptions);
        };
    }
}
