package dev.bellows.cli.view.text;

/** How a line, a row or a figure stands out, on a terminal and in the report. Colour only ever repeats what the words say. */
public enum Style {
    PLAIN(""),
    STRONG("1"),
    FAINT("2"),
    GOOD("32"),
    /** Added cost, which is neither good nor a fault. */
    COSTLY("33"),
    BAD("1;31");

    private final String code;

    Style(String code) {
        this.code = code;
    }

    /** For a change in cost. */
    public static Style ofCostChange(double change) {
        return change > 0 ? COSTLY : change < 0 ? GOOD : PLAIN;
    }

    String paint(String text) {
        return code.isEmpty() ? text : "\033[" + code + "m" + text + "\033[0m";
    }
}
