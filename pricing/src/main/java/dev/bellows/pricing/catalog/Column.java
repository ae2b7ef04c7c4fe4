package dev.bellows.pricing.catalog;

import java.util.Arrays;
import java.util.List;

/** The columns of a catalogue file, in the order written. */
enum Column {
    INSTANCE_TYPE("instanceType"),
    REGION("region"),
    CPU("cpu"),
    MEMORY("memoryGiB"),
    GPUS("gpus"),
    GPU_MODEL("gpuModel"),
    ARCH("arch"),
    MAX_PODS("maxPods"),
    ON_DEMAND("onDemandHourly"),
    SPOT("spotHourly"),
    CURRENCY("currency"),
    AS_OF("asOf"),
    ON_DEMAND_PER_CORE("onDemandPerCore"),
    ON_DEMAND_PER_GIB("onDemandPerGiB"),
    ON_DEMAND_PER_GPU("onDemandPerGpu"),
    SPOT_PER_CORE("spotPerCore"),
    SPOT_PER_GIB("spotPerGiB"),
    SPOT_PER_GPU("spotPerGpu");

    private final String header;

    Column(String header) {
        this.header = header;
    }

    String header() {
        return header;
    }

    static List<String> headers() {
        return Arrays.stream(values()).map(Column::header).toList();
    }
}
