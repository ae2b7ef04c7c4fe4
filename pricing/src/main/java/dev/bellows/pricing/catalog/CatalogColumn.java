package dev.bellows.pricing.catalog;

import dev.bellows.pricing.csv.CsvColumn;
import java.util.Arrays;
import java.util.List;

/** The columns of a catalogue file, in the order written. */
enum CatalogColumn {
    INSTANCE_TYPE(CsvColumn.text("instanceType")
            .asRequired()
            .withAliases("machineType", "vmSize")
            .withHints("type", "name")),
    REGION(CsvColumn.text("region").withHints("region", "location")),
    ZONE(CsvColumn.text("zone").withAliases("availabilityZone").spelledExactly()),
    CPU(CsvColumn.number("cpu").withAliases("cpus", "vCPU", "vCPUs").withHints("cpu", "cores")),
    MEMORY(CsvColumn.number("memoryGiB").withHints("mem", "ram")),
    GPUS(CsvColumn.number("gpus").withAliases("gpu", "gpuCount")),
    GPU_MODEL(CsvColumn.text("gpuModel").withAliases("gpuType")),
    ARCH(CsvColumn.text("arch").withAliases("architecture")),
    MAX_PODS(CsvColumn.number("maxPods")),
    ON_DEMAND(CsvColumn.number("onDemandHourly").withHints("demand", "price", "cost", "hour")),
    SPOT(CsvColumn.number("spotHourly").withHints("spot", "preempt")),
    CURRENCY(CsvColumn.text("currency").withHints("currency")),
    AS_OF(CsvColumn.text("asOf")),
    ON_DEMAND_PER_CORE(CsvColumn.number("onDemandPerCore")),
    ON_DEMAND_PER_GIB(CsvColumn.number("onDemandPerGiB")),
    ON_DEMAND_PER_GPU(CsvColumn.number("onDemandPerGpu")),
    SPOT_PER_CORE(CsvColumn.number("spotPerCore")),
    SPOT_PER_GIB(CsvColumn.number("spotPerGiB")),
    SPOT_PER_GPU(CsvColumn.number("spotPerGpu")),
    WINDOWS(CsvColumn.number("windowsHourly")),
    SPOT_AS_OF(CsvColumn.text("spotAsOf")),
    WINDOWS_AS_OF(CsvColumn.text("windowsAsOf")),
    MONTHLY_CAP(CsvColumn.number("monthlyCap"));

    // A CsvColumn copies its lists into unmodifiable ones.
    @SuppressWarnings("ImmutableEnumChecker")
    private final CsvColumn field;

    CatalogColumn(CsvColumn field) {
        this.field = field;
    }

    CsvColumn field() {
        return field;
    }

    static List<CsvColumn> fields() {
        return Arrays.stream(values()).map(CatalogColumn::field).toList();
    }
}
