package dev.bellows.pricing.clouds.azure;

import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;

/** A virtual machine size in a region. Both are in lower case, since Azure's files spell them in several ways. */
record Size(String region, String name) implements Comparable<Size> {
    static final Pattern NAME = Pattern.compile("(?i)(?:Standard|Basic)_[\\w.-]+");

    private static final Comparator<Size> ORDER =
            Comparator.comparing(Size::region).thenComparing(Size::name);

    Size {
        region = fold(region);
        name = fold(name);
    }

    static String fold(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    @Override
    public int compareTo(Size other) {
        return ORDER.compare(this, other);
    }
}
