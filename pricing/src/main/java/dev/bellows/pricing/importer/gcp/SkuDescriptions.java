package dev.bellows.pricing.importer.gcp;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads what a SKU prices from its description, the only field that says so. A description is matched whole, as those
 * of sole tenancy, reservations and scheduled capacity contain the ordinary ones.
 */
final class SkuDescriptions {
    private static final String SERIES = "([a-z]\\d[a-z0-9]*)";
    private static final Pattern SPOT =
            Pattern.compile("^(?:spot )?preemptible | attached to (?:spot )?preemptible vms");
    private static final Pattern SPECIAL =
            Pattern.compile("\\b(?:sole tenan|reserv|dws\\b|calendar mode|commit|defined duration)");
    private static final Pattern PLACED = Pattern.compile("(.+?) running in .+");
    private static final Pattern COMMON_SSD = Pattern.compile("ssd backed local storage(?: (?:running )?in .+)?");
    private static final Pattern FAMILY_SSD = Pattern.compile(SERIES + "(?: amd| arm)? instance local ssd");
    private static final Pattern CORE_OR_RAM = Pattern.compile("(.+?)(?: ?instance)? (core|ram)");
    private static final Pattern FAMILY =
            Pattern.compile(SERIES + "(?: amd| arm| predefined| memory-optimized)?( custom)?( extended)?");

    /** The name of a single type, which some SKUs write without its hyphens. */
    private static final Pattern ONE_TYPE = Pattern.compile(SERIES + "[ -][a-z]+[ -]?\\d+");

    /** The families that were named before there was a scheme. */
    private static final Map<String, String> OLD_STEMS = Map.of(
            "compute optimized", "c2",
            "memory-optimized", "m1",
            "memory optimized upgrade premium for memory-optimized", BillingMeter.M2_PREMIUM,
            "custom", "n1-custom",
            "custom extended", "n1-custom-ext");

    private static final Map<String, BillingMeter> WHOLE_NAMES = Map.ofEntries(
            Map.entry("micro instance with burstable cpu", new BillingMeter("f1-micro", BillingMeter.Unit.MACHINE)),
            Map.entry("small instance with 1 vcpu", new BillingMeter("g1-small", BillingMeter.Unit.MACHINE)),
            Map.entry("1/8 vgpu no lssd", new BillingMeter("g4-standard-6", BillingMeter.Unit.MACHINE)),
            Map.entry("1/4 vgpu no lssd", new BillingMeter("g4-standard-12", BillingMeter.Unit.MACHINE)),
            Map.entry("1/2 vgpu no lssd", new BillingMeter("g4-standard-24", BillingMeter.Unit.MACHINE)),
            gpu("nvidia tesla k80 gpu", "nvidia-tesla-k80"),
            gpu("nvidia tesla p4 gpu", "nvidia-tesla-p4"),
            gpu("nvidia tesla p100 gpu", "nvidia-tesla-p100"),
            gpu("nvidia tesla v100 gpu", "nvidia-tesla-v100"),
            gpu("nvidia tesla t4 gpu", "nvidia-tesla-t4"),
            gpu("nvidia l4 gpu", "nvidia-l4"),
            gpu("nvidia tesla a100 gpu", "nvidia-tesla-a100"),
            gpu("nvidia tesla a100 80gb gpu", "nvidia-a100-80gb"),
            gpu("nvidia h100 80gb gpu", "nvidia-h100-80gb"),
            gpu("nvidia h100 80gb mega gpu", "nvidia-h100-mega-80gb"),
            gpu("nvidia h100 80gb plus gpu", "nvidia-h100-mega-80gb"),
            gpu("h200 141gb gpu", "nvidia-h200-141gb"),
            gpu("rtx 6000 96gb", "nvidia-rtx-pro-6000"));

    private SkuDescriptions() {}

    private static Map.Entry<String, BillingMeter> gpu(String name, String acceleratorType) {
        return Map.entry(name, new BillingMeter(acceleratorType, BillingMeter.Unit.GPU));
    }

    static boolean isSpot(String description) {
        return SPOT.matcher(normalize(description)).find();
    }

    /** Whether it is of capacity that is bought otherwise than on demand or as spot. */
    static boolean isSpecial(String description) {
        return SPECIAL.matcher(normalize(description)).find();
    }

    static Optional<BillingMeter> meter(String description) {
        String plain = SPOT.matcher(normalize(description)).replaceAll("");
        if (COMMON_SSD.matcher(plain).matches()) {
            return Optional.of(BillingMeter.COMMON_SSD);
        }
        Matcher placed = PLACED.matcher(plain);
        if (!placed.matches()) {
            return Optional.empty();
        }
        String what = placed.group(1);
        Matcher ssd = FAMILY_SSD.matcher(what);
        if (ssd.matches()) {
            return Optional.of(new BillingMeter(ssd.group(1), BillingMeter.Unit.LOCAL_SSD_GIB));
        }
        Matcher part = CORE_OR_RAM.matcher(what);
        if (part.matches()) {
            BillingMeter.Unit unit =
                    part.group(2).equals("core") ? BillingMeter.Unit.CORE : BillingMeter.Unit.MEMORY_GIB;
            return family(part.group(1)).map(owner -> new BillingMeter(owner, unit));
        }
        return Optional.ofNullable(WHOLE_NAMES.get(what));
    }

    private static Optional<String> family(String stem) {
        if (ONE_TYPE.matcher(stem).matches()) {
            return Optional.of(stem.replaceAll("[ -]", ""));
        }
        Matcher family = FAMILY.matcher(stem);
        if (!family.matches()) {
            return Optional.ofNullable(OLD_STEMS.get(stem));
        }
        String custom = family.group(2) == null ? "" : "-custom";
        return Optional.of(family.group(1) + (family.group(3) == null ? custom : "-custom-ext"));
    }

    private static String normalize(String description) {
        return description.toLowerCase(Locale.ROOT);
    }
}
