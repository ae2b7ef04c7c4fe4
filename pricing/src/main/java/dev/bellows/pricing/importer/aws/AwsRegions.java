package dev.bellows.pricing.importer.aws;

import dev.bellows.pricing.catalog.ZoneNames;
import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.ImportWarning;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Finds the region of a record. Older price lists and the website's feed have only the name of a location. */
final class AwsRegions {
    static final String NOT_A_REGION = "in neither a region nor a Local Zone, as on Outposts";

    private static final Pattern CODE = Pattern.compile("[a-z]{2,4}(?:-[a-z]+){1,3}-\\d{1,2}");
    private static final Pattern NO_LETTER = Pattern.compile("[^a-z]");

    private final ImportLog log;
    private final Map<String, String> byLocation = new HashMap<>();
    private final SortedSet<String> unknown = new TreeSet<>();

    AwsRegions(ImportLog log) {
        this.log = log;
        try (InputStream table = Objects.requireNonNull(AwsRegions.class.getResourceAsStream("locations.txt"))) {
            new String(table.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" ", 2))
                    .forEach(entry -> byLocation.put(key(entry[1]), entry[0]));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The region that a place is or lies in; empty if it is neither a region nor a Local Zone's group. */
    static Optional<String> parent(String place) {
        if (isLocalZone(place)) {
            return ZoneNames.regionOf(place);
        }
        return Optional.of(place).filter(code -> CODE.matcher(code).matches());
    }

    /** Wavelength Zones are priced as Local Zones are. */
    static boolean isLocalZone(String place) {
        return ZoneNames.localZoneOf(place).isPresent();
    }

    /** The region or Local Zone's group that a zone belongs to. */
    static String placeOf(String zone) {
        return ZoneNames.localZoneOf(zone).orElseGet(() -> zone.substring(0, zone.length() - 1));
    }

    /** Counts the record as dropped if not. A Local Zone is asked for by its own name or by its region's. */
    boolean wantsPlace(String place) {
        Optional<String> region = parent(place);
        if (region.isEmpty()) {
            log.drop(NOT_A_REGION);
            return false;
        }
        for (String name : log.regions()) {
            if (ZoneNames.localZoneOf(name).filter(place::equals).isPresent()) {
                return log.wants(name);
            }
        }
        return !log.dropsRegion(region.get());
    }

    /** The region; empty, and counted as dropped, if it is unknown or not asked for. */
    Optional<String> wanted(String code, String location) {
        String region = code.isEmpty() ? byLocation.get(key(location)) : code.toLowerCase(Locale.ROOT);
        if (region == null) {
            unknown.add('"' + location + '"');
            log.drop("in a location of unknown region");
            return Optional.empty();
        }
        boolean wanted = isLocalZone(region) ? wantsPlace(region) : !log.dropsRegion(region);
        return wanted ? Optional.of(region) : Optional.empty();
    }

    void warnOfUnknown() {
        if (!unknown.isEmpty()) {
            log.warn(
                    ImportWarning.IMPORT_PRICES_LEFT_OUT,
                    "no region is known for " + ImportLog.abbreviate(unknown)
                            + ", so those prices are left out; a current offer file names its regions itself");
        }
    }

    /** Price lists say "EU (Ireland)" where the rest of AWS says "Europe (Ireland)", and accents come and go. */
    private static String key(String location) {
        String lower = Normalizer.normalize(location, Normalizer.Form.NFD).toLowerCase(Locale.ROOT);
        return NO_LETTER.matcher(lower.replace("europe (", "eu (")).replaceAll("");
    }
}
