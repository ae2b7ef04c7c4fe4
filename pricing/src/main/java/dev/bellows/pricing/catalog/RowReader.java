package dev.bellows.pricing.catalog;

import dev.bellows.pricing.csv.CellDate;
import dev.bellows.pricing.csv.CsvCell;
import dev.bellows.pricing.csv.CsvRow;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Makes a machine type of one row or, if it has a rate, unit rates. */
final class RowReader {
    static final List<CatalogColumn> PRICES = List.of(
            CatalogColumn.ON_DEMAND,
            CatalogColumn.SPOT,
            CatalogColumn.WINDOWS,
            CatalogColumn.ON_DEMAND_PER_CORE,
            CatalogColumn.ON_DEMAND_PER_GIB,
            CatalogColumn.ON_DEMAND_PER_GPU,
            CatalogColumn.SPOT_PER_CORE,
            CatalogColumn.SPOT_PER_GIB,
            CatalogColumn.SPOT_PER_GPU);

    private static final List<String> TOTALS = List.of("total", "totals", "subtotal", "grand total", "sum", "average");

    /** The values that a node's {@code kubernetes.io/arch} can have. */
    private static final List<String> ARCHITECTURES =
            List.of("amd64", "arm64", "ppc64le", "ppc64", "s390x", "riscv64", "loong64", "mips64le", "386");

    private static final List<String> EVERY_ZONE = List.of("*", "all", "any");

    /** Far above any machine, and low enough that its cores and bytes fit the simulator's numbers. */
    private static final int MAX_SIZE = 1_000_000;

    private final CsvRow row;
    private final CurrencySigns signs;
    private final SharedValues shared;
    private final CsvCell name;

    RowReader(CsvRow row, CurrencySigns signs, SharedValues shared) {
        this.shared = shared;
        this.row = row;
        this.signs = signs;
        this.name = cell(CatalogColumn.INSTANCE_TYPE);
    }

    /** Whether it is a spreadsheet's sum of the rows above, which would pass for one huge machine. */
    boolean isTotal() {
        return TOTALS.contains(name.text().orElse("").toLowerCase(Locale.ROOT));
    }

    CatalogRow catalogRow() {
        if (name.isEmpty()) {
            throw name.problem("is empty; every row needs a name");
        }
        String named = shared.of(name.text()).orElseThrow();
        Optional<String> region = text(CatalogColumn.REGION);
        Optional<String> currency = currency(region);
        Optional<String> asOf = date(CatalogColumn.AS_OF);
        MachineType type = new MachineType(
                named,
                region,
                size(CatalogColumn.CPU),
                size(CatalogColumn.MEMORY),
                count(CatalogColumn.GPUS),
                text(CatalogColumn.GPU_MODEL),
                arch(),
                count(CatalogColumn.MAX_PODS),
                price(CatalogColumn.ON_DEMAND),
                price(CatalogColumn.SPOT),
                currency,
                asOf,
                price(CatalogColumn.WINDOWS),
                date(CatalogColumn.SPOT_AS_OF),
                date(CatalogColumn.WINDOWS_AS_OF),
                zone(region),
                monthlyCap());
        UnitRates rates = new UnitRates(
                named,
                region,
                price(CatalogColumn.ON_DEMAND_PER_CORE),
                price(CatalogColumn.ON_DEMAND_PER_GIB),
                price(CatalogColumn.ON_DEMAND_PER_GPU),
                price(CatalogColumn.SPOT_PER_CORE),
                price(CatalogColumn.SPOT_PER_GIB),
                price(CatalogColumn.SPOT_PER_GPU),
                currency,
                asOf);
        boolean machine = type.cpu().isPresent() || type.memoryGiB().isPresent() || type.hasPrice();
        if (machine && !rates.isEmpty()) {
            throw name.problem("has rates per unit beside a size or an hourly price; a row holds one or the other");
        }
        if (!rates.isEmpty() && type.zone().isPresent()) {
            throw cell(CatalogColumn.ZONE).problem("stands beside rates per unit, which hold in a whole region");
        }
        if (!machine && rates.isEmpty() && !named.matches("[\\w.-]+")) {
            throw name.problem("is no machine type; remove the note, or start it with \"# \"");
        }
        return rates.isEmpty() ? type : rates;
    }

