package dev.bellows.pricing.catalog;

import dev.bellows.pricing.csv.CsvException;
import dev.bellows.pricing.csv.CsvReader;
import dev.bellows.pricing.csv.CsvRow;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reads a catalogue from CSV, and checks that its rows agree. {@link RowReader} reads one row. */
final class CatalogReader {
    /** Every type of one cloud in all its regions and zones makes fewer than 150,000 rows. */
    static final int MAX_ROWS = 250_000;

    private static final long MAX_CHARACTERS = 64_000_000;

    private record RowAtLine(CatalogRow catalogRow, long line) {}

    private final List<MachineType> types = new ArrayList<>();
    private final List<UnitRates> rates = new ArrayList<>();
    private final Map<RowIndex.Key, RowAtLine> seenTypes = new HashMap<>();
    private final Map<RowIndex.Key, RowAtLine> seenRates = new HashMap<>();
    private final Currencies currencies = new Currencies();
    private final CurrencySigns signs = new CurrencySigns();
    private final SharedValues shared = new SharedValues();
    private Optional<RowAtLine> firstPriced = Optional.empty();

    private CatalogReader() {}

    static Catalog read(String name, InputStream in) {
        try {
            return new CatalogReader().read(CsvReader.open(in, CatalogColumn.fields(), MAX_ROWS, MAX_CHARACTERS));
        } catch (CsvException e) {
            throw new CatalogException(name, e.line(), e.column(), e.problem(), e);
        }
    }

    private Catalog read(CsvReader table) {
        if (RowReader.PRICES.stream().noneMatch(column -> table.has(column.field()))) {
            throw table.problem("the header has no column onDemandHourly or spotHourly; for a catalogue without"
                    + " prices, add an empty one");
        }
        for (Optional<CsvRow> row = table.next(); row.isPresent(); row = table.next()) {
            RowReader reader = new RowReader(row.get(), signs, shared);
            if (!reader.isTotal()) {
                add(reader.catalogRow(), row.get());
            }
        }
        if (types.isEmpty() && rates.isEmpty()) {
            throw table.problem("no rows under the header");
        }
        seenTypes.clear();
        return Catalog.of(types, rates);
    }

    private void add(CatalogRow catalogRow, CsvRow row) {
        RowAtLine seen = new RowAtLine(catalogRow, row.line());
        RowAtLine earlier =
                (catalogRow instanceof MachineType ? seenTypes : seenRates).putIfAbsent(RowIndex.key(catalogRow), seen);
        if (earlier != null) {
            requireAgreement(earlier, catalogRow, row);
            return;
        }
        try {
            currencies.add(catalogRow);
        } catch (IllegalArgumentException e) {
            throw row.problem(String.valueOf(e.getMessage()));
        }
        if (catalogRow instanceof MachineType type) {
            types.add(type);
            // A zone says where a price holds as well as a region does.
            if (type.hasPrice() && type.zone().isEmpty()) {
                requireRegionOnAllOrNone(seen, row);
            }
        } else if (catalogRow instanceof UnitRates unit) {
            rates.add(unit);
            requireRegionOnAllOrNone(seen, row);
        }
    }

    private static void requireAgreement(RowAtLine earlier, CatalogRow catalogRow, CsvRow row) {
        Map<CatalogColumn, String> before = CatalogWriter.cells(earlier.catalogRow());
        Map<CatalogColumn, String> now = CatalogWriter.cells(catalogRow);
        for (CatalogColumn column : CatalogColumn.values()) {
            if (column != CatalogColumn.REGION
                    && column != CatalogColumn.ZONE
                    && !Objects.equals(before.get(column), now.get(column))) {
                throw row.cell(column.field())
                        .problem("disagrees with line " + earlier.line() + ", which has "
                                + before.getOrDefault(column, "nothing") + " for " + catalogRow.name()
                                + RowIndex.where(catalogRow)
                                + "; keep one of the rows");
            }
        }
    }

    /** Merged cells leave the region in a block's first row alone, and the others must not hold in every region. */
    private void requireRegionOnAllOrNone(RowAtLine priced, CsvRow row) {
        RowAtLine first = firstPriced.orElse(priced);
        firstPriced = Optional.of(first);
        if (first.catalogRow().region().isPresent()
                != priced.catalogRow().region().isPresent()) {
            String there = first.catalogRow().region().isPresent() ? "one" : "none";
            throw row.cell(CatalogColumn.REGION.field())
                    .problem((priced.catalogRow().region().isPresent() ? "is a region" : "is empty") + ", but line "
                            + first.line() + " has " + there + "; give a region for every price or for none");
        }
    }
}
