package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Numbers the resources, so that amounts can be kept in arrays. */
final class ResourceNumbers {
    static final int CPU = 0;
    static final int MEMORY = 1;
    static final int PODS = 2;
    static final int FIRST_EXTENDED = 3;

    /** What one pod asks for, its slot included. Equal requests share one instance. */
    static final class Requests {
        final int[] resources;
        final long[] amounts;
        final long cpu;
        final long memory;

        private Requests(long[] vector) {
            resources = IntStream.range(0, vector.length)
                    .filter(resource -> vector[resource] > 0)
                    .toArray();
            amounts = new long[resources.length];
            Arrays.setAll(amounts, i -> vector[resources[i]]);
            cpu = vector[CPU];
            memory = vector[MEMORY];
        }

        /** Adds so many times these to a vector, which is replaced if it is too short. */
        long[] addTo(long[] vector, int times) {
            int length = resources[resources.length - 1] + 1;
            long[] sum = vector.length < length ? Arrays.copyOf(vector, length) : vector;
            for (int i = 0; i < resources.length; i++) {
                sum[resources[i]] += times * amounts[i];
            }
            return sum;
        }
    }

    private final List<String> names = new ArrayList<>(List.of(Resources.CPU, Resources.MEMORY, Resources.PODS));
    private final Map<Resources, Requests> requests = new HashMap<>();

    static long amount(long[] vector, int resource) {
        return resource < vector.length ? vector[resource] : 0;
    }

    String name(int resource) {
        return names.get(resource);
    }

    long[] vector(Resources amounts) {
        for (String name : amounts.asMap().keySet()) {
            if (!names.contains(name)) {
                names.add(name);
            }
        }
        long[] vector = new long[names.size()];
        amounts.asMap().forEach((name, amount) -> vector[names.indexOf(name)] = Math.min(amount, Quantities.MAX));
        return vector;
    }

    Requests requestsOf(PodShape pod) {
        return requests.computeIfAbsent(pod.requests(), amounts -> {
            long[] vector = vector(amounts);
            vector[PODS] = 1;
            return new Requests(vector);
        });
    }
}
