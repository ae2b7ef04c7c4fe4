package dev.bellows.pricing;

import dev.bellows.simulator.model.Resources;

/**
 * What requested resources are worth.
 *
 * @param cpu per core-hour
 * @param memory per GiB-hour
 * @param gpu per GPU-hour, whatever the vendor
 */
public record PodRates(double cpu, double memory, double gpu) {
    private static final double GIB = 1L << 30;

    public PodRates {
        requireRate("cpu", cpu);
        requireRate("memory", memory);
        requireRate("gpu", gpu);
    }

    /** The hourly price of these requests. The order of operations is the autoscaler's, as its ties are exact. */
    public double price(Resources requests) {
        return requests.cpuMillis() / 1000.0 * cpu + requests.memoryBytes() / GIB * memory + requests.gpus() * gpu;
    }

    private static void requireRate(String name, double rate) {
        if (rate < 0 || !Double.isFinite(rate)) {
            throw new IllegalArgumentException("the " + name + " rate must be a number from 0, got " + rate);
        }
    }
}
