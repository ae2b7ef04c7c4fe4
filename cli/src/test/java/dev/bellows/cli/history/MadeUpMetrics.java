package dev.bellows.cli.history;

import java.util.LinkedHashMap;
import java.util.Map;

/** A history in the OpenMetrics text that promtool loads. Times are seconds since {@link #START}. */
public final class MadeUpMetrics {
    public static final long START = 1_699_999_200;

    private final Map<String, StringBuilder> families = new LinkedHashMap<>();
    private final int scrapeInterval;

    public MadeUpMetrics(int scrapeInterval) {
        this.scrapeInterval = scrapeInterval;
    }

    /** Samples at each scrape from {@code from} up to, and without, {@code to}. Labels are written as {@code a=b,c=d}. */
    public MadeUpMetrics add(String metric, String labels, long from, long to, double value) {
        String series = metric + "{" + labels.replaceAll("=([^,]*)", "=\"$1\"") + "} " + value + " ";
        StringBuilder lines = families.computeIfAbsent(metric, name -> new StringBuilder());
        for (long at = from + Math.floorMod(-from, scrapeInterval); at < to; at += scrapeInterval) {
            lines.append(series).append(START + at).append('\n');
        }
        return this;
    }

    String text() {
        return String.join("", families.values()) + "# EOF\n";
    }
}
