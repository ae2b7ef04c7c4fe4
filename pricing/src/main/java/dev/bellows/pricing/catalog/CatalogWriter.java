package dev.bellows.pricing.catalog;

import dev.bellows.pricing.csv.CsvCell;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.apache.commons.csv.CSVFormat;

/** Writes a catalogue as CSV. */
final class CatalogWriter {
    private static final CSVFormat FORMAT =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();

    private CatalogWriter() {}

    static void write(Catalog catalog, Appendable out) throws IOException {
        List<CatalogColumn> columns = columns(catalog);
        FORMAT.printRecord(
                out, columns.stream().map(column -> column.field().name()).toArray());
        for (MachineType type : catalog.types()) {
            print(cells(type), columns, out);
        }
        for (UnitRates rates : catalog.rates()) {
            print(cells(rates), columns, out);
        }
    }

    /** Most catalogues are of Linux, of whole regions and of one day, and go without the columns for anything else. */
    private static List<CatalogColumn> columns(Catalog catalog) {
        boolean all = catalog.types().stream()
                .anyMatch(type -> type.windowsHourly().isPresent()
                        || type.spotAsOf().isPresent()
                        || type.windowsAsOf().isPresent());
        Set<CatalogColumn> columns = all
                ? EnumSet.range(CatalogColumn.INSTANCE_TYPE, CatalogColumn.WINDOWS_AS_OF)
                : EnumSet.range(CatalogColumn.INSTANCE_TYPE, CatalogColumn.SPOT_PER_GPU);
        if (catalog.zones().isEmpty()) {
            columns.remove(CatalogColumn.ZONE);
        }
        if (catalog.types().stream().anyMatch(type -> type.monthlyCap().isPresent())) {
            columns.add(CatalogColumn.MONTHLY_CAP);
        }
        return List.copyOf(columns);
    }

    /** The row's cells; an unknown value has none. */
    static Map<CatalogColumn, String> cells(CatalogRow row) {
        Map<CatalogColumn, String> cells = new EnumMap<>(CatalogColumn.class);
        cells.put(CatalogColumn.INSTANCE_TYPE, row.name());
        row.region().ifPresent(region -> cells.put(CatalogColumn.REGION, region));
        row.zone().ifPresent(zone -> cells.put(CatalogColumn.ZONE, zone));
        row.currency().ifPresent(currency -> cells.put(CatalogColumn.CURRENCY, currency));
        row.asOf().ifPresent(date -> cells.put(CatalogColumn.AS_OF, date));
        if (row instanceof MachineType type) {
            put(cells, CatalogColumn.CPU, type.cpu());
            put(cells, CatalogColumn.MEMORY, type.memoryGiB());
            type.gpus().ifPresent(gpus -> cells.put(CatalogColumn.GPUS, Integer.toString(gpus)));
            type.gpuModel().ifPresent(model -> cells.put(CatalogColumn.GPU_MODEL, model));
            type.arch().ifPresent(arch -> cells.put(CatalogColumn.ARCH, arch));
            type.maxPods().ifPresent(pods -> cells.put(CatalogColumn.MAX_PODS, Integer.toString(pods)));
            put(cells, CatalogColumn.ON_DEMAND, type.onDemandHourly());
            put(cells, CatalogColumn.SPOT, type.spotHourly());
            put(cells, CatalogColumn.WINDOWS, type.windowsHourly());
            put(cells, CatalogColumn.MONTHLY_CAP, type.monthlyCap());
            type.spotAsOf().ifPresent(date -> cells.put(CatalogColumn.SPOT_AS_OF, date));
            type.windowsAsOf().ifPresent(date -> cells.put(CatalogColumn.WINDOWS_AS_OF, date));
        } else if (row instanceof UnitRates rates) {
            put(cells, CatalogColumn.ON_DEMAND_PER_CORE, rates.onDemandPerCore());
            put(cells, CatalogColumn.ON_DEMAND_PER_GIB, rates.onDemandPerGiB());
            put(cells, CatalogColumn.ON_DEMAND_PER_GPU, rates.onDemandPerGpu());
            put(cells, CatalogColumn.SPOT_PER_CORE, rates.spotPerCore());
            put(cells, CatalogColumn.SPOT_PER_GIB, rates.spotPerGiB());
            put(cells, CatalogColumn.SPOT_PER_GPU, rates.spotPerGpu());
        }
        return cells;
    }

    private static void put(Map<CatalogColumn, String> cells, CatalogColumn column, OptionalDouble value) {
        value.ifPresent(number -> cells.put(
                column, BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()));
    }

    private static void print(Map<CatalogColumn, String> cells, List<CatalogColumn> columns, Appendable out)
            throws IOException {
        FORMAT.printRecord(
                out,
                columns.stream()
                        .map(column -> CsvCell.guarded(cells.getOrDefault(column, "")))
                        .toArray());
    }
}
