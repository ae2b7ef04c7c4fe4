package dev.bellows.scenarios.serve;

import dev.bellows.pricing.catalog.CatalogPricing;
import dev.bellows.scenarios.format.GroupSpec;
import dev.bellows.scenarios.format.ServeWarning;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.expander.BuiltInExpander;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Selection;
import dev.bellows.simulator.model.NodeSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a decision does about prices that are missing or may be wrong. */
final class PriceDoubts {
    /** GKE's templates have the labels that their nodes will start with. */
    private static final String GKE_POOL = "cloud.google.com/gke-nodepool";

    private PriceDoubts() {}

    /**
     * What the chain left, and the options without a price that came as far as a link that goes by prices: they may be
     * the cheapest. One that an earlier link dropped lost for another reason, and stays out.
     */
    static List<String> keepingUnpriced(List<ScaleUpOption> options, Selection selection) {
        List<String> offered = options.stream().map(ScaleUpOption::name).toList();
        Set<String> judgedByPrice = new HashSet<>();
        List<String> left = offered;
        for (Selection.Step step : selection.steps()) {
            if (BuiltInExpander.anyUsesPrices(List.of(step.expander()))) {
                judgedByPrice.addAll(left);
            }
            left = step.kept();
        }
        Set<String> tied = Set.copyOf(selection.tied());
        return options.stream()
                .filter(option -> tied.contains(option.name())
                        || (option.group().hourlyPrice().isEmpty() && judgedByPrice.contains(option.name())))
                .map(ScaleUpOption::name)
                .toList();
    }

    /** Says what an empty group's price rests on, unless its template or the scenario settles it. */
    static Optional<Diagnostic> ofEmptyGroup(OfferedOption offer, @Nullable GroupSpec spec) {
        if (spec != null
                && (spec.hourlyPrice().isPresent() || spec.field("spot").isPresent())) {
            return Optional.empty();
        }
        NodeSpec node = offer.template();
        if (offer.origin() == GroupTemplate.Origin.REMEMBERED) {
            return Optional.of(ServeWarning.SERVED_NODE_REMEMBERED.of(offer.id()
                    + " has no node to go by, so it is priced as its last one was: "
                    + (node.spot() ? "spot" : "on demand") + (CatalogPricing.isWindows(node) ? ", Windows" : "")));
        }
        if (offer.origin() == GroupTemplate.Origin.PROVIDER
                && NodeLabels.purchase(node.labels()).isEmpty()
                && !node.labels().containsKey(GKE_POOL)) {
            return Optional.of(ServeWarning.SERVED_NODE_UNSEEN.of("no real node of " + offer.id()
                    + " has been seen, and its template does not say whether it is spot, so it is priced on demand;"
                    + " state spot: true or false for it in the scenario"));
        }
        return Optional.empty();
    }
}
