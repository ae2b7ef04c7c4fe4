package dev.bellows.pricing.importer.download;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class IdCoverageTest {
    private static final int PAGES = 5;
    private static final int PAGE_SIZE = 200;

    private static List<String> ids(long seed) {
        return new Random(seed)
                .longs(PAGES * PAGE_SIZE, 0, 1L << 32)
                .sorted()
                .mapToObj(id -> String.format(Locale.ROOT, "%04X-%04X-0000", id >> 16, id & 0xffff))
                .toList();
    }

    private static boolean hasGap(List<String> ids, int missing) {
        IdCoverage coverage = new IdCoverage();
        for (int page = PAGES - 1; page >= 0; page--) {
            if (page != missing) {
                ids.subList(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).forEach(coverage.newPage()::add);
            }
        }
        return coverage.hasGap();
    }

    @Property(seed = "3", tries = 100)
    void findsAGapOnlyWhereAPageBeforeTheLastIsMissing(@ForAll long seed, @ForAll @IntRange(max = PAGES) int missing) {
        assertEquals(missing < PAGES - 1, hasGap(ids(seed), missing));
    }

    @Property(seed = "3", tries = 100)
    void findsAMiddlePageMissingFromABareArray(@ForAll long seed, @ForAll @IntRange(max = PAGES) int missing) {
        IdCoverage coverage = new IdCoverage();
        List<String> ids = ids(seed);
        for (int index = 0; index < ids.size(); index++) {
            if (index / PAGE_SIZE != missing) {
                coverage.addWithoutPage(ids.get(index));
            }
        }

        assertEquals(missing > 0 && missing < PAGES - 1, coverage.hasGap());
    }

    @Test
    void saysNothingOfPagesInAnotherOrder() {
        List<String> ids = new ArrayList<>(ids(1));
        Collections.swap(ids, 0, 1);
        assertFalse(hasGap(ids, 2));
    }
}
