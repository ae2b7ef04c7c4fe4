package dev.bellows.scenarios.document;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of trees. */
final class Sequence extends Tree {
    final List<Tree> items;
    private final long size;
    private final int height;

    /** Takes the list over: the caller must not change it afterwards. */
    Sequence(List<Tree> items, String file, int line) {
        super(file, line);
        this.items = items;
        long total = 1;
        int tallest = 0;
        for (Tree item : items) {
            total += item.size();
            tallest = Math.max(tallest, item.height());
        }
        size = total;
        height = tallest + 1;
    }

    @Override
    String describe() {
        return "a list";
    }

    @Override
    long size() {
        return size;
    }

    @Override
    int height() {
        return height;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sequence that && items.equals(that.items);
    }

    @Override
    public int hashCode() {
        return items.hashCode();
    }
}
