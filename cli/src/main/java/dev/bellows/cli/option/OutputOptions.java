package dev.bellows.cli.option;

import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The option of every command that prints a result. */
public final class OutputOptions {
    /** How a result is written. */
    public enum Format {
        TABLE,
        JSON
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            converter = FormatName.class,
            completionCandidates = FormatName.class,
            order = 0,
            description = "table (the default) or json.")
    public Format format = Format.TABLE;

    static final class FormatName extends EnumOption<Format> {
        FormatName() {
            super(Format.class);
        }

        @Override
        public Format convert(String text) {
            if (text.equalsIgnoreCase("markdown")) {
                throw new TypeConversionException("only diff and compare write markdown");
            }
            return super.convert(text);
        }
    }

    /** The same for a command whose result can also be a pull-request comment. */
    public static final class WithMarkdown {
        /** How such a result is written. */
        public enum CommentFormat {
            TABLE,
            JSON,
            MARKDOWN
        }

        @Option(
                names = {"-o", "--output"},
                paramLabel = "FORMAT",
                converter = CommentFormatName.class,
                completionCandidates = CommentFormatName.class,
                order = 0,
                description = "table (the default), json, or markdown for a pull-request comment.")
        public CommentFormat format = CommentFormat.TABLE;

        static final class CommentFormatName extends EnumOption<CommentFormat> {
            CommentFormatName() {
                super(CommentFormat.class);
            }
        }
    }
}
