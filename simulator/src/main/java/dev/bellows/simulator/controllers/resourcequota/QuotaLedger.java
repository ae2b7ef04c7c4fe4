package dev.bellows.simulator.controllers.resourcequota;

import dev.bellows.simulator.decision.QuotaHold;
import dev.bellows.simulator.model.PodShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What is used of each quota, and whether one more pod fits. */
final class QuotaLedger {
    /** One entry of a quota's {@code hard}. */
    private static final class Account {
        final ResourceQuota quota;
        final String name;
        final long hard;
        long used;

        Account(ResourceQuota quota, String name, long hard) {
            this.quota = quota;
            this.name = name;
            this.hard = hard;
        }
    }

    private record Charge(Account account, long amount, Optional<String> unstatedIn) {
        /** A pod that needs none of a resource passes even where more is used than allowed. */
        boolean exceeds() {
            return amount > 0 && amount > account.hard - account.used;
        }

        QuotaHold.Refusal refusal() {
            return new QuotaHold.Refusal(
                    account.quota.ref(), account.name, amount, account.used, account.hard, unstatedIn);
        }
    }

    private final Map<String, List<Account>> byNamespace = new HashMap<>();
    private final Map<PodShape, List<Charge>> charges = new HashMap<>();

    QuotaLedger(List<ResourceQuota> quotas) {
        for (ResourceQuota quota : quotas) {
            List<Account> accounts = byNamespace.computeIfAbsent(quota.ref().namespace(), unused -> new ArrayList<>());
            quota.hard().asMap().forEach((name, hard) -> accounts.add(new Account(quota, name, hard)));
        }
    }

    /** Whether any quota counts the pod. */
    boolean covers(PodShape pod) {
        return !chargesOf(pod).isEmpty();
    }

    /** Counts so many more of that pod, or fewer. */
    void add(PodShape pod, int count) {
        chargesOf(pod).forEach(charge -> charge.account.used += charge.amount * count);
    }

    /** Why one more would be refused. What it leaves unstated comes first, as no freed quota mends that. */
    Optional<QuotaHold.Refusal> refusal(PodShape pod) {
        List<Charge> all = chargesOf(pod);
        return all.stream()
                .filter(charge -> charge.unstatedIn.isPresent())
                .findFirst()
                .or(() -> all.stream().filter(Charge::exceeds).findFirst())
                .map(Charge::refusal);
    }

    private List<Charge> chargesOf(PodShape pod) {
        List<Account> accounts = byNamespace.get(pod.namespace());
        return accounts == null
                ? List.of()
                : charges.computeIfAbsent(pod, unused -> {
                    Map<String, String> scopes = PodUsage.scopes(pod);
                    return accounts.stream()
                            .filter(account -> account.quota.scopes().matches(scopes))
                            .map(account -> new Charge(
                                    account,
                                    PodUsage.amount(pod, account.name),
                                    PodUsage.unstatedIn(pod, account.name)))
                            .toList();
                });
    }
}
