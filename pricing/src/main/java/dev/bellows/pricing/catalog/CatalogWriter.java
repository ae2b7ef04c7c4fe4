package dev.bellows.pricing.catalog;

import dev.bellows.pricing.table.Cell;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalDouble;
import org.apache.commons.csv.CSVFormat;

/** Writes a catalogue as CSV. */
final class CatalogWriter {
    private static final CSVFormat FORMAT =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();

    private CatalogWriter() {}

    static void write(Catalog catalog, Appendable out) throws IOException {
        FORMAT.printRecord(out, Column.headers().toArray());
        for (MachineType type : catalog.types()) {
            print(cells(type), out);
        }
        for (UnitRates rates : catalog.rates()) {
            print(cells(rates), out);
        }
    }

    /** The row's cells; an unknown value has none. */
    static Map<Column, String> cells(Entry row) {
        Map<Column, String> cells = new EnumMap<>(Column.class);
        cells.put(Column.INSTANCE_TYPE, row.name());
        row.region().ifPresent(region -> cells.put(Column.REGION, region));
        row.currency().ifPresent(currency -> cells.put(Column.CURRENCY, currency));
        row.asOf().ifPresent(date -> cells.put(Column.AS_OF, date));
        if (row instanceof MachineType type) {
            put(cells, Column.CPU, type.cpu());
            put(cells, Column.MEMORY, type.memoryGiB());
            type.gpus().ifPresent(gpus -> cells.put(Column.GPUS, Integer.toString(gpus)));
            type.gpuModel().ifPresent(model -> cells.put(Column.GPU_MODEL, model));
            type.arch().ifPresent(arch -> cells.put(Column.ARCH, arch));
            type.maxPods().ifPresent(pods -> cells.put(Column.MAX_PODS, Integer.toString(pods)));
            put(cells, Column.ON_DEMAND, type.onDemandHourly());
            put(cells, Column.SPOT, type.spotHourly());
        } else if (row instanceof UnitRates rates) {
            put(cells, Column.ON_DEMAND_PER_CORE, rates.onDemandPerCore());
            put(cells, Column.ON_DEMAND_PER_GIB, rates.onDemandPerGiB());
            put(cells, Column.ON_DEMAND_PER_GPU, rates.onDemandPerGpu());
            put(cells, Column.SPOT_PER_CORE, rates.spotPerCore());
            put(cells, Column.SPOT_PER_GIB, rates.spotPerGiB());
            put(cells, Column.SPOT_PER_GPU, rates.spotPerGpu());
        }
        return cells;
    }

    private static void put(Map<Column, String> cells, Column column, OptionalDouble value) {
        value.ifPresent(number -> cells.put(
                column, BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()));
    }

    private static void print(Map<Column, String> cells, Appendable out) throws IOException {
        FORMAT.printRecord(
                out,
                Arrays.stream(Column.values())
                        .map(column -> Cell.guarded(cells.getOrDefault(column, "")))
                        .toArray());
    }
}
