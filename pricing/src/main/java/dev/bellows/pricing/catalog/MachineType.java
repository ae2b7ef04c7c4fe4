package dev.bellows.pricing.catalog;

import dev.bellows.simulator.Internal;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * One row of a catalogue: a machine type in a region, or in one of its zones. Everything but the name may be unknown.
 *
 * @param cpu the cores that the machine reports
 * @param memoryGiB the nominal size, which is more than a node reports
 * @param gpuModel the cloud's own word, such as {@code A10G} or {@code nvidia-l4}
 * @param arch as in the label {@code kubernetes.io/arch}: {@code amd64} or {@code arm64}
 * @param maxPods the pods that the machine's network allows, where the cloud limits that by type
 * @param onDemandHourly for Linux, with the GPUs and disks that come with the type
 * @param currency a code such as {@code USD}
 * @param asOf the day or month of the prices, such as {@code 2026-07-30} or {@code 2026-08}
 * @param windowsHourly on demand, with the licence
 * @param spotAsOf the date of the spot price, where that is not {@code asOf}
 * @param windowsAsOf the date of the Windows price, where that is not {@code asOf}
 * @param zone where the prices hold in one zone only; its name gives the region if none is stated
 * @param monthlyCap the most that one machine is billed on demand in a calendar month
 */
