package dev.bellows.pricing.importer.download;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What an import was asked for, and what it has to say besides the catalogue. Nothing here depends on file order. */
public final class ImportLog {
    private final SortedSet<String> regions;
    private final SortedMap<String, Long> kept = new TreeMap<>();
    private final SortedMap<String, Long> dropped = new TreeMap<>();
    private final SortedSet<Diagnostic> warnings = new TreeSet<>(Comparator.comparing(Diagnostic::text));
    private final SortedSet<String> regionsSeen = new TreeSet<>();
    private final SortedMap<String, PagedDownload> downloads = new TreeMap<>();
    private final Optional<LocalDate> day;

    /** With no regions, all are wanted. With no day, no price is left out for its dates. */
    public ImportLog(Collection<String> regions, Optional<LocalDate> day) {
        this.day = day;
        this.regions = new TreeSet<>(
                regions.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList());
    }

    /** The regions that the user asked for, in lower case; empty for all. */
    public SortedSet<String> regions() {
        return Collections.unmodifiableSortedSet(regions);
    }

    /** Whether a record of this region is wanted. It counts nothing. */
    public boolean wants(String region) {
        String name = region.toLowerCase(Locale.ROOT);
        regionsSeen.add(name);
        return regions.isEmpty() || regions.contains(name);
    }

    /** Counts a record as dropped if its region is not wanted, and says whether it was. */
    public boolean dropsRegion(String region) {
        boolean unwanted = !wants(region);
        if (unwanted) {
            drop("another region");
        }
        return unwanted;
    }

    /** The day on which a price must be in force. */
    public Optional<LocalDate> day() {
        return day;
    }

    /** Whether a price with that start is only announced: the day, in UTC, ends before it. */
    public boolean startsLater(Optional<Instant> start) {
        return day.isPresent()
                && start.isPresent()
                && !start.get().isBefore(midnight(day.get().plusDays(1)));
    }

    /** Counts a price as dropped if it is in force at no time of the day, and says whether it was. */
    public boolean dropsOutOfForce(Optional<Instant> start, Optional<Instant> end) {
        if (startsLater(start)) {
            drop("not yet in force");
            return true;
        }
        boolean ended = day.isPresent()
                && end.filter(time -> PriceDates.of(time).isPresent() && !time.isAfter(midnight(day.get())))
                        .isPresent();
        if (ended) {
            drop("no longer in force");
        }
        return ended;
    }

    private static Instant midnight(LocalDate day) {
        return day.atStartOfDay().toInstant(ZoneOffset.UTC);
    }

    /** Counts a record that is used, under a fixed phrase such as "on-demand price". */
    public void keep(String what) {
        kept.merge(what, 1L, Long::sum);
    }

    /** Counts a record that is not used, under a fixed phrase such as "not Linux". */
    public void drop(String why) {
        dropped.merge(why, 1L, Long::sum);
    }

    /** The same words are said once. */
    public void warn(WarningCode code, String text) {
        warnings.add(code.of(text));
    }

    /**
     * Notes a page of a paged answer, to warn at the end if none of its format was the last.
     *
     * @param pointer the field that names the next page, such as "NextToken"
     */
    public void page(String format, PriceRecord page, String pointer) {
        page(format, page, pointer, new PageContents());
    }

    /** Notes a page with its contents, to warn also if the pages of its format are of several downloads. */
    public void page(String format, PriceRecord page, String pointer, PageContents contents) {
        downloads
                .computeIfAbsent(format, name -> new PagedDownload(name, pointer))
                .add(page, contents);
    }

    /**
     * Warns if the pages of so many queries end more often than that, as when a longer download left its last page in
     * the folder. Call it once every file is read.
     *
     * @param region the only region of the pages; empty where they name none
     */
    public void expectLastPages(String format, String region, long queries) {
        PagedDownload download = downloads.get(format);
        if (download != null && download.hasSpareLastPage(region, queries)) {
            warn(
                    ImportWarning.IMPORT_PAGES_MIXED,
                    "the pages of " + format
                            + " have a last page too many, as when one is left from an earlier download");
        }
    }

    public SortedMap<String, Long> kept() {
        return Collections.unmodifiableSortedMap(kept);
    }

    public SortedMap<String, Long> dropped() {
        return Collections.unmodifiableSortedMap(dropped);
    }

    /** Complete only once every file is read. */
    public List<Diagnostic> diagnostics() {
        SortedSet<Diagnostic> all = new TreeSet<>(warnings);
        downloads.values().forEach(download -> all.addAll(download.diagnostics()));
        for (String region : regions) {
            if (!regionsSeen.isEmpty() && !regionsSeen.contains(region)) {
                all.add(ImportWarning.IMPORT_REGION_MISSING.of(
                        "the files hold nothing of the region " + region + "; they have " + abbreviate(regionsSeen)));
            }
        }
        return List.copyOf(all);
    }

    /** The first few names, and how many more there are. */
    public static String abbreviate(Collection<String> names) {
        int shown = 6;
        String first = names.stream().limit(shown).collect(Collectors.joining(", "));
        return names.size() <= shown ? first : first + " and " + (names.size() - shown) + " more";
    }
}
