package dev.bellows.simulator.controllers.karpenter.provisioning;

import com.carrotsearch.hppc.IntArrayList;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.requirements.ValueSet;
import dev.bellows.simulator.model.Labels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A label that topology rules go by, with a number for each of its values. */
final class TopologyKey {
    /** The values that one place allows. */
    final class Domains {
        final ValueSet values;

        /** The numbers of the values that the set lists. */
        final int[] listed;

        private int[] allowed;
        private int checkedUpTo;

        private Domains(ValueSet values) {
            this.values = values;
            listed = values.values().stream()
                    .mapToInt(TopologyKey.this::numberOf)
                    .toArray();
            allowed = values.complement() ? new int[0] : listed;
        }

        /** Of the values that have a number so far, by name so that no draw depends on when each was met. */
        int[] allowed() {
            if (values.complement() && checkedUpTo < size()) {
                checkedUpTo = size();
                allowed = TopologyKey.this.values.stream()
                        .filter(values::has)
                        .sorted()
                        .mapToInt(TopologyKey.this::numberOf)
                        .toArray();
            }
            return allowed;
        }

        /** The only value, or -1. */
        int single() {
            return !values.complement() && listed.length == 1 ? listed[0] : -1;
        }
    }

    final String name;
    final int number;
    final boolean isHostname;

    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> values = new ArrayList<>();
    private final List<Requirements> singles = new ArrayList<>();
    private final Map<IntArrayList, Requirements> several = new HashMap<>();

    TopologyKey(String name, int number) {
        this.name = name;
        this.number = number;
        isHostname = name.equals(Labels.HOSTNAME);
    }

    int size() {
        return values.size();
    }

    int numberOf(String value) {
        return numbers.computeIfAbsent(value, unused -> {
            values.add(value);
            singles.add(Requirements.of(name, ValueSet.of(value)));
            return values.size() - 1;
        });
    }

    String valueOf(int domain) {
        return values.get(domain);
    }

    Domains domainsOf(ValueSet set) {
        return new Domains(set);
    }

    /** The requirement to be in that domain; always the same instance. */
    Requirements in(int domain) {
        return singles.get(domain);
    }

    Requirements in(IntArrayList domains) {
        if (domains.size() == 1) {
            return in(domains.get(0));
        }
        Requirements known = several.get(domains);
        if (known == null) {
            known = Requirements.of(
                    name,
                    ValueSet.in(Arrays.stream(domains.toArray())
                            .mapToObj(values::get)
                            .toList()));
            several.put(domains.clone(), known);
        }
        return known;
    }
}
