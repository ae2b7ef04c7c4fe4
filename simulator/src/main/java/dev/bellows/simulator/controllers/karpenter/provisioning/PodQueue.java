package dev.bellows.simulator.controllers.karpenter.provisioning;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.sorting.IndirectSort;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.placement.PodBatch;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The pods of a pass, largest first, each as the position of its entry among those that the pass was given. */
final class PodQueue {
    /** A pod that states no creation time is taken to be half an hour old. */
    private static final long UNSTATED_CREATION = -Duration.ofMinutes(30).toSeconds();

    private final int[] ring;

    /** For each pod that has failed, how many had been placed by then. */
    private final int[] failedAt;

    private int head;
    private int size;

    /** Queues the entries at those positions. Pods that tie are in an order drawn at random, as their uids are. */
    PodQueue(List<PodsToPlace> entries, IntArrayList positions, SplittableRandom random) {
        int[] sorted = IndirectSort.mergesort(
                positions.toArray(), (one, other) -> compare(entries.get(one), entries.get(other)));
        for (int position : sorted) {
            size += entries.get(position).count();
        }
        ring = new int[size];
        failedAt = new int[size];
        Arrays.fill(failedAt, -1);
        int tiedFrom = 0;
        int end = 0;
        for (int i = 0; i < sorted.length; i++) {
            PodsToPlace entry = entries.get(sorted[i]);
            Arrays.fill(ring, end, end + entry.count(), sorted[i]);
            end += entry.count();
            if (i + 1 == sorted.length || compare(entry, entries.get(sorted[i + 1])) != 0) {
                Chance.shuffle(ring, tiedFrom, end, random);
                tiedFrom = end;
            }
        }
    }

    private static int compare(PodsToPlace one, PodsToPlace other) {
        int order =
                Long.compare(other.batch().shape().cpu(), one.batch().shape().cpu());
        if (order == 0) {
            order = Long.compare(
                    other.batch().shape().memory(), one.batch().shape().memory());
        }
        return order != 0 ? order : Long.compare(createdAt(one.batch()), createdAt(other.batch()));
    }

    private static long createdAt(PodBatch pod) {
        return pod.createdAt() == PodBatch.NEVER ? UNSTATED_CREATION : pod.createdAt();
    }

    /** False once it is empty, or has gone round with no pod placed. */
    boolean hasNext(int placedSoFar) {
        return size > 0 && failedAt[head] != placedSoFar;
    }

    int next() {
        int position = ring[head];
        head = head + 1 == ring.length ? 0 : head + 1;
        size--;
        return position;
    }

    void putBack(int position, int placedSoFar) {
        int tail = (head + size++) % ring.length;
        ring[tail] = position;
        failedAt[tail] = placedSoFar;
    }

    /** Empties it. */
    IntArrayList drain() {
        IntArrayList rest = new IntArrayList(size);
        while (size > 0) {
            rest.add(next());
        }
        return rest;
    }
}
