package dev.bellows.pricing.importer.aws;

import dev.bellows.pricing.catalog.CatalogException;
import dev.bellows.pricing.importer.download.CsvRows;
import dev.bellows.pricing.importer.download.DownloadErrors;
import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.ImportWarning;
import dev.bellows.pricing.importer.download.PriceFile;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** An offer file in CSV: title rows, a header, and a row per price dimension. Several may follow one another. */
final class OfferCsv {
    private static final String TERM_TYPE = "TermType";
    private static final String PRICE = "PricePerUnit";
    private static final String UNIT = "Unit";
    private static final String EFFECTIVE_DATE = "EffectiveDate";
    private static final Pattern DAY_OR_YEAR = Pattern.compile("\\b(2\\d{3})\\b(-\\d\\d-\\d\\d)?");
    private static final Pattern SEPARATOR =
            Pattern.compile("(?i)([,;\t|])[ \"]*Term[ _]?Type|Term[ _]?Type[ \"]*([,;\t|])");
    private static final Pattern TITLE =
            Pattern.compile("(?i)\\W*(FormatVersion|Disclaimer|Publication Date|Version|OfferCode)\\W*");
    private static final Pattern NO_WORD = Pattern.compile("[^a-z0-9]");
    private static final Pattern THOUSANDS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");

    private final PriceFile file;
    private final ImportLog log;
    private final ProductSelection products;
    private final AwsPricesAndShapes pricesAndShapes;
    private final Map<String, Integer> columns = new HashMap<>();
    private Optional<Instant> published = Optional.empty();
    private char separator;

    /** The cells in the header; 0 above it. */
    private int width;

    OfferCsv(PriceFile file, ImportLog log, ProductSelection products, AwsPricesAndShapes pricesAndShapes) {
        this.file = file;
        this.log = log;
        this.products = products;
        this.pricesAndShapes = pricesAndShapes;
    }

    /** Returns whether the file is an offer. */
    boolean read() throws IOException {
        Matcher header = SEPARATOR.matcher(file.head());
        if (!header.find()) {
            return false;
        }
        separator = Objects.requireNonNullElse(header.group(1), header.group(2)).charAt(0);
        CsvRows.read(file, separator, this::readRow);
        return !columns.isEmpty();
    }

    private void readRow(CsvRows.Row row) {
        String first = row.text(0);
        if (TITLE.matcher(first).matches()) {
            readTitle(row);
        } else if (width == 0) {
            readHeader(row);
        } else if (row.size() < width && row.isLast()) {
            throw row.problem(DownloadErrors.CUT_OFF + " (the last row has " + row.size() + " of " + width + " cells)");
        } else if (!row.fits(width)) {
            throw row.problem("has " + row.size() + " cells where the header has " + width);
        } else if (cell(row, TERM_TYPE).text().equalsIgnoreCase(TERM_TYPE)) {
            readHeader(row);
        } else if (!cell(row, TERM_TYPE).text().equalsIgnoreCase("OnDemand")) {
            log.drop("reserved term");
        } else if (!OfferFile.isHourly(
                cell(row, UNIT).text(), cell(row, "StartingRange").text())) {
            log.drop("not a price per hour");
        } else {
            products.pick(attribute -> cell(row, attribute.column()))
                    .filter(product -> !log.dropsOutOfForce(start(row), Optional.empty()))
                    .ifPresent(product -> pricesAndShapes.addProduct(product, price(row)));
        }
    }

    private void readTitle(CsvRows.Row row) {
        if (width > 0) {
            width = 0;
            published = Optional.empty();
        }
        if (key(row.text(0)).equals("publicationdate")) {
            try {
                published = row.cell(1, "Publication Date").time();
            } catch (CatalogException e) {
                // A spreadsheet respells dates, and 01/05 may be either month. The prices are still good.
                log.warn(ImportWarning.IMPORT_DATE_UNREADABLE, e.getMessage() + "; its prices are kept without a date");
            }
        }
    }

    private void readHeader(CsvRows.Row row) {
        List<String> names = IntStream.range(0, row.size())
                .mapToObj(index -> key(row.text(index)))
                .toList();
        if (!names.contains(key(TERM_TYPE))) {
            return;
        }
        columns.clear();
        for (String required : List.of(TERM_TYPE, UNIT, PRICE)) {
            find(row, names, required, true);
        }
        find(row, names, "Currency", false);
        find(row, names, EFFECTIVE_DATE, false);
        find(row, names, "StartingRange", false);
        for (ProductAttribute attribute : ProductAttribute.values()) {
            find(row, names, attribute.column(), attribute.required());
        }
        width = names.size();
        while (names.get(width - 1).isEmpty()) {
            width--;
        }
    }

    private void find(CsvRows.Row header, List<String> names, String column, boolean required) {
        int index = names.indexOf(key(column));
        if (index != names.lastIndexOf(key(column))) {
            throw header.problem("has the column " + column + " twice");
        } else if (index >= 0) {
            columns.put(column, index);
        } else if (required) {
            throw header.problem(
                    header.isLast()
                            ? DownloadErrors.CUT_OFF
                            : "has no column " + column + ", which an offer file of Amazon EC2 needs");
        }
    }

    private Optional<HourlyPrice> price(CsvRows.Row row) {
        PriceRecord price = cell(row, PRICE);
        if (separator == ',' && THOUSANDS.matcher(price.text()).matches()) {
            throw price.problem(price.text() + " may have a decimal comma or a thousands separator; use a point");
        }
        return HourlyPrice.of(
                        price.text().contains(".")
                                ? price
                                : price.withText(price.text().replace(',', '.')),
                        cell(row, "Currency"))
                .map(hourly -> hourly.at(published).effectiveFrom(start(row)));
    }

    /** A spreadsheet respells dates, and 01/05 may be either month; then only the year is sure. */
    private Optional<Instant> start(CsvRows.Row row) {
        PriceRecord cell = cell(row, EFFECTIVE_DATE);
        Matcher date = DAY_OR_YEAR.matcher(cell.text());
        if (!date.find()) {
            return Optional.empty();
        }
        return cell.withText(date.group(1) + Objects.requireNonNullElse(date.group(2), "-01-01") + "T00:00:00Z")
                .time();
    }

    private PriceRecord cell(CsvRows.Row row, String column) {
        return row.cell(columns.getOrDefault(column, -1), column);
    }

    private static String key(String name) {
        return NO_WORD.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
