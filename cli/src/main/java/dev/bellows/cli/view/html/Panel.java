package dev.bellows.cli.view.html;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.bellows.cli.view.text.Outline;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import java.util.List;
import java.util.Optional;

/**
 * One section of a page. Each record goes into the page as JSON, and the script's function {@code panels.NAME} draws
 * it. Most new content needs no script: use a {@link TableCard} or a {@link ChartGroup}, or add a {@link Chart} to the
 * {@link Timeline}. A new kind is a record here and a function in a file that {@link Html} lists.
 */
public sealed interface Panel {
    @JsonProperty
    default String type() {
        return getClass().getSimpleName();
    }

    /** Headline figures. */
    record Figures(List<Figure> figures) implements Panel {}

    /** One headline figure, with a line below it. */
    record Figure(String label, String value, String note, Style style) {
        public Figure(String label, String value, String note) {
            this(label, value, note, Style.PLAIN);
        }
    }

    /** The result in a sentence, with a few more below it. {@code caveat} is empty unless the result is in doubt. */
    record Finding(String text, Style style, List<String> details, String caveat) implements Panel {}

    /** Paragraphs and tables under a title. */
    record Article(String title, List<Outline.Block> blocks) implements Panel {
        private static final int MAX_BLOCKS = 1000;

        /** It says so if it leaves anything out. */
        public static Panel of(Outline.Section section) {
            TruncatedList<Outline.Block> cut = new TruncatedList<>(section.blocks(), MAX_BLOCKS);
            return new Article(
                    section.title() + cut.note("paragraph"),
                    cut.shown().stream().map(Article::bounded).toList());
        }

        private static Outline.Block bounded(Outline.Block block) {
            Table table = block.table();
            return table == null
                    ? block
                    : new Outline.Block(
                            block.depth(),
                            Style.FAINT,
                            new TruncatedList<>(table.rows(), TableCard.MAX_ROWS)
                                    .note("row")
                                    .strip(),
                            table.firstRows(TableCard.MAX_ROWS));
        }
    }

    /** The command line that made the page. */
    record ShellCommand(String text) implements Panel {}

    /** Warnings of one bearing. */
    record Notes(String title, Style style, List<String> notes) implements Panel {}

    /** A table under a title. With {@code half}, it shares a wide window with its neighbour. */
    record TableCard(String title, String note, boolean half, Table table) implements Panel {

        private static final int MAX_ROWS = 500;

        /** Of the page's width. It says so if it leaves rows out. */
        public static Panel wide(String title, String note, Table table) {
            return wide(title, note, table, MAX_ROWS);
        }

        public static Panel wide(String title, String note, Table table, int maxRows) {
            return of(title, note, false, table, maxRows);
        }

        public static Panel halfWide(String title, String note, Table table) {
            return of(title, note, true, table, MAX_ROWS);
        }

        /** Absent if the table has no rows. */
        public static Optional<Panel> unlessEmpty(String title, String note, Table table) {
            return table.rows().isEmpty() ? Optional.empty() : Optional.of(wide(title, note, table));
        }

        private static Panel of(String title, String note, boolean half, Table table, int maxRows) {
            String omitted = new TruncatedList<>(table.rows(), maxRows).note("row");
            return new TableCard(title, note + omitted, half, table.firstRows(maxRows));
        }
    }

    /** A plan's scale-ups. */
    record Rounds(EventLog log) implements Panel {}

    /**
     * Lanes on one time axis, with the log's entries marked below and listed after. Times are in seconds.
     *
     * @param start since the epoch
     */
    record Timeline(String title, long start, long duration, long step, List<Lane> lanes, EventLog log)
            implements Panel {}

    /** A {@link Chart} at the steps of its panel. */
    record Lane(String title, Scale scale, List<Line> lines) {}

    /** What a lane's values are. */
    enum Scale {
        /** Counts that add up. */
        STACKED,
        COUNT,
        /** From 0 to 1. */
        SHARE,
        AMOUNT,
        /** Seconds, on a logarithmic axis. */
        LATENCY
    }

    /** A value for each step, or NaN; {@code colour} is named in theme.css. */
    record Line(String name, String colour, boolean dashed, List<Double> values) {}

    /** A {@link ChartGroup}, on the timeline's axis; the rows of {@code overview} pick among the choices. */
    record Picker(String title, String eventsTitle, long start, long duration, Panel overview, List<Choice> choices)
            implements Panel {}

    /** One object of a picker, with a step of its own. */
    record Choice(String name, long step, List<Lane> lanes, List<Panel> tables, EventLog log) {}

    /** Nodes' lifetimes, which follow the timeline's zoom. */
    record Lifetimes(String note, List<String> groups, List<Lifetime> nodes) implements Panel {}

    /** One node; {@code group} is an index, and the last two are percentages. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record Lifetime(String name, int group, long requested, long ready, long ended, long cpu, long memory) {}

    /** How full a plan's nodes are. */
    record Loads(String note, List<Load> nodes) implements Panel {}

    /** One node, or several new ones that are alike; the last two are percentages. */
    record Load(String name, String group, int pods, long cpu, long memory) {}

    /** Settings by two measures, of which less is better. */
    record Frontier(String title, String note, String across, String up, List<Point> points) implements Panel {}

    /** One setting. */
    record Point(int rank, String name, boolean unbeaten, Interval x, Interval y) {}

    /** All three are equal where there is no interval. */
    record Interval(double mean, double low, double high) {}
}
