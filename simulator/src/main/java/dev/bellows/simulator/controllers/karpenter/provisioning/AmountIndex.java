package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/** Tells by one search which instance types have at least some amount of one resource. */
final class AmountIndex {
    private final long[] levels;
    private final long[][] atLeast;

    AmountIndex(List<InstanceType> types, ToLongFunction<InstanceType> amountOf) {
        long[] amounts = new long[types.size()];
        Arrays.setAll(amounts, type -> amountOf.applyAsLong(types.get(type)));
        long[] sorted = amounts.clone();
        Arrays.sort(sorted);
        int distinct = 0;
        for (long amount : sorted) {
            if (distinct == 0 || sorted[distinct - 1] != amount) {
                sorted[distinct++] = amount;
            }
        }
        levels = Arrays.copyOf(sorted, distinct);
        atLeast = new long[distinct + 1][];
        Arrays.setAll(atLeast, level -> TypeSets.none(amounts.length));
        for (int type = 0; type < amounts.length; type++) {
            TypeSets.add(atLeast[Arrays.binarySearch(levels, amounts[type])], type);
        }
        for (int level = distinct - 1; level > 0; level--) {
            TypeSets.addAll(atLeast[level - 1], atLeast[level]);
        }
    }

    /** A shared set, not to be changed. */
    long[] atLeast(long amount) {
        int level = Arrays.binarySearch(levels, amount);
        return atLeast[level < 0 ? -level - 1 : level];
    }

    long largestAmong(long[] types) {
        long[] both = new long[types.length];
        for (int level = levels.length - 1; level >= 0; level--) {
            if (TypeSets.intersect(types, atLeast[level], both)) {
                return levels[level];
            }
        }
        return 0;
    }

    long smallestAmong(long[] types) {
        for (int level = 0; level < levels.length; level++) {
            long[] rest = types.clone();
            TypeSets.removeAll(rest, atLeast[level + 1]);
            if (!TypeSets.isEmpty(rest)) {
                return levels[level];
            }
        }
        return 0;
    }
}
