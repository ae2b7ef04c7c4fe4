package dev.bellows.simulator.controllers.karpenter.provisioning;

import com.carrotsearch.hppc.sorting.IndirectSort;
import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.requirements.ValueSet;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A node class's instance types, as sets by label, offering and resource. Each part is made when first asked for. */
final class InstanceTypeIndex {
    /** Where and how an offering is bought, which many types have in common. */
    private record Market(String zone, String capacityType, Map<String, String> labels) {}

    private static final Comparator<InstanceOffering> DEAREST_LAST =
            Comparator.comparing(InstanceOffering::isSpot).thenComparingDouble(InstanceOffering::hourlyPrice);

    private final List<InstanceType> types;
    private final Set<String> wellKnown;
    private final IdentityHashMap<InstanceType, Integer> positions = new IdentityHashMap<>();
    private final Set<String> keys = new HashSet<>();
    private final List<Requirements> markets = new ArrayList<>();
    private final List<long[]> availableByMarket = new ArrayList<>();

    /** For each offering of each type its market, or -1 if it is not available. */
    private final int[][] marketOf;

    private final Map<String, Map<String, long[]>> byLabel = new HashMap<>();
    private final Map<String, AmountIndex> allocatable = new HashMap<>();
    private final Map<String, AmountIndex> capacity = new HashMap<>();
    private final Map<Requirements, BitSet> marketsWithin = new HashMap<>();
    private final Map<BitSet, int[]> priceOrders = new HashMap<>();
    private final Map<BitSet, Map<InstanceType, InstanceOffering>> dearest = new HashMap<>();

    /**
     * Indexes the types.
     *
     * @param wellKnown shared by all node classes; this one's keys are added to it
     */
    InstanceTypeIndex(NodeClass nodeClass, Set<String> wellKnown) {
        types = nodeClass.instanceTypes();
        this.wellKnown = wellKnown;
        marketOf = new int[types.size()][];
        Map<Market, Integer> known = new HashMap<>();
        keys.add(Labels.INSTANCE_TYPE);
        for (int position = 0; position < types.size(); position++) {
            InstanceType type = types.get(position);
            positions.put(type, position);
            keys.addAll(type.labels().keySet());
            marketOf[position] = new int[type.offerings().size()];
            for (int i = 0; i < marketOf[position].length; i++) {
                InstanceOffering offering = type.offerings().get(i);
                int market = known.computeIfAbsent(
                        new Market(offering.zone(), offering.capacityType(), offering.labels()),
                        unused -> addMarket(offering));
                marketOf[position][i] = offering.available() ? market : -1;
                if (offering.available()) {
                    TypeSets.add(availableByMarket.get(market), position);
                }
            }
        }
        wellKnown.addAll(keys);
        wellKnown.addAll(nodeClass.wellKnownLabels());
    }

    private int addMarket(InstanceOffering offering) {
        Map<String, String> labels = labelsOf(offering);
        keys.addAll(labels.keySet());
        markets.add(Requirements.ofLabels(labels));
        availableByMarket.add(none());
        return markets.size() - 1;
    }

    static Map<String, String> labelsOf(InstanceOffering offering) {
        Map<String, String> labels = new TreeMap<>(offering.labels());
        labels.put(Labels.ZONE, offering.zone());
        labels.put(KarpenterLabels.CAPACITY_TYPE, offering.capacityType());
        return labels;
    }

    /** The values that a node of the type may have for a label, perhaps with repeats. */
    static List<String> valuesOf(InstanceType type, String key) {
        String own =
                key.equals(Labels.INSTANCE_TYPE) ? type.name() : type.labels().get(key);
        if (own != null) {
            return List.of(own);
        }
        List<String> values = new ArrayList<>();
        for (InstanceOffering offering : type.offerings()) {
            String value = switch (key) {
                case Labels.ZONE -> offering.zone();
                case KarpenterLabels.CAPACITY_TYPE -> offering.capacityType();
                default -> offering.labels().get(key);
            };
            if (value != null) {
                values.add(value);
            }
        }
        return values;
    }

    boolean isWellKnown(String key) {
        return wellKnown.contains(key);
    }

    /** Whether some type has the label. */
    boolean describes(String key) {
        return keys.contains(key);
    }

    InstanceType type(int position) {
        return types.get(position);
    }

    int positionOf(InstanceType type) {
        return Objects.requireNonNull(positions.get(type));
    }

    long[] none() {
        return TypeSets.none(types.size());
    }

    long[] all() {
        return allocatable(Resources.CPU).atLeast(0).clone();
    }

    /** The types of each value of a label. */
    Map<String, long[]> byValue(String key) {
        return byLabel.computeIfAbsent(key, unused -> {
            Map<String, long[]> sets = new LinkedHashMap<>();
            for (int type = 0; type < types.size(); type++) {
                for (String value : valuesOf(types.get(type), key)) {
                    TypeSets.add(sets.computeIfAbsent(value, absent -> none()), type);
                }
            }
            return sets;
        });
    }

