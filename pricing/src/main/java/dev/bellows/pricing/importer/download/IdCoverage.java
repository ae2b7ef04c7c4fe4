package dev.bellows.pricing.importer.download;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Notices a missing page where the links between pages cannot show it. Azure and GCP list their records in the order of
 * random hexadecimal ids, so a missing page leaves a stretch of ids that no page covers. Neither promises that order:
 * pages that lack it, or are too small to tell, show no gap.
 */
public final class IdCoverage {
    private static final Pattern ID = Pattern.compile("(\\p{XDigit}{4})-?(\\p{XDigit}{4})-.*");
    private static final int MIN_IDS = 30;
    private static final int MIN_IDS_WITHOUT_PAGE = 100;
    /** In mean distances between neighbouring ids. Chance leaves such a gap once in e^25 times. */
    private static final int MAX_GAP = 25;

    private final List<Page> pages = new ArrayList<>();
    private final NavigableSet<Long> withoutPage = new TreeSet<>();
    private boolean ordered = true;

    /** The ids of one page. */
    public final class Page {
        private long first;
        private long last = -1;
        private long ids;

        private Page() {}

        public void add(String id) {
            long position = positionOf(id);
            if (position < 0 || position < last) {
                ordered = false;
            } else if (position > last) {
                if (ids++ == 0) {
                    first = position;
                    pages.add(this);
                }
                last = position;
            }
        }
    }

    public Page newPage() {
        return new Page();
    }

    /** Adds the id of a record that was taken out of its page, as into a bare array. */
    public void addWithoutPage(String id) {
        long position = positionOf(id);
        if (position >= 0) {
            withoutPage.add(position);
        }
    }

    /** Negative for an id of another form. */
    private static long positionOf(String id) {
        Matcher digits = ID.matcher(id);
        return digits.matches() ? Long.parseLong(digits.group(1) + digits.group(2), 16) : -1;
    }

    /** Whether ids are missing before the first page or between two. */
    public boolean hasGap() {
        return pages.isEmpty() ? hasGapWithoutPages() : hasGapInPages();
    }

    /** Nothing says that these records begin or end a list, so only a gap between them counts. */
    private boolean hasGapWithoutPages() {
        if (withoutPage.size() < MIN_IDS_WITHOUT_PAGE) {
            return false;
        }
        long widest = 0;
        long previous = withoutPage.first();
        for (long position : withoutPage) {
            widest = Math.max(widest, position - previous);
            previous = position;
        }
        long spacing = (withoutPage.last() - withoutPage.first() - widest) / (withoutPage.size() - 2);
        return widest > MAX_GAP * (spacing + 1);
    }

    private boolean hasGapInPages() {
        OptionalLong spacing = pages.stream()
                .filter(page -> page.ids >= MIN_IDS)
                .mapToLong(page -> (page.last - page.first) / page.ids)
                .max();
        if (!ordered || spacing.isEmpty()) {
            return false;
        }
        pages.sort(Comparator.comparingLong(page -> page.first));
        long covered = 0;
        for (Page page : pages) {
            if (page.first - covered > MAX_GAP * (spacing.getAsLong() + 1)) {
                return true;
            }
            covered = Math.max(covered, page.last);
        }
        return false;
    }
}
