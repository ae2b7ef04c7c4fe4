package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;

/** How an Auto Scaling group divides its instances between on-demand and spot. */
final class Distribution {
    private static final int ALL = 100;

    private Distribution() {}

    /**
     * Whether the group grows by spot instances alone, once its on-demand base is filled. AWS's defaults are no base
     * and everything on demand. A blend is warned of, since a group has one price.
     */
    static boolean isSpot(Value base, Value percentageAboveBase, int maxSize, Warnings warnings) {
        int onDemand = base.optional(count -> count.intValue(0)).orElse(0);
        long percentage = percentageAboveBase.isPresent() ? percentageAboveBase.longValue(0, ALL) : ALL;
        if (percentage == ALL || (onDemand > 0 && onDemand >= maxSize)) {
            return false;
        }
        boolean spot = percentage == 0;
        if (!spot || onDemand > 0) {
            warnings.add(
                    percentageAboveBase.location(),
                    "a blend of on-demand and spot instances is not modelled; the group's new nodes count as "
                            + (spot ? "spot" : "on-demand"));
        }
        return spot;
    }
}