    /** The types that overlap one requirement. */
    long[] overlapping(String key, ValueSet wanted) {
        long[] lacking = all();
        if (!describes(key)) {
            return lacking;
        }
        long[] found = none();
        byValue(key).forEach((value, having) -> {
            TypeSets.removeAll(lacking, having);
            if (wanted.has(value)) {
                TypeSets.addAll(found, having);
            }
        });
        if (wanted.isNegative()) {
            TypeSets.addAll(found, lacking);
        }
        return found;
    }

    /** The types that overlap the requirements and have an available offering within them. */
    long[] launchable(Requirements requirements) {
        long[] found = none();
        marketsWithin(requirements).stream().forEach(market -> TypeSets.addAll(found, availableByMarket.get(market)));
        requirements.asMap().forEach((key, wanted) -> TypeSets.intersect(found, overlapping(key, wanted), found));
        return found;
    }

    private BitSet marketsWithin(Requirements requirements) {
        return marketsWithin.computeIfAbsent(requirements, unused -> {
            BitSet within = new BitSet();
            for (int market = 0; market < markets.size(); market++) {
                within.set(market, requirements.overlaps(markets.get(market)));
            }
            return within;
        });
    }

    /** Those that are available and within the requirements. */
    List<InstanceOffering> offerings(InstanceType type, Requirements requirements) {
        BitSet within = marketsWithin(requirements);
        int[] own = marketOf[positionOf(type)];
        List<InstanceOffering> found = new ArrayList<>(own.length);
        for (int i = 0; i < own.length; i++) {
            if (own[i] >= 0 && within.get(own[i])) {
                found.add(type.offerings().get(i));
            }
        }
        return found;
    }

    /** For each type with an offering within the requirements, the dearest that a launch could get: of spot, if it has any. */
    Map<InstanceType, InstanceOffering> dearestOfferings(Requirements requirements) {
        return dearest.computeIfAbsent(marketsWithin(requirements), unused -> {
            IdentityHashMap<InstanceType, InstanceOffering> byType = new IdentityHashMap<>();
            for (InstanceType type : types) {
                offerings(type, requirements).stream()
                        .max(DEAREST_LAST)
                        .ifPresent(offering -> byType.put(type, offering));
            }
            return byType;
        });
    }

    /** The first so many of those types, by their cheapest available offering within the requirements. */
    List<InstanceType> cheapestFirst(long[] options, Requirements requirements, int limit) {
        List<InstanceType> sorted = new ArrayList<>();
        for (int type : priceOrders.computeIfAbsent(marketsWithin(requirements), this::priceOrder)) {
            if (sorted.size() == limit) {
                break;
            }
            if (TypeSets.has(options, type)) {
                sorted.add(types.get(type));
            }
        }
        return Collections.unmodifiableList(sorted);
    }

    private int[] priceOrder(BitSet within) {
        double[] prices = new double[types.size()];
        Arrays.fill(prices, Double.MAX_VALUE);
        for (int type = 0; type < prices.length; type++) {
            for (int i = 0; i < marketOf[type].length; i++) {
                if (marketOf[type][i] >= 0 && within.get(marketOf[type][i])) {
                    prices[type] = Math.min(
                            prices[type], types.get(type).offerings().get(i).hourlyPrice());
                }
            }
        }
        return IndirectSort.mergesort(0, prices.length, (one, other) -> Double.compare(prices[one], prices[other]));
    }

    /** How many distinct values of a label those types show, counting no further than is enough. */
    int distinctValues(long[] options, String key, int enough) {
        Set<String> seen = new HashSet<>();
        for (int at = TypeSets.next(options, 0); at >= 0 && seen.size() < enough; at = TypeSets.next(options, at + 1)) {
            seen.addAll(valuesOf(types.get(at), key));
        }
        return Math.min(seen.size(), enough);
    }

    /** The first {@code minValues} that those types fall short of. */
    Optional<Misfit.TooFewValues> unmetMinValues(long[] options, Map<String, Integer> minValues) {
        for (Map.Entry<String, Integer> wanted : minValues.entrySet()) {
            int found = distinctValues(options, wanted.getKey(), wanted.getValue());
            if (found < wanted.getValue()) {
                return Optional.of(new Misfit.TooFewValues(wanted.getKey(), wanted.getValue(), found));
            }
        }
        return Optional.empty();
    }

    AmountIndex allocatable(String resource) {
        return allocatable.computeIfAbsent(
                resource,
                unused -> new AmountIndex(types, type -> type.allocatable().get(resource)));
    }

    AmountIndex capacity(String resource) {
        return capacity.computeIfAbsent(
                resource,
                unused -> new AmountIndex(types, type -> type.capacity().get(resource)));
    }
}
