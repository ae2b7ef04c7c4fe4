package dev.bellows.simulator.packing;

import dev.bellows.simulator.model.PodAffinityTerm;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Ties each pod that must share a node with another to such a pod, so that the search moves them as one. */
final class Bundler {
    private final Fit fit;
    private final List<Bundle> bundles = new ArrayList<>();

    Bundler(Fit fit) {
        this.fit = fit;
    }

    /** Pods that find no candidate or no company are left out. */
    List<Bundle> bundle(List<Lot> lots) {
        Map<Lot, Integer> followers = new LinkedHashMap<>();
        for (Lot lot : lots) {
            List<PodAffinityTerm> wishes = Lot.terms(lot.pod().affinity(), true);
            BitSet machines = wishes.isEmpty() ? fit.alone(lot) : fit.together(List.of(lot), fit.alone(lot));
            boolean wantsItsLike = !wishes.isEmpty()
                    && wishes.stream()
                            .allMatch(term -> term.selector().matches(lot.pod().labels()));
            // Of pods that want each other, only the first may stand alone.
            int alone = machines.isEmpty() ? 0 : wantsItsLike ? 1 : lot.count();
            if (alone > 0) {
                bundles.add(new Bundle(List.of(lot), alone, machines));
            }
            if (alone < lot.count() && !wishes.isEmpty()) {
                followers.put(lot, lot.count() - alone);
            }
        }
        Map<Lot, Integer> before = Map.of();
        while (!followers.equals(before)) {
            before = new HashMap<>(followers);
            followers.replaceAll(this::attach);
        }
        return bundles;
    }

    /** Gives each bundle that will do at most one more of the pods, and says how many are left. */
    private int attach(Lot lot, int count) {
        int left = count;
        boolean hasBegun =
                bundles.stream().anyMatch(bundle -> bundle.pods().get(0).equals(lot));
        for (int i = bundles.size() - 1; i >= 0 && left > 0; i--) {
            Bundle host = bundles.get(i);
            List<Lot> pods = Stream.concat(host.pods().stream(), Stream.of(lot)).toList();
            BitSet among = fit.alone(lot);
            among.and(host.machines());
            BitSet machines = hasBegun && !host.pods().contains(lot) ? new BitSet() : fit.together(pods, among);
            if (!machines.isEmpty()) {
                int copies = Math.min(left, host.count());
                left -= copies;
                bundles.set(i, new Bundle(pods, copies, machines));
                if (copies < host.count()) {
                    bundles.add(host.times(host.count() - copies));
                }
            }
        }
        return left;
    }
}
