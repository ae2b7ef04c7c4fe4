package dev.bellows.pricing.importer.download;

import dev.bellows.simulator.Diagnostic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** The pages of one format. Tells whether they reach an end, and whether they can be of one download. */
final class PagedDownload {
    /** {@code next} is empty on a last page. */
    private record Page(String file, String next, PageContents contents, long fingerprint) {
        boolean isLast() {
            return next.isEmpty();
        }
    }

    private final String format;
    private final String pointer;
    private final List<Page> pages = new ArrayList<>();

    PagedDownload(String format, String pointer) {
        this.format = format;
        this.pointer = pointer;
    }

    void add(PriceRecord page, PageContents contents) {
        pages.add(new Page(page.file(), page.text(pointer), contents, contents.fingerprint()));
    }

    List<Diagnostic> diagnostics() {
        pages.sort(Comparator.comparing(Page::file).thenComparingLong(Page::fingerprint));
        List<Diagnostic> found = new ArrayList<>();
        withoutEnd()
                .ifPresent(page -> found.add(ImportWarning.IMPORT_PAGE_MISSING.of(page.file()
                        + " points to a further page (" + pointer + "), and no last page of " + format
                        + " was given; the catalogue may lack machine types or prices")));
        samePlace()
                .or(this::sameRecords)
                .or(this::twoEditions)
                .ifPresent(sign -> found.add(ImportWarning.IMPORT_PAGES_MIXED.of(
                        "the pages of " + format + " are of more than one download: " + sign)));
        return found;
    }

    private List<Page> linking() {
        return pages.stream().filter(page -> !page.isLast()).toList();
    }

    /** The last page of one region's download does not end that of another. */
    private Optional<Page> withoutEnd() {
        List<Page> linking = linking();
        List<Page> last = pages.stream().filter(Page::isLast).toList();
        boolean byRegion =
                linking.stream().allMatch(page -> page.contents().regions.size() == 1);
        return linking.stream()
                .filter(page -> last.stream()
                        .map(end -> end.contents().regions)
                        .noneMatch(ended -> !byRegion || ended.isEmpty() || ended.containsAll(page.contents().regions)))
                .reduce((earlier, later) -> later);
    }

    private Optional<String> samePlace() {
        Map<String, Page> byNext = new HashMap<>();
        for (Page page : linking()) {
            Page other = byNext.putIfAbsent(page.next() + page.contents().regions, page);
            if (other != null && other.fingerprint() != page.fingerprint()) {
                return Optional.of(both(other, page) + " differ, but point to the same next page");
            }
        }
        return Optional.empty();
    }

    /** A record or two may slip onto the next page while a download runs, but most of a page does not. */
    private Optional<String> sameRecords() {
        boolean paged = !linking().isEmpty();
        Map<Long, Page> byRecord = new HashMap<>();
        for (Page page : pages) {
            int shared = 0;
            for (Map.Entry<Long, Long> record : page.contents().records.entrySet()) {
                Page other = byRecord.putIfAbsent(record.getKey(), page);
                if (other == null || other.fingerprint() == page.fingerprint()) {
                    continue;
                }
                Map<Long, Long> others = other.contents().records;
                if (!record.getValue().equals(others.get(record.getKey()))) {
                    return Optional.of(both(other, page) + " give one item different prices");
                }
                shared++;
                int smaller = Math.min(others.size(), page.contents().records.size());
                if (paged && 2 * shared > smaller) {
                    return Optional.of(both(other, page) + " overlap");
                }
            }
        }
        return Optional.empty();
    }

    /** Stamps that differ within a page, or that a lone record bears, may date the record and not the list. */
    private Optional<String> twoEditions() {
        if (linking().isEmpty()
                || pages.stream().anyMatch(page -> page.contents().editions.size() > 1)) {
            return Optional.empty();
        }
        Map<SortedSet<String>, SortedSet<String>> byRegions = new HashMap<>();
        for (Page page : pages) {
            if (page.contents().records.size() != 1) {
                SortedSet<String> editions = byRegions.computeIfAbsent(page.contents().regions, key -> new TreeSet<>());
                editions.addAll(page.contents().editions);
                if (editions.size() > 1) {
                    return Optional.of("they are dated " + String.join(" and ", editions));
                }
            }
        }
        return Optional.empty();
    }

    /** Whether a download of that region was paged, and more last pages were given than there are queries. */
    boolean hasSpareLastPage(String region, long queries) {
        List<Page> there = pages.stream()
                .filter(page -> String.join(",", page.contents().regions).equals(region))
                .toList();
        long ends = there.stream()
                .filter(Page::isLast)
                .mapToLong(Page::fingerprint)
                .filter(fingerprint -> fingerprint != 0)
                .distinct()
                .count();
        return ends > queries && !there.stream().allMatch(Page::isLast);
    }

    private static String both(Page one, Page other) {
        return one.file().equals(other.file()) ? "two pages in " + one.file() : one.file() + " and " + other.file();
    }
}
