package dev.bellows.simulator.controllers.karpenter.provisioning;
/** Sets of instance types as the bits of equally long arrays, which unlike a {@code BitSet} are combined in one go. */
final class TypeSets {
    private TypeSets() {}

    static long[] none(int types) {
        return new long[(types + Long.SIZE - 1) / Long.SIZE];
    }

    static void add(long[] set, int type) {
        set[type / Long.SIZE] |= 1L << type;
    }

    static boolean has(long[] set, int type) {
        return (set[type / Long.SIZE] & (1L << type)) != 0;
    }

    /** The first type from that one on, or -1. */
    static int next(long[] set, int from) {
        for (int word = from / Long.SIZE; word < set.length; word++) {
            long bits = word == from / Long.SIZE ? set[word] & (-1L << from) : set[word];
            if (bits != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        return -1;
    }

    static boolean isEmpty(long[] set) {
        return next(set, 0) < 0;
    }

    /** Writes what both have to {@code into}, which may be either, and tells whether there is any. */
    static boolean intersect(long[] one, long[] other, long[] into) {
        long any = 0;
        for (int i = 0; i < into.length; i++) {
            into[i] = one[i] & other[i];
            any |= into[i];
        }
        return any != 0;
    }

    static void addAll(long[] set, long[] more) {
        for (int i = 0; i < set.length; i++) {
            set[i] |= more[i];
        }
    }

    static void removeAll(long[] set, long[] unwanted) {
        for (int i = 0; i < set.length; i++) {
            set[i] &= ~unwanted[i];
        }
    }
}
