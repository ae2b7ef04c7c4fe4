package dev.bellows.simulator.demand;

import dev.bellows.simulator.chance.Chance;
import java.util.List;

/** Several signals, added. */
public record Sum(List<Signal> parts) implements Signal {
    public Sum {
        parts = List.copyOf(parts);
    }

    @Override
    public double at(long second, Chance chance) {
        double sum = 0;
        for (Signal part : parts) {
            sum += part.at(second, chance);
        }
        return sum;
    }

    @Override
    public long nextChange(long second) {
        long next = NEVER;
        for (Signal part : parts) {
            next = Math.min(next, part.nextChange(second));
        }
        return next;
    }
}
