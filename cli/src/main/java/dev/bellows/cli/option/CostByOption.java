package dev.bellows.cli.option;

import dev.bellows.simulator.decision.CostBy;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code --cost-by}. */
public final class CostByOption {
    /** Reads the option's value, and offers it to a shell's completion. */
    public static final class CostByParser implements ITypeConverter<CostBy>, Iterable<String> {
        @Override
        public CostBy convert(String text) {
            try {
                return CostBy.parse(text);
            } catch (IllegalArgumentException e) {
                TypeConversionException refusal = new TypeConversionException(e.getMessage());
                refusal.initCause(e);
                throw refusal;
            }
        }

        @Override
        public Iterator<String> iterator() {
            return List.of("namespace", "workload", "label:").iterator();
        }
    }

    @Option(
            names = "--cost-by",
            paramLabel = "PAYER",
            converter = CostByParser.class,
            completionCandidates = CostByParser.class,
            order = 3,
            description = "Split the cost by namespace, workload or label:KEY (a label of the pods), with idle apart.")
    @Nullable
    CostBy by;

    /** Absent unless the option is given. */
    public Optional<CostBy> value() {
        return Optional.ofNullable(by);
    }
}
