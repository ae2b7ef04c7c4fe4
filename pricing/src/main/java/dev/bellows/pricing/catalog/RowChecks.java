package dev.bellows.pricing.catalog;

import java.time.LocalDate;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** What the rows of a catalogue require of their values. */
final class RowChecks {
    private static final int MONTH_LENGTH = "2026-08".length();
    private static final int DAY_LENGTH = "2026-08-01".length();
    private static final Optional<String> AMD64 = Optional.of("amd64");
    private static final Optional<String> ARM64 = Optional.of("arm64");

    private RowChecks() {}

    static String name(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("the name is empty");
        }
        return name.strip();
    }

    /** A blank text is an unknown one, as its cell would be. */
    static Optional<String> text(Optional<String> text) {
        if (text.isEmpty()) {
            return text;
        }
        return text.get().isBlank()
                ? Optional.empty()
                : replaced(text, text.get().strip());
    }

    /** Keeps the instance where nothing changes, as the rows of a large file share theirs. */
    private static Optional<String> replaced(Optional<String> given, String value) {
        return value.equals(given.orElse("")) ? given : Optional.of(value);
    }

    static void requireNonNegative(String what, OptionalDouble value) {
        double amount = value.orElse(0);
        if (amount < 0 || !Double.isFinite(amount)) {
            throw new IllegalArgumentException(what + " must be a number from 0, got " + amount);
        }
    }

    static void requireNonNegative(String what, OptionalInt value) {
        if (value.orElse(0) < 0) {
            throw new IllegalArgumentException(what + " must be a number from 0, got " + value.getAsInt());
        }
    }

    static Optional<String> currency(Optional<String> given) {
        Optional<String> code = text(given);
        if (code.isPresent() && !isCurrency(code.get())) {
            throw new IllegalArgumentException("currency must be a code such as USD, got \"" + code.get() + "\"");
        }
        return code.isPresent() ? replaced(code, code.get().toUpperCase(Locale.ROOT)) : code;
    }

    static boolean isCurrency(String code) {
        return code.length() == 3 && isLatin(code.charAt(0)) && isLatin(code.charAt(1)) && isLatin(code.charAt(2));
    }

    private static boolean isLatin(char letter) {
        return (letter >= 'A' && letter <= 'Z') || (letter >= 'a' && letter <= 'z');
    }

    /** In the words of Kubernetes, whichever the cloud uses. */
    static Optional<String> arch(Optional<String> given) {
        String arch = given.orElse("").strip().toLowerCase(Locale.ROOT);
        return switch (arch) {
            case "" -> Optional.empty();
            case "x86_64", "x86-64", "x86 64", "x8664", "x64", "x86", "amd", "intel", "x86_64_mac" -> AMD64;
            // No cloud rents out 32-bit Arm machines, and Hetzner calls its 64-bit ones arm.
            case "aarch64", "arm", "arm_64", "arm-64", "armv8", "armv9", "graviton", "ampere", "arm64_mac" -> ARM64;
            case "i386" -> Optional.of("386");
            default -> replaced(given, arch);
        };
    }

    static void requirePositive(String what, OptionalDouble value) {
        double amount = value.orElse(1);
        if (amount <= 0 || !Double.isFinite(amount)) {
            throw new IllegalArgumentException(what + " must be a number above 0, got " + amount);
        }
    }

    static Optional<String> date(Optional<String> given) {
        Optional<String> date = text(given);
        if (date.isPresent() && !isDate(date.get())) {
            throw new IllegalArgumentException("asOf must be like 2026-08-01 or 2026-08, got \"" + date.get() + "\"");
        }
        return date;
    }

    // By hand, as java.time's parsers take longer to start than a built-in catalogue takes to load.
    private static boolean isDate(String text) {
        if (text.length() != MONTH_LENGTH && text.length() != DAY_LENGTH) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            boolean dash = i == 4 || i == MONTH_LENGTH;
            if (dash ? next != '-' : (next < '0' || next > '9')) {
                return false;
            }
        }
        int month = Integer.parseInt(text, 5, MONTH_LENGTH, 10);
        int day = text.length() == DAY_LENGTH ? Integer.parseInt(text, MONTH_LENGTH + 1, DAY_LENGTH, 10) : 1;
        return month >= 1
                && month <= 12
                && day >= 1
                && day
                        <= LocalDate.of(Integer.parseInt(text, 0, 4, 10), month, 1)
                                .lengthOfMonth();
    }
}
