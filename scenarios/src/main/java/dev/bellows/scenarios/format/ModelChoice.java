package dev.bellows.scenarios.format;

import dev.bellows.pricing.PodRates;
import dev.bellows.pricing.PricingException;
import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModels;
import dev.bellows.pricing.PricingSettings;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.gce.GceProvider;
import dev.bellows.scenarios.document.Folders;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.model.CappedHours;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** What {@code spec.pricing} says beside its catalogues: the model that it names, its discount and its pod rates. */
record ModelChoice(Value pricing) {
    String name() {
        return pricing.get("cloud").textOr(PricingModels.RATES);
    }

    String title() {
        return "the pricing model " + name();
    }

    /** Whether it names a model that is no built-in catalogue. */
    boolean isOtherModel() {
        return pricing.get("cloud").isPresent() && Cloud.named(name()).isEmpty();
    }

    boolean isPlugin() {
        return isOtherModel() && !name().equals(PricingModels.RATES) && !name().equals(GceProvider.NAME);
    }

    double discount() {
        return pricing.get("discount").optional(Value::doubleValue).orElse(0.0);
    }

    /** Without commitments, nothing needs to know the list prices. */
    BillingTerms billing(List<GroupSpec> groups) {
        List<BillingTerms.Commitment> commitments = pricing.get("commitments").items().stream()
                .map(one -> new BillingTerms.Commitment(
                        one.get("hourly").doubleValue(), one.get("discount").doubleValue()))
                .toList();
        if (commitments.isEmpty()) {
            return BillingTerms.NONE;
        }
        Map<String, Double> groupDiscounts = new HashMap<>();
        for (GroupSpec group : groups) {
            double listed = group.hourlyPrice().isPresent() ? 1 : 1 - discount();
            groupDiscounts.put(
                    group.name(),
                    1 - group.discounted(OptionalDouble.of(listed)).orElseThrow());
        }
        return new BillingTerms(commitments, discount(), groupDiscounts, CappedHours.NONE);
    }

    Optional<PodRates> statedRates() {
        return pricing.get("podRates")
                .optional(rates -> new PodRates(
                        rates.get("cpu").doubleValue(),
                        rates.get("memory").doubleValue(),
                        rates.get("gpu").optional(Value::doubleValue).orElse(0.0)));
    }

    /** The prices that are paid: the model's less the discount, and stated pod rates as they are. */
    PricingModel paid(PricingModel listed) {
        PricingModel discounted = PricingModels.discounted(listed, discount());
        return statedRates()
                .map(rates -> PricingModels.withPodRates(discounted, rates))
                .orElse(discounted);
    }

    /** The named model by itself, told of the catalogue that it lies over. */
    PricingModel create(Optional<PricingModel> catalog, ClassLoader plugins) {
        PricingSettings settings = PricingSettings.defaults()
                .withOptions(pricing.get("options").textMap())
                .withFolder(Folders.of(pricing));
        settings = pricing.get("region")
                .optional(Value::text)
                .map(settings::withRegion)
                .orElse(settings);
        settings = statedRates().map(settings::withPodRates).orElse(settings);
        settings = catalog.map(settings::withCatalog).orElse(settings);
        boolean known = true;
        try {
            known = PricingModels.available(plugins).contains(name());
            return PricingModels.named(name(), settings, plugins);
        } catch (PricingException e) {
            String advice = known
                    ? ""
                    : ". For another cloud, leave this out and name a CSV file of its prices as pricing.catalog; bellows pricing import writes one for some";
            throw new InputException(pricing.get("cloud").location(), e.getMessage() + advice, e);
        }
    }
}
