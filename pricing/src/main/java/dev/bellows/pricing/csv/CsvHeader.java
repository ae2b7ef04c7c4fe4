package dev.bellows.pricing.csv;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/**
 * The row that names the columns, and the separator that makes it do so.
 *
 * @param offset the characters before it
 * @param positions from the name of each wanted field that is there to its place among the cells
 */
record CsvHeader(int offset, int line, char separator, List<String> cells, Map<String, Integer> positions) {
    static final int LINES_SEARCHED = 50;

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int MAX_COLUMNS_LISTED = 12;
    private static final int LETTERS_PER_TYPO = 5;

    static CSVFormat format(char separator) {
        // Empty lines are kept so that they can be counted.
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .get();
    }

    /** Searches the start of a file for the line that names the most fields. */
    static CsvHeader find(String start, List<CsvColumn> fields) {
        Map<String, String> names = new LinkedHashMap<>();
        for (CsvColumn field : fields) {
            field.aliases().forEach(alias -> names.put(normalize(alias), field.name()));
        }
        fields.forEach(field -> names.put(normalize(field.name()), field.name()));
        CsvHeader best = new CsvHeader(0, 0, ',', List.of(), Map.of());
        int offset = 0;
        // Two names make a header; one may be a word of the title.
        for (int line = 1; line <= LINES_SEARCHED && offset < start.length() && best.positions.size() < 2; line++) {
            int end = endOfLine(start, offset);
            for (char separator : SEPARATORS) {
                if (separator == ',' || start.substring(offset, end).indexOf(separator) >= 0) {
                    CsvHeader header = at(start, offset, line, separator, names);
                    best = header.positions.size() > best.positions.size() ? header : best;
                }
            }
            offset = end + (start.startsWith("\r\n", end) ? 2 : 1);
        }
        best.check(fields, names, start.lines().findFirst().orElse(""));
        return best;
    }

    private static int endOfLine(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return end;
    }

    private static CsvHeader at(String start, int offset, int line, char separator, Map<String, String> names) {
        List<String> cells;
        try (CSVParser parser = format(separator).parse(new StringReader(start.substring(offset)))) {
            Iterator<CSVRecord> records = parser.iterator();
            cells = records.hasNext() ? records.next().toList() : List.of();
        } catch (IOException | UncheckedIOException e) {
            // A title need not be CSV, nor a header with another separator.
            cells = List.of();
        }
        Map<String, Integer> positions = new LinkedHashMap<>();
        for (int index = 0; index < cells.size(); index++) {
            String name = names.get(normalize(cells.get(index)));
            if (name != null) {
                positions.putIfAbsent(name, index);
            }
        }
        return new CsvHeader(offset, line, separator, cells, positions);
    }

    private void check(List<CsvColumn> fields, Map<String, String> names, String firstLine) {
        List<String> others = new ArrayList<>();
        for (int index = 0; index < cells.size(); index++) {
            String name = names.get(normalize(cells.get(index)));
            if (name == null) {
                others.add(cells.get(index));
            } else if (positions.getOrDefault(name, index) != index) {
                throw new CsvException(line, cells.get(index), "a second column for " + name + "; keep one");
            }
        }
        List<CsvColumn> absent = new ArrayList<>(fields);
        absent.removeIf(field -> positions.containsKey(field.name()));
        for (String other : others) {
            Optional<CsvColumn> likelyColumn = likelyColumn(normalize(other), absent);
            if (likelyColumn.isPresent()) {
                String name = likelyColumn.get().name();
                throw new CsvException(
                        line,
                        "",
                        "unknown column " + CsvCell.quoted(other) + "; did you mean " + name
                                + "? Rename it or, if it is something else, add a column " + name);
            }
        }
        if (positions.isEmpty()) {
            throw new CsvException(
                    0,
                    "",
                    "no header in the first " + LINES_SEARCHED + " lines; expected a row with"
                            + " such names as "
                            + String.join(
                                    ", ",
                                    fields.stream()
                                            .limit(4)
                                            .map(CsvColumn::name)
                                            .toList())
                            + ", separated by commas, semicolons or tabs. The first line is "
                            + CsvCell.quoted(firstLine));
        }
        for (CsvColumn field : absent) {
            if (field.required()) {
                throw new CsvException(
                        line,
                        "",
                        "the header has no column " + field.name() + "; it has "
                                + String.join(
                                        ", ",
                                        cells.stream()
                                                .limit(MAX_COLUMNS_LISTED)
                                                .map(CsvCell::quoted)
                                                .toList())
                                + (cells.size() > MAX_COLUMNS_LISTED ? " and more" : ""));
            }
        }
    }

    private static Optional<CsvColumn> likelyColumn(String header, List<CsvColumn> absent) {
        return absent.stream()
                .filter(field -> {
                    String name = normalize(field.name());
                    int maxTypos = Math.max(1, name.length() / LETTERS_PER_TYPO);
                    return !header.isEmpty()
                            && !field.exact()
                            && new DamerauLevenshteinDistance(maxTypos).apply(header, name) >= 0;
                })
                .findFirst()
                .or(() -> absent.stream()
                        .filter(field -> field.hints().stream().anyMatch(header::contains))
                        .findFirst());
    }

    /** Whether these cells are the header again, as in files that were joined. */
    boolean isRepeatedBy(List<String> row) {
        for (int index : positions.values()) {
            if (index >= row.size() || !withoutByteOrderMark(row.get(index)).equalsIgnoreCase(cells.get(index))) {
                return false;
            }
        }
        return true;
    }

    private static String withoutByteOrderMark(String cell) {
        return cell.startsWith("\uFEFF") ? cell.substring(1) : cell;
    }

    /** Makes {@code onDemandHourly}, {@code On-Demand Hourly} and {@code ON_DEMAND_HOURLY} alike. */
    private static String normalize(String name) {
        StringBuilder folded = new StringBuilder();
        for (char next : name.toLowerCase(Locale.ROOT).toCharArray()) {
            if (Character.isLetterOrDigit(next)) {
                folded.append(next);
            }
        }
        return folded.toString();
    }
}
