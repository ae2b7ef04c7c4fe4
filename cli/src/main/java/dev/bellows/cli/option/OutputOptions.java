package dev.bellows.cli.option;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The option of every command that prints a result. */
public final class OutputOptions {
    /** How a result is written. */
    public enum Format {
        TABLE,
        JSON;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            converter = FormatName.class,
            order = 0,
            description = "table (the default) or json.")
    public Format format = Format.TABLE;

    /** Reads a format's name in any letter case. */
    static final class FormatName implements ITypeConverter<Format> {
        @Override
        public Format convert(String text) {
            String hint = text.equalsIgnoreCase("markdown") ? "; only diff and compare write markdown" : "";
            return named(Format.values(), text)
                    .orElseThrow(
                            () -> new TypeConversionException("expected table or json, got \"" + text + "\"" + hint));
        }
    }

    static <E extends Enum<E>> Optional<E> named(E[] formats, String text) {
        return Arrays.stream(formats)
                .filter(format -> format.name().equalsIgnoreCase(text))
                .findFirst();
    }
}
