package dev.bellows.expanders.builtin;

import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModels;
import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.expander.ExpanderException;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Shortlist;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.StringJoiner;

/** What {@code price} and {@code cheapest} share: pricing the options, and dropping those that cannot be priced. */
final class ByPrice implements Expander {
    /** Turns an option's prices into its score. */
    @FunctionalInterface
    interface Scorer {
        Score score(ScaleUpOption option, Quote quote, ExpansionContext context);
    }

    /**
     * An option's prices for one hour.
     *
     * @param ratio what its nodes cost for each unit that its pods are worth
     */
    record Quote(double nodesPrice, double podsPrice, double ratio) {
        /** A fresh map, to which a scorer may add. */
        Map<String, Double> parts() {
            Map<String, Double> parts = new LinkedHashMap<>();
            parts.put("nodesPrice", nodesPrice);
            parts.put("podsPrice", podsPrice);
            parts.put("ratio", ratio);
            return parts;
        }
    }

    /** Its price is added to both sides of the ratio, so that pods that request little or nothing do not skew it. */
    private static final Resources STABILIZATION_POD = Resources.of(500, 500L << 20);

    private static final int GROUPS_NAMED = 5;

    private final String name;
    private final PricingModel pricing;
    private final Scorer scorer;

    ByPrice(String name, PricingModel pricing, Scorer scorer) {
        this.name = name;
        this.pricing = pricing;
        this.scorer = scorer;
    }

    @Override
    public Shortlist narrow(List<ScaleUpOption> options, ExpansionContext context) {
        double stabilizer = pricing.podPrice(STABILIZATION_POD).orElse(0);
        List<ScaleUpOption> priced = new ArrayList<>();
        Map<String, Score> scores = new HashMap<>();
        List<String> warnings = new ArrayList<>();
        List<String> withoutNodePrice = new ArrayList<>();
        boolean lacksPodPrices = false;
        for (ScaleUpOption option : options) {
            OptionalDouble node = PricingModels.nodePrice(option.group(), pricing);
            OptionalDouble pods = podsPrice(option);
            if (node.isEmpty()) {
                withoutNodePrice.add(option.name());
                warnings.add(dropped(option, "it has no price; give it an hourlyPrice"));
            }
            if (pods.isEmpty()) {
                lacksPodPrices = true;
                warnings.add(dropped(option, "its pods have no price; add pricing.podRates"));
            }
            if (node.isPresent() && pods.isPresent()) {
                double nodesPrice = node.getAsDouble() * option.nodeCount();
                double ratio = (nodesPrice + stabilizer) / (pods.getAsDouble() + stabilizer);
                Quote quote = new Quote(nodesPrice, pods.getAsDouble(), ratio);
                priced.add(option);
                scores.put(option.name(), scorer.score(option, quote, context));
            }
        }
        if (priced.isEmpty()) {
            throw new ExpanderException(nothingPriced(withoutNodePrice, lacksPodPrices));
        }
        return Shortlist.lowest(priced, option -> Objects.requireNonNull(scores.get(option.name())))
                .withWarnings(warnings);
    }

    private OptionalDouble podsPrice(ScaleUpOption option) {
        double total = 0;
        for (ScaleUpOption.Pods pods : option.pods()) {
            OptionalDouble price = pricing.podPrice(pods.requests());
            if (price.isEmpty()) {
                return price;
            }
            // The autoscaler adds pod by pod. A product would round differently, and so make or break exact ties.
            double each = price.getAsDouble();
            for (int left = pods.count(); left > 0; left--) {
                total += each;
            }
        }
        return OptionalDouble.of(total);
    }

    private String dropped(ScaleUpOption option, String why) {
        return "the " + name + " expander drops node group " + option.name() + ": " + why;
    }

    private String nothingPriced(List<String> groups, boolean lacksPodPrices) {
        StringJoiner needs = new StringJoiner(", and ", "the " + name + " expander cannot price any option: add ", "");
        if (!groups.isEmpty()) {
            int shown = Math.min(groups.size(), GROUPS_NAMED);
            needs.add("hourlyPrice to node group" + (groups.size() == 1 ? " " : "s ")
                    + String.join(", ", groups.subList(0, shown))
                    + (groups.size() > shown ? " and " + (groups.size() - shown) + " more" : ""));
        }
        if (lacksPodPrices) {
            needs.add("pricing.podRates (cpu per core-hour, memory per GiB-hour) to the Scenario");
        }
        return needs.toString();
    }
}