    private CsvCell cell(CatalogColumn column) {
        return row.cell(column.field());
    }

    private Optional<String> date(CatalogColumn column) {
        return shared.of(cell(column).date().map(CellDate::isoDate));
    }

    private Optional<String> currency(Optional<String> region) {
        CsvCell cell = cell(CatalogColumn.CURRENCY);
        Optional<String> currency = cell.text();
        if (currency.isPresent() && !RowChecks.isCurrency(currency.get())) {
            throw cell.problem("is not a currency's code, such as USD");
        }
        for (CatalogColumn column : PRICES) {
            currency = signs.currency(cell(column), region, currency);
        }
        return shared.of(currency);
    }

    /** Any other word would become a label that no pod selects. */
    private Optional<String> arch() {
        CsvCell cell = cell(CatalogColumn.ARCH);
        Optional<String> arch = cell.isEmptyMarker() ? Optional.empty() : RowChecks.arch(cell.text());
        if (arch.isPresent() && !ARCHITECTURES.contains(arch.get())) {
            throw cell.problem("is not an architecture, such as amd64 or arm64");
        }
        return shared.of(arch);
    }

    private Optional<String> zone(Optional<String> region) {
        CsvCell cell = cell(CatalogColumn.ZONE);
        Optional<String> zone = cell.isEmptyMarker() ? Optional.empty() : text(CatalogColumn.ZONE);
        String name = zone.orElse("").toLowerCase(Locale.ROOT);
        if (zone.isEmpty() || EVERY_ZONE.contains(name)) {
            return Optional.empty();
        }
        if (name.indexOf(',') >= 0 || name.indexOf(';') >= 0 || name.indexOf(' ') >= 0) {
            throw cell.problem("is not the name of one zone; give each a row, or leave the cell empty for all");
        }
        if (region.isPresent()
                && !name.startsWith(region.get().toLowerCase(Locale.ROOT))
                && ZoneNames.regionOf(name)
                        .filter(own -> !own.equalsIgnoreCase(region.get()))
                        .isPresent()
                && ZoneNames.localZoneOf(name).isEmpty()) {
            throw cell.problem("is not a zone of " + region.get());
        }
        return zone;
    }

    private Optional<String> text(CatalogColumn column) {
        return shared.of(cell(column).text());
    }

    private OptionalDouble size(CatalogColumn column) {
        CsvCell cell = cell(column);
        OptionalDouble size = cell.number();
        if (size.orElse(1) <= 0 || size.orElse(1) > MAX_SIZE) {
            throw cell.problem("must be above 0 and at most " + MAX_SIZE + "; leave the cell empty if unknown");
        }
        return shared.of(size);
    }

    private OptionalInt count(CatalogColumn column) {
        CsvCell cell = cell(column);
        OptionalLong count = cell.whole();
        if (count.orElse(0) < 0 || count.orElse(0) > MAX_SIZE) {
            throw cell.problem("must be from 0 to " + MAX_SIZE);
        }
        return count.isPresent() ? OptionalInt.of((int) count.getAsLong()) : OptionalInt.empty();
    }

    private OptionalDouble monthlyCap() {
        OptionalDouble cap = price(CatalogColumn.MONTHLY_CAP);
        if (cap.orElse(1) == 0) {
            throw cell(CatalogColumn.MONTHLY_CAP).problem("must be above 0; leave the cell empty if there is no cap");
        }
        return cap;
    }

    private OptionalDouble price(CatalogColumn column) {
        CsvCell cell = cell(column);
        OptionalDouble price = cell.money();
        if (price.orElse(0) < 0) {
            throw cell.problem("is a negative price");
        }
        return price;
    }
}
