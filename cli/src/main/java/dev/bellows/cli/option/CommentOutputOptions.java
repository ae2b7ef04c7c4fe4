package dev.bellows.cli.option;

import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@link OutputOptions} for the commands whose result can also be a pull-request comment. */
public final class CommentOutputOptions {
    /** How such a result is written. */
    public enum CommentFormat {
        TABLE,
        JSON,
        MARKDOWN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            converter = CommentFormatName.class,
            order = 0,
            description = "table (the default), json, or markdown for a pull-request comment.")
    public CommentFormat format = CommentFormat.TABLE;

    /** Reads a format's name in any letter case. */
    static final class CommentFormatName implements ITypeConverter<CommentFormat> {
        @Override
        public CommentFormat convert(String text) {
            return OutputOptions.named(CommentFormat.values(), text)
                    .orElseThrow(() ->
                            new TypeConversionException("expected table, json or markdown, got \"" + text + "\""));
        }
    }
}
