package dev.bellows.simulator.controllers.karpenter.disruption.verdict;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Numbers as the blockers' sentences give them. */
final class BlockerWords {
    private BlockerWords() {}

    /** To five decimals, since prices that decide can differ only there. */
    static String perHour(double price) {
        BigDecimal rounded =
                BigDecimal.valueOf(price).setScale(5, RoundingMode.HALF_UP).stripTrailingZeros();
        return rounded.setScale(Math.max(2, rounded.scale()), RoundingMode.UNNECESSARY)
                        .toPlainString() + " an hour";
    }

    static String counted(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
