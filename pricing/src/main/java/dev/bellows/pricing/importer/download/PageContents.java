package dev.bellows.pricing.importer.download;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** What one page of a paged answer holds, as far as that tells which download it is from. All of it is optional. */
public final class PageContents {
    private static final long FNV_OFFSET = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    /** Hashes of each record's id and of its price, as the texts would double what an import keeps in memory. */
    final Map<Long, Long> records = new HashMap<>();

    final SortedSet<String> regions = new TreeSet<>();
    final SortedSet<String> editions = new TreeSet<>();

    /** A record that one download lists once, and its price. */
    public void record(String id, String price) {
        records.merge(hash(id), hash(price), Math::max);
    }

    /** The region of a record, where a download is usually of one region. */
    public void region(String region) {
        if (!region.isEmpty()) {
            regions.add(region);
        }
    }

    /** A stamp that the cloud puts on every record of one edition of its price list. */
    public void edition(String stamp) {
        if (!stamp.isEmpty()) {
            editions.add(stamp);
        }
    }

    /** Equal for two copies of a page. */
    long fingerprint() {
        return records.entrySet().stream()
                .mapToLong(record -> (record.getKey() ^ record.getValue()) * FNV_PRIME)
                .sum();
    }

    private static long hash(String text) {
        long hash = FNV_OFFSET;
        for (int index = 0; index < text.length(); index++) {
            hash = (hash ^ text.charAt(index)) * FNV_PRIME;
        }
        return hash;
    }
}
