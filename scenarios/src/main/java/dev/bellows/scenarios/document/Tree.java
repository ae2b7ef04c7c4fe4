package dev.bellows.scenarios.document;

/**
 * A parsed value and where it was written. Trees are immutable, so an alias shares its anchor's. Equality is by content
 * alone: neither places nor the order of keys count.
 */
abstract sealed class Tree permits Scalar, Sequence, Mapping {
    final String file;
    final int line;

    Tree(String file, int line) {
        this.file = file;
        this.line = line;
    }

    /** What this is, to follow "found" in a message. */
    abstract String describe();

    /** How many values this holds, itself included, with aliases written out. */
    abstract long size();

    /** How deeply this nests; 0 for a scalar. */
    abstract int height();

    boolean isNull() {
        return false;
    }
}
