package dev.bellows.scenarios.optimize;

import dev.bellows.scenarios.format.CandidateMachineTypes;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.optimum.Packing;
import dev.bellows.simulator.optimum.Recommendation;
import dev.bellows.simulator.optimum.optimizer.OptimizationProblem;
import dev.bellows.simulator.optimum.optimizer.Optimizer;
import dev.bellows.simulator.optimum.optimizer.PodNeeds;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;

/** A problem, and what the optimiser made of it. */
public record OptimizationResults(
        OptimizationProblem problem,
        Packing packing,
        Recommendation recommended,
        AutoscalerHost host,
        List<Diagnostic> warnings) {
    private static final double SHARE_OF_PACKING = 0.4;
    private static final String NO_PRICES =
            "no node group has a price, so there is nothing to make cheaper. Give each an"
                    + " hourlyPrice or an instanceType, or add --catalog to choose among a cloud's machine types";

    /**
     * Optimises.
     *
     * @param today the scenario as a problem without candidates
     * @param catalog present for a search of the catalogue
     */
    public static OptimizationResults of(
            OptimizationProblem today,
            CandidateFilter filter,
            Optional<CandidateMachineTypes> catalog,
            AutoscalerHost host,
            OptionalInt maxGroups,
            int effort,
            DoubleConsumer progress) {
        PodNeeds needs = PodNeeds.of(today.admitted(), today.timeline());
        CandidateNodeGroups groups = new CandidateNodeGroups(today.cluster(), filter);
        List<NodeGroup> candidates = new ArrayList<>(groups.existingGroups(catalog));
        catalog.ifPresent(known -> candidates.addAll(groups.catalogGroups(known, needs)));
        List<String> unpriced = today.cluster().nodeGroups().stream()
                .filter(group -> group.hourlyPrice().isEmpty())
                .map(NodeGroup::name)
                .toList();
        if (candidates.isEmpty()) {
            throw new InputException(
                    Location.NOWHERE,
                    noCandidatesMessage(
                            filter,
                            unpriced.size() == today.cluster().nodeGroups().size()));
        }
        OptimizationProblem problem = new OptimizationProblem(
                today.cluster(),
                today.standing(),
                today.admitted(),
                List.copyOf(candidates),
                today.settings(),
                today.chains(),
                today.timeline(),
                today.timing(),
                today.seed());
        Optimizer optimizer = new Optimizer(problem, needs, effort);
        Object progressLock = new Object();
        Packing packing = optimizer.pack(share -> {
            synchronized (progressLock) {
                progress.accept(share * SHARE_OF_PACKING);
            }
        });
        Recommendation recommended = optimizer.recommend(
                packing,
                maxGroups,
                groups.rulesOutToday(catalog),
                host.choices(),
                share -> progress.accept(SHARE_OF_PACKING + share * (1 - SHARE_OF_PACKING)));

        List<Diagnostic> warnings = new ArrayList<>();
        catalog.filter(CandidateMachineTypes::assumed)
                .ifPresent(known -> warnings.add(CandidateWarning.OPTIMIZE_CLOUD_ASSUMED.of(
                        "nothing in the input shows a cloud, so the candidates are those of "
                                + known.basis().source() + "; --set pricing.cloud=NAME takes aws, azure or gcp")));
        if (recommended.today().hourlyCost().isEmpty()
                && !today.cluster().nodeGroups().isEmpty()) {
            warnings.add(CandidateWarning.OPTIMIZE_SAVING_UNKNOWN.of(
                    "today's cost is not known, and so neither is the saving; give each group an hourlyPrice"));
        }
        if (host == AutoscalerHost.GKE) {
            warnings.add(
                    CandidateWarning.OPTIMIZE_AUTOSCALER_MANAGED.of(
                            "GKE's autoscaler takes no flags, so only node groups were searched; bellows compare can try its other"
                                    + " autoscalingProfile, and --set autoscalerVersion=1.36 searches for an autoscaler of your own"));
        } else if (host != AutoscalerHost.SELF) {
            warnings.add(CandidateWarning.OPTIMIZE_AUTOSCALER_MANAGED.of(
                    (host == AutoscalerHost.AKS ? "AKS" : "DigitalOcean")
                            + "'s autoscaler cannot call bellows serve, so only its own expanders were tried;"
                            + " --set autoscalerVersion=1.36 searches for an autoscaler of your own"));
        }
        warnings.addAll(packing.diagnostics());
        warnings.addAll(recommended.diagnostics());
        return new OptimizationResults(
                problem,
                recommended.duration().isPresent() ? packing : packing.withBoundAtMost(recommended.lowerBound()),
                recommended,
                host,
                warnings);
    }

    private static String noCandidatesMessage(CandidateFilter filter, boolean unpriced) {
        if (filter.catalog()) {
            return "no machine type with a price passes the filters. Burstable types need --burstable, and those of an"
                    + " architecture that is not in use need --arch or --any-arch; bellows pricing list shows what there is";
        }
        return unpriced
                ? NO_PRICES
                : "none of the scenario's node groups passes the filters; add --catalog to choose among all machine types";
    }
}
