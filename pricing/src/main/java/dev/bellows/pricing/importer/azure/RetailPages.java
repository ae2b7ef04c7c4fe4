package dev.bellows.pricing.importer.azure;

import dev.bellows.pricing.importer.download.IdCoverage;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds holes in the chains of Retail Prices pages. A page does not say where it stands, but its link to the next does:
 * it is the same query with a {@code $skip} of one page more.
 */
final class RetailPages {
    private static final Pattern SKIP = Pattern.compile("(?i)[?&](?:\\$|%24)skip=(\\d{1,9})(?=&|$)");
    private static final int PAGE_SIZE = 1000;
    private static final int FORMER_PAGE_SIZE = 100;
    private static final String CONSEQUENCE = "; the catalogue may lack sizes or prices";

    /** The links of one query. */
    private static final class Chain {
        final NavigableSet<Integer> skips = new TreeSet<>();
        final Set<String> regions = new TreeSet<>();
        long maxItems;

        /** The {@code $skip} of the first page that is missing before the last link. */
        OptionalInt firstMissing() {
            int step = maxItems == FORMER_PAGE_SIZE ? FORMER_PAGE_SIZE : Math.min(PAGE_SIZE, skips.first());
            int reached = 0;
            for (int skip : skips) {
                if (skip - reached > Math.max(step, maxItems)) {
                    return OptionalInt.of(reached);
                }
                reached = skip;
            }
            return OptionalInt.empty();
        }
    }

    private final Map<String, Chain> chains = new TreeMap<>();
    private final IdCoverage coverage = new IdCoverage();
    private long lastPages;

    /** One page, as it is read. */
    final class Page {
        private final IdCoverage.Page meters = coverage.newPage();
        private final Set<String> regions = new TreeSet<>();
        private long items;

        void add(PriceRecord item) {
            orderingId(item).ifPresent(meters::add);
            regions.add(VmSize.normalize(item.text("armRegionName")));
            items++;
        }

        /** The link is empty on the last page of a query. */
        void linksTo(String link) {
            Matcher skip = SKIP.matcher(link);
            if (link.isEmpty()) {
                lastPages++;
            } else if (skip.find()) {
                int next = Integer.parseInt(skip.group(1));
                Chain chain = chains.computeIfAbsent(skip.replaceFirst(""), query -> new Chain());
                chain.skips.add(next);
                chain.regions.addAll(regions);
                chain.maxItems = Math.max(chain.maxItems, items);
            }
        }
    }

    /** The other items stand where their primary meter does. */
    private static Optional<String> orderingId(PriceRecord item) {
        return Optional.of(item.text("meterId"))
                .filter(id -> item.text("isPrimaryMeterRegion").equals("true"));
    }

    void addWithoutPage(PriceRecord item) {
        orderingId(item).ifPresent(coverage::addWithoutPage);
    }

    Page newPage() {
        return new Page();
    }

    /** How many paged queries ask for each region alone. */
    Map<String, Long> queriesByRegion() {
        return chains.values().stream()
                .filter(chain -> chain.regions.size() == 1)
                .collect(Collectors.groupingBy(
                        chain -> chain.regions.iterator().next(), TreeMap::new, Collectors.counting()));
    }

    /** Leaves out the case of no last page at all, which the log reports for every format. */
    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (Chain chain : chains.values()) {
            chain.firstMissing()
                    .ifPresent(skip -> warnings.add("a page of Retail Prices is missing ("
                            + (skip == 0 ? "the first" : "the one at $skip=" + skip) + ")" + CONSEQUENCE));
        }
        if (lastPages > 0 && lastPages < chains.size()) {
            warnings.add("the pages of Retail Prices answer " + chains.size() + " queries, and only " + lastPages
                    + " of those reached a last page" + CONSEQUENCE);
        }
        // No link tells of the page just before the last.
        if (warnings.isEmpty() && coverage.hasGap()) {
            warnings.add("a page of Retail Prices seems to be missing, as the meter ids have a gap" + CONSEQUENCE);
        }
        return warnings;
    }
}