public record MachineType(
        String name,
        Optional<String> region,
        OptionalDouble cpu,
        OptionalDouble memoryGiB,
        OptionalInt gpus,
        Optional<String> gpuModel,
        Optional<String> arch,
        OptionalInt maxPods,
        OptionalDouble onDemandHourly,
        OptionalDouble spotHourly,
        Optional<String> currency,
        Optional<String> asOf,
        OptionalDouble windowsHourly,
        Optional<String> spotAsOf,
        Optional<String> windowsAsOf,
        Optional<String> zone,
        OptionalDouble monthlyCap)
        implements CatalogRow {
    public MachineType {
        name = RowChecks.name(name);
        zone = RowChecks.text(zone);
        region = RowChecks.text(region);
        if (region.isEmpty() && zone.isPresent()) {
            region = ZoneNames.regionOf(zone.get().toLowerCase(Locale.ROOT));
        }
        currency = RowChecks.currency(currency);
        asOf = RowChecks.date(asOf);
        spotAsOf = RowChecks.date(spotAsOf);
        windowsAsOf = RowChecks.date(windowsAsOf);
        gpuModel = RowChecks.text(gpuModel);
        arch = RowChecks.arch(arch);
        RowChecks.requirePositive("cpu", cpu);
        RowChecks.requirePositive("memoryGiB", memoryGiB);
        RowChecks.requirePositive("monthlyCap", monthlyCap);
        RowChecks.requireNonNegative("gpus", gpus);
        RowChecks.requireNonNegative("maxPods", maxPods);
        RowChecks.requireNonNegative("onDemandHourly", onDemandHourly);
        RowChecks.requireNonNegative("spotHourly", spotHourly);
        RowChecks.requireNonNegative("windowsHourly", windowsHourly);
    }

    public static Builder builder(String name) {
        return new Builder(name);
    }

    public Builder toBuilder() {
        Builder builder = new Builder(name);
        builder.region = region;
        builder.cpu = cpu;
        builder.memoryGiB = memoryGiB;
        builder.gpus = gpus;
        builder.gpuModel = gpuModel;
        builder.arch = arch;
        builder.maxPods = maxPods;
        builder.onDemandHourly = onDemandHourly;
        builder.spotHourly = spotHourly;
        builder.currency = currency;
        builder.asOf = asOf;
        builder.windowsHourly = windowsHourly;
        builder.spotAsOf = spotAsOf;
        builder.windowsAsOf = windowsAsOf;
        builder.zone = zone;
        builder.monthlyCap = monthlyCap;
        return builder;
    }

    /** The spot or the on-demand price. */
    public OptionalDouble hourly(boolean spot) {
        return spot ? spotHourly : onDemandHourly;
    }

    /** The date of the spot or the on-demand price. */
    public Optional<String> dateOf(boolean spot) {
        return spot && spotAsOf.isPresent() ? spotAsOf : asOf;
    }

    boolean hasPrice() {
        return onDemandHourly.isPresent() || spotHourly.isPresent() || windowsHourly.isPresent();
    }

    /** This row, with what it leaves open of the machine's shape taken from another. */
    @Internal
    public MachineType withShapeOf(MachineType other) {
        Builder builder = toBuilder();
        builder.cpu = cpu.isPresent() ? cpu : other.cpu;
        builder.memoryGiB = memoryGiB.isPresent() ? memoryGiB : other.memoryGiB;
        builder.gpus = gpus.isPresent() ? gpus : other.gpus;
        builder.gpuModel = gpuModel.isPresent() ? gpuModel : other.gpuModel;
        builder.arch = arch.isPresent() ? arch : other.arch;
        builder.maxPods = maxPods.isPresent() ? maxPods : other.maxPods;
        MachineType completed = builder.build();
        // A large catalogue would otherwise be held twice.
        return completed.equals(this) ? this : completed;
    }

    /** What holds in every region: this type without its region, zone, prices, currency and date. */
    public MachineType shape() {
        return new MachineType(
                name,
                Optional.empty(),
                cpu,
                memoryGiB,
                gpus,
                gpuModel,
                arch,
                maxPods,
                OptionalDouble.empty(),
                OptionalDouble.empty(),
                Optional.empty(),
                Optional.empty(),
                OptionalDouble.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                OptionalDouble.empty());
    }

    /** What is not set is unknown. */
    public static final class Builder {
        private final String name;
        private Optional<String> region = Optional.empty();
        private OptionalDouble cpu = OptionalDouble.empty();
        private OptionalDouble memoryGiB = OptionalDouble.empty();
        private OptionalInt gpus = OptionalInt.empty();
        private Optional<String> gpuModel = Optional.empty();
        private Optional<String> arch = Optional.empty();
        private OptionalInt maxPods = OptionalInt.empty();
        private OptionalDouble onDemandHourly = OptionalDouble.empty();
        private OptionalDouble spotHourly = OptionalDouble.empty();
        private Optional<String> currency = Optional.empty();
        private Optional<String> asOf = Optional.empty();
        private OptionalDouble windowsHourly = OptionalDouble.empty();
        private Optional<String> spotAsOf = Optional.empty();
        private Optional<String> windowsAsOf = Optional.empty();
        private Optional<String> zone = Optional.empty();
        private OptionalDouble monthlyCap = OptionalDouble.empty();

        private Builder(String name) {
            this.name = name;
        }

        public Builder region(String value) {
            region = Optional.of(value);
            return this;
        }

        public Builder zone(String value) {
            zone = Optional.of(value);
            return this;
        }

        public Builder cpu(double value) {
            cpu = OptionalDouble.of(value);
            return this;
        }

        public Builder memoryGiB(double value) {
            memoryGiB = OptionalDouble.of(value);
            return this;
        }

        public Builder gpus(int value) {
            gpus = OptionalInt.of(value);
            return this;
        }

        public Builder gpuModel(String value) {
            gpuModel = Optional.of(value);
            return this;
        }

        public Builder arch(String value) {
            arch = Optional.of(value);
            return this;
        }

        public Builder maxPods(int value) {
            maxPods = OptionalInt.of(value);
            return this;
        }

        public Builder onDemandHourly(double value) {
            onDemandHourly = OptionalDouble.of(value);
            return this;
        }

        public Builder spotHourly(double value) {
            spotHourly = OptionalDouble.of(value);
            return this;
        }

        public Builder currency(String value) {
            currency = Optional.of(value);
            return this;
        }

        public Builder asOf(String value) {
            asOf = Optional.of(value);
            return this;
        }

        public Builder windowsHourly(double value) {
            windowsHourly = OptionalDouble.of(value);
            return this;
        }

        public Builder spotAsOf(String value) {
            spotAsOf = Optional.of(value);
            return this;
        }

        public Builder windowsAsOf(String value) {
            windowsAsOf = Optional.of(value);
            return this;
        }

        public Builder monthlyCap(double value) {
            monthlyCap = OptionalDouble.of(value);
            return this;
        }

        public MachineType build() {
            return new MachineType(
                    name,
                    region,
                    cpu,
                    memoryGiB,
                    gpus,
                    gpuModel,
                    arch,
                    maxPods,
                    onDemandHourly,
                    spotHourly,
                    currency,
                    asOf,
                    windowsHourly,
                    spotAsOf,
                    windowsAsOf,
                    zone,
                    monthlyCap);
        }
    }
}
