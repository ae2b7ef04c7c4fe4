package dev.bellows.scenarios.format;

import dev.bellows.pricing.PodRates;
import dev.bellows.pricing.PriceBasis;
import dev.bellows.pricing.PricingException;
import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModels;
import dev.bellows.pricing.PricingSettings;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.CatalogPricing;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.PodRateFit;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import java.util.List;
import java.util.Optional;

/** What {@code spec.pricing} comes to: a model, an account of where its prices are from, and machine shapes. */
public final class Prices {
    private final Catalogs catalogs;
    private final PricingModel model;
    private final PriceBasis basis;

    private Prices(Catalogs catalogs, PricingModel model, PriceBasis basis) {
        this.catalogs = catalogs;
        this.model = model;
        this.basis = basis;
    }

    static Prices read(Value pricing, List<GroupSpec> groups, ClassLoader plugins, Warnings warnings) {
        Catalogs catalogs = new Catalogs(pricing, groups);
        Optional<PodRates> stated = pricing.get("podRates")
                .optional(rates -> new PodRates(
                        rates.get("cpu").doubleValue(),
                        rates.get("memory").doubleValue(),
                        rates.get("gpu").optional(Value::doubleValue).orElse(0.0)));
        Value name = pricing.get("cloud");
        boolean otherModel = name.isPresent() && Cloud.named(name.text()).isEmpty();
        if (otherModel && pricing.get("catalog").isPresent()) {
            throw pricing.get("catalog")
                    .error("cannot be used with the pricing model " + name.text() + "; leave one of them out");
        }
        if (otherModel || catalogs.whole().isEmpty()) {
            String model = name.textOr(PricingModels.RATES);
            PriceBasis basis = PriceBasis.of(
                    model.equals(PricingModels.RATES) ? PriceBasis.STATED.source() : "the pricing model " + model,
                    stated);
            return new Prices(catalogs, named(pricing, stated, plugins), basis);
        }
        if (!pricing.get("options").entries().isEmpty()) {
            throw pricing.get("options").error("a catalogue takes no options");
        }
        Optional<Catalog> local = catalogs.local();
        if (local.isPresent()) {
            CatalogPricing model = CatalogPricing.of(local.get());
            Optional<PodRates> rates = stated.or(() -> model.fit().map(PodRateFit::rates));
            PriceBasis basis = new PriceBasis(
                    catalogs.title(),
                    local.get().regions().stream().findFirst(),
                    local.get().currency(),
                    local.get().asOf(),
                    rates,
                    stated.isEmpty() && rates.isPresent(),
                    Optional.empty());
            return new Prices(
                    catalogs,
                    stated.map(own -> PricingModels.withPodRates(model, own)).orElse(model),
                    basis);
        }
        return withoutCatalog(catalogs, stated, groups, warnings);
    }

    private static Prices withoutCatalog(
            Catalogs catalogs, Optional<PodRates> stated, List<GroupSpec> groups, Warnings warnings) {
        Catalog elsewhere = catalogs.whole().orElseThrow();
        String region = catalogs.region().orElseThrow();
        String advice = "there are no prices for " + region + ": " + catalogs.title()
                + elsewhere.asOf().map(date -> " of " + date).orElse("")
                + " covers " + String.join(", ", elsewhere.regions()) + ", so only its machine shapes are used. "
                + CatalogAdvice.of(catalogs.cloud(), region);
        if (groups.stream().anyMatch(group -> !group.field("hourlyPrice").isPresent())) {
            warnings.add(advice);
        }
        PriceBasis basis = new PriceBasis(
                PriceBasis.STATED.source(),
                Optional.of(region),
                Optional.empty(),
                Optional.empty(),
                stated,
                false,
                Optional.of(advice));
        return new Prices(catalogs, stated.map(PricingModels::rates).orElse(PricingModels.none()), basis);
    }

    private static PricingModel named(Value pricing, Optional<PodRates> stated, ClassLoader plugins) {
        PricingSettings settings =
                PricingSettings.defaults().withOptions(pricing.get("options").textMap());
        settings = pricing.get("region")
                .optional(Value::text)
                .map(settings::withRegion)
                .orElse(settings);
        settings = stated.map(settings::withPodRates).orElse(settings);
        Value name = pricing.get("cloud");
        try {
            return PricingModels.named(name.textOr(PricingModels.RATES), settings, plugins);
        } catch (PricingException e) {
            throw new InputException(name.location(), String.valueOf(e.getMessage()), e);
        }
    }

    public PricingModel model() {
        return model;
    }

    public PriceBasis basis() {
        return basis;
    }

    /** The cloud that is stated, or that the catalogue or the machine types show. */
    public Optional<Cloud> cloud() {
        return catalogs.cloud();
    }

    Catalogs catalogs() {
        return catalogs;
    }

    /** Why a catalogue that is in use has no price for a node, in a clause; absent where none is in use. */
    Optional<String> whyUnpriced(NodeSpec node) {
        String type = node.labels().get(Labels.INSTANCE_TYPE);
        if (type == null
                || !basis.source()
                        .equals(catalogs.whole().map(unused -> catalogs.title()).orElse(""))) {
            return Optional.empty();
        }
        String region = node.labels().get(Labels.REGION);
        if (region != null
                && basis.region().filter(own -> !own.equalsIgnoreCase(region)).isPresent()) {
            return Optional.of("it is in " + region + ", and the prices are those of "
                    + basis.region().orElseThrow());
        }
        if (catalogs.shape(type).isEmpty()) {
            return Optional.of(catalogs.unknown(type));
        }
        boolean byParts = catalogs.cloud().equals(Optional.of(Cloud.GCP))
                && (type.contains("custom-") || node.gpuType().isPresent());
        return Optional.of(catalogs.title() + " has no " + (node.spot() ? "spot" : "on-demand") + " price for " + type
                + node.gpuType().map(gpu -> " with " + gpu).orElse("")
                + (byParts ? " (pricing.cloud: gce, or a catalogue with unit rates, prices it by its parts)" : ""));
    }

    /** What a stated type may be a slip for. A slip can hide which cloud a name is of, and with that its catalogue. */
    Optional<String> misspelling(String type) {
        if (catalogs.whole().isPresent() || !basis.source().equals(PriceBasis.STATED.source())) {
            return Optional.empty();
        }
        List<String> near = catalogs.near(type);
        return near.isEmpty() || near.stream().anyMatch(type::equalsIgnoreCase)
                ? Optional.empty()
                : Optional.of(catalogs.unknown(type));
    }
}
