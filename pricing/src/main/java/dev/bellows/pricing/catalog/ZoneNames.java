package dev.bellows.pricing.catalog;

import dev.bellows.simulator.Internal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the name of a zone tells: its region, and whether it is a Local Zone. */
@Internal
public final class ZoneNames {
    private static final String AWS_REGION = "([a-z]{2,4}(?:-[a-z]+){1,2}-\\d{1,2})";

    /** us-east-1a and the Local Zone us-east-1-nyc-1a; us-central1-a; eastus2-1; Hetzner's fsn1-dc14. */
    private static final List<Pattern> ZONES = List.of(
            Pattern.compile(AWS_REGION + "(?:[a-z]|-[a-z0-9-]+)"),
            Pattern.compile("([a-z]+-(?:central|north|south|east|west){1,2}\\d{1,2})-[a-z]"),
            Pattern.compile(
                    "(?!(?:central|north|south|east|west)-)([a-z]*(?:central|north|south|east|west)[a-z]*\\d?)-[1-9]"),
            Pattern.compile("([a-z]{3}\\d?)-dc\\d{1,2}"));

    private static final Pattern LOCAL_ZONE = Pattern.compile("(" + AWS_REGION + "-[a-z]{3,4}-\\d)[a-z]?");
    private static final Pattern WAVELENGTH_ZONE =
            Pattern.compile(AWS_REGION + "(?:-wl(\\d))?-([a-z]{3})(?:-wlz-(\\d)[a-z]?|(\\d))");
    private static final Pattern FIRST_WAVELENGTH_ZONE = Pattern.compile(AWS_REGION + "-wl\\d");

    /** use1-az1, the Local Zone use1-bos1-az1, and the Wavelength Zone use1-wl1-bos-wlz1. */
    private static final Pattern ZONE_ID = Pattern.compile("([a-z]{3,5}\\d-)((?:[a-z0-9]+-){0,2})(?:az|wlz)\\d");

    /** No ordinary zone has as many as us-east-1-wl1, but for such as us-gov-west-1a. */
    private static final int MIN_LOCAL_ZONE_DASHES = 3;

    private ZoneNames() {}

    /** Absent for a name that no cloud would give a zone, such as {@code zone-a}. */
    public static Optional<String> regionOf(String zone) {
        for (Pattern pattern : ZONES) {
            Matcher match = pattern.matcher(zone);
            if (match.matches()) {
                return Optional.of(match.group(1));
            }
        }
        Matcher id = ZONE_ID.matcher(zone);
        return id.matches() ? AwsTables.regionOfZoneIds(id.group(1)) : Optional.empty();
    }

    /** Whether it is an ID of AWS, which means the same zone in every account, and no name. */
    public static boolean isZoneId(String zone) {
        return ZONE_ID.matcher(zone).matches();
    }

    /** Whether it is the name or the ID of a Local Zone or a Wavelength Zone. */
    static boolean isLocal(String zone) {
        Matcher id = ZONE_ID.matcher(zone);
        return id.matches() ? !id.group(2).isEmpty() : localZoneOf(zone).isPresent();
    }

    /**
     * The name that AWS's price list has for a Local Zone or a Wavelength Zone: {@code us-east-1-bos-1} for {@code
     * us-east-1-bos-1a}, {@code us-east-1-wl1-atl1} for {@code us-east-1-wl1-atl-wlz-1}, and each of those for itself.
     * Absent for any other zone.
     */
    public static Optional<String> localZoneOf(String zone) {
        if (zone.split("-", -1).length <= MIN_LOCAL_ZONE_DASHES) {
            return Optional.empty();
        }
        String name = zone.toLowerCase(Locale.ROOT);
        Matcher local = LOCAL_ZONE.matcher(name);
        if (local.matches()) {
            return Optional.of(local.group(1));
        }
        Matcher wavelength = WAVELENGTH_ZONE.matcher(name);
        if (wavelength.matches()) {
            String number = wavelength.group(wavelength.group(4) != null ? 4 : 5);
            String carrier = Objects.requireNonNullElse(wavelength.group(2), "1");
            String listed = wavelength.group(1) + "-wl" + carrier + "-" + wavelength.group(3) + number;
            // The price list names the first two, in Boston and San Francisco, without their city.
            return Optional.of(
                    listed.equals("us-east-1-wl1-bos1") || listed.equals("us-west-2-wl1-sfo1")
                            ? wavelength.group(1) + "-wl1"
                            : listed);
        }
        return FIRST_WAVELENGTH_ZONE.matcher(name).matches() ? Optional.of(name) : Optional.empty();
    }
}
