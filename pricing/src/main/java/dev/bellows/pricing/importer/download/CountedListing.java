package dev.bellows.pricing.importer.download;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

/** Checks the pages of a list that says how long it is, and names each of its records once. */
public final class CountedListing {
    private final String noun;
    private final Set<Set<String>> pages = new HashSet<>();
    private final NavigableSet<Integer> totals = new TreeSet<>();
    private int pagesExpected;

    /** {@code noun} is what the records are, in the plural. */
    public CountedListing(String noun) {
        this.noun = noun;
    }

    /**
     * Notes a page. The same page may come twice.
     *
     * @param total the records of all pages together
     * @param highestPage the highest page number, from 1, that this page speaks of
     */
    public void add(List<String> names, OptionalInt total, int highestPage) {
        pages.add(Set.copyOf(names));
        total.ifPresent(totals::add);
        pagesExpected = Math.max(pagesExpected, highestPage);
    }

    /** Warns if pages are missing or of several downloads. Call it once every file is read. */
    public void check(ImportLog log) {
        Map<String, Integer> counts = new HashMap<>();
        pages.forEach(page -> page.forEach(name -> counts.merge(name, 1, Integer::sum)));
        List<String> repeated = counts.keySet().stream()
                .filter(name -> counts.getOrDefault(name, 0) > 1)
                .sorted()
                .toList();
        if (totals.size() > 1) {
            mixed(log, "one counts " + totals.first() + " " + noun + ", another " + totals.last());
        } else if (!repeated.isEmpty()) {
            mixed(log, "two different pages list " + ImportLog.abbreviate(repeated));
        } else if (totals.isEmpty()) {
            if (pages.size() < pagesExpected) {
                missing(log, pages.size() + " of at least " + pagesExpected + " pages of " + noun);
            }
        } else if (counts.size() < totals.first()) {
            missing(log, counts.size() + " of " + totals.first() + " " + noun);
        } else if (counts.size() > totals.first()) {
            mixed(log, "they hold " + counts.size() + " " + noun + ", and count " + totals.first());
        }
    }

    /** Warns of a sign that the files are of several downloads. */
    public static void mixed(ImportLog log, String sign) {
        log.warn(ImportWarning.IMPORT_PAGES_MIXED, "the files are not of one download: " + sign);
    }

    private static void missing(ImportLog log, String share) {
        log.warn(ImportWarning.IMPORT_PAGE_MISSING, "a page is missing: the files hold " + share);
    }
}
