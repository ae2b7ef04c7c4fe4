package dev.bellows.pricing.importer.hetzner;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/** A record of {@code /v1/server_types}, apart from its prices. */
record ServerType(MachineType shape, PriceRecord source) {
    static ServerType of(PriceRecord source) {
        MachineType.Builder shape = MachineType.builder(source.required("name")).gpus(0);
        source.get("cores").positive().ifPresent(cores -> shape.cpu(cores.doubleValue()));
        // The API says GB. The autoscaler's Hetzner provider takes that for GiB.
        source.get("memory").positive().ifPresent(memory -> shape.memoryGiB(memory.doubleValue()));
        PriceRecord architecture = source.get("architecture");
        switch (architecture.text().toLowerCase(Locale.ROOT)) {
            case "x86" -> shape.arch("amd64");
            case "arm" -> shape.arch("arm64");
            case "" -> {}
            default -> throw architecture.unexpected("x86 or arm");
        }
        return new ServerType(shape.build(), source);
    }

    /** From when it can no longer be ordered there. */
    Optional<Instant> unavailableAfter(String location) {
        return statusIn(location).get("deprecation").get("unavailable_after").time();
    }

    boolean isDeprecated(String location) {
        return unavailableAfter(location).isPresent()
                || statusIn(location).text("deprecated").equals("true");
    }

    /** Hetzner's stock changes by the hour, so this says nothing of whether the type is still sold. */
    boolean isOutOfStock(String location) {
        return statusIn(location).text("available").equals("false");
    }

    /** Answers from before September 2025 have one status for all locations. */
    private PriceRecord statusIn(String location) {
        return source.get("locations").children().stream()
                .filter(entry -> entry.text("name").equalsIgnoreCase(location))
                .findFirst()
                .orElse(source);
    }
}
