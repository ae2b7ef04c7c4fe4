package dev.bellows.cli.option;

import dev.bellows.cli.view.pricing.Listing;
import dev.bellows.pricing.catalog.MachineType;
import java.util.Comparator;
import java.util.OptionalDouble;

/** What machine types can be sorted by. */
public enum TypeOrder {
    NAME,
    CPU,
    MEMORY,
    GPUS,
    PRICE,
    SPOT,
    PRICE_PER_CORE;

    public boolean comparesMoney() {
        return this == PRICE || this == SPOT || this == PRICE_PER_CORE;
    }

    /** Unknown values come last in both directions, and ties go by name, then region and zone. */
    public Comparator<MachineType> comparator(boolean reverse, boolean spot) {
        Comparator<MachineType> byName = Comparator.comparing(MachineType::name, String.CASE_INSENSITIVE_ORDER);
        Comparator<MachineType> own = this == NAME
                ? byName
                : Comparator.comparingDouble(type -> value(type, spot).orElse(0));
        return Comparator.comparing((MachineType type) -> value(type, spot).isEmpty())
                .thenComparing(reverse ? own.reversed() : own)
                .thenComparing(byName)
                .thenComparing(type -> type.region().orElse(""))
                .thenComparing(type -> type.zone().orElse(""));
    }

    private OptionalDouble value(MachineType type, boolean spot) {
        return switch (this) {
            case NAME -> OptionalDouble.empty();
            case CPU -> type.cpu();
            case MEMORY -> type.memoryGiB();
            case GPUS -> Listing.count(type.gpus());
            case PRICE -> type.hourly(spot);
            case SPOT -> type.spotHourly();
            case PRICE_PER_CORE -> Listing.perCore(type, spot);
        };
    }

    /** For {@code --sort}. */
    public static final class Names extends EnumOption<TypeOrder> {
        Names() {
            super(TypeOrder.class);
        }
    }
}
