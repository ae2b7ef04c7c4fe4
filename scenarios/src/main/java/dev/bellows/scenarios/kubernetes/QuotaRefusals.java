package dev.bellows.scenarios.kubernetes;

import java.util.Optional;
import java.util.regex.Pattern;

/** The words with which Kubernetes' quota admission refuses a pod, as a condition's message repeats them. */
public final class QuotaRefusals {
    private static final Pattern BY_QUOTA = Pattern.compile("(?:exceeded|failed) quota: ([a-z0-9.-]+)");

    private QuotaRefusals() {}

    /** The name of the ResourceQuota, if one is the cause. */
    public static Optional<String> quotaIn(String message) {
        return BY_QUOTA.matcher(message).results().findFirst().map(found -> found.group(1));
    }

    /** No more of the message than {@link #quotaIn} reads. */
    static String onlyQuotaOf(String message) {
        return BY_QUOTA.matcher(message)
                .results()
                .findFirst()
                .map(found -> found.group())
                .orElse("");
    }
}
