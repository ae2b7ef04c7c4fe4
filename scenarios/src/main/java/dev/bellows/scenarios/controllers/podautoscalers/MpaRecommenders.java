package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.pricing.Providers;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.mpa.AlternatingRecommenderProvider;
import dev.bellows.simulator.controllers.podautoscalers.mpa.GuardedRecommender;
import dev.bellows.simulator.controllers.podautoscalers.mpa.Mpa;
import dev.bellows.simulator.controllers.podautoscalers.vpa.Vpa;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.podscaling.RecommenderException;
import dev.bellows.simulator.podscaling.RecommenderProvider;
import dev.bellows.simulator.podscaling.RecommenderSettings;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives MultidimPodAutoscalers their recommenders, and checks that each has its workload to itself. */
final class MpaRecommenders {
    private static final RecommenderSettings.Rates USUAL_RATES =
            new RecommenderSettings.Rates(Timeline.Weights.DEFAULT.cpu(), Timeline.Weights.DEFAULT.memory());

    /** An autoscaler of any kind. */
    private record Autoscaler(ObjectStore.Entry<?> entry, Ref target) {}

    private final Providers<RecommenderProvider> providers;
    private final TargetChecks targets;
    private final Warnings warnings;

    private MpaRecommenders(Providers<RecommenderProvider> providers, TargetChecks targets, Warnings warnings) {
        this.providers = providers;
        this.targets = targets;
        this.warnings = warnings;
    }

    /** Those whose target is there. One that shares its target, or whose recommender cannot be made, is refused. */
    static List<ObjectVersions<Mpa>> read(
            PodAutoscalerObjects.Entries objects,
            ClassLoader plugins,
            TargetChecks targets,
            Warnings warnings,
            Consumer<InputException> refusals) {
        List<ObjectStore.Entry<MpaManifest>> entries = withoutConflicts(objects, refusals);
        if (entries.isEmpty()) {
            return List.of();
        }
        MpaRecommenders reader;
        try {
            reader = new MpaRecommenders(providers(plugins, entries.get(0).location()), targets, warnings);
        } catch (InputException fault) {
            refusals.accept(fault);
            return List.of();
        }
        List<ObjectVersions<Mpa>> runnable = new ArrayList<>();
        for (ObjectStore.Entry<MpaManifest> entry : entries) {
            try {
                ObjectVersions<Mpa> versions = entry.versions().map(reader::resolve);
                if (targets.check(entry.location(), versions.first().target(), true)) {
                    versions.bySecond().values().forEach(mpa -> reader.check(mpa, entry.location()));
                    runnable.add(versions);
                }
            } catch (InputException fault) {
                refusals.accept(fault);
            }
        }
        return runnable;
    }

    private static Providers<RecommenderProvider> providers(ClassLoader plugins, Location location) {
        return new Providers<>(
                "recommender",
                RecommenderProvider.class,
                RecommenderProvider::name,
                plugins,
                (message, cause) -> new InputException(location, message));
    }

    private static List<ObjectStore.Entry<MpaManifest>> withoutConflicts(
            PodAutoscalerObjects.Entries objects, Consumer<InputException> refusals) {
        Map<Ref, List<Autoscaler>> byTarget = Stream.of(
                        withTargets(objects.horizontal(), Hpa::target),
                        withTargets(objects.scaledObjects(), ScaledObjectManifest::target),
                        withTargets(objects.vertical(), Vpa::target),
                        withTargets(objects.multidim(), MpaManifest::target))
                .flatMap(Function.identity())
                .collect(Collectors.groupingBy(Autoscaler::target));
        List<ObjectStore.Entry<MpaManifest>> alone = new ArrayList<>();
        for (ObjectStore.Entry<MpaManifest> mpa : objects.multidim()) {
            Ref target = mpa.versions().first().target();
            byTarget.getOrDefault(target, List.of()).stream()
                    .filter(other -> !other.entry().ref().equals(mpa.ref())
                            && other.entry().versions().overlaps(mpa.versions()))
                    .findFirst()
                    .ifPresentOrElse(
                            other -> refusals.accept(new InputException(
                                    mpa.location(),
                                    "must be the only autoscaler of " + target + ", but "
                                            + other.entry().ref() + " has the same target; remove one of the two")),
                            () -> alone.add(mpa));
        }
        return alone;
    }

    private static <T> Stream<Autoscaler> withTargets(List<ObjectStore.Entry<T>> entries, Function<T, Ref> targetOf) {
        return entries.stream()
                .map(entry ->
                        new Autoscaler(entry, targetOf.apply(entry.versions().first())));
    }

    private Mpa resolve(MpaManifest manifest) {
        List<Mpa.Choice> choices = new ArrayList<>();
        List<Location> places = new ArrayList<>();
        for (MpaManifest.Named named : manifest.recommenders()) {
            if (providers.names().contains(named.name())) {
                choices.add(new Mpa.Choice(named.name(), providers.named(named.name()), named.options()));
                places.add(named.optionsAt());
                continue;
            }
            String problem = "unknown recommender \"" + named.name() + "\"; the known ones are "
                    + String.join(", ", providers.names()) + ", and a plug-in can add more";
            if (choices.isEmpty()) {
                throw new InputException(named.nameAt(), problem);
            }
            warnings.add(
                    ScalerWarning.RECOMMENDER_SKIPPED,
                    named.nameAt(),
                    problem + ". It would only recommend, and is skipped");
        }
        Mpa mpa = new Mpa(
                manifest.ref(), manifest.target(), manifest.mode(), manifest.goals(), manifest.policies(), choices);
        for (int i = 0; i < choices.size(); i++) {
            Mpa.Choice choice = choices.get(i);
            try {
                GuardedRecommender.check(choice, mpa.settings(choice, USUAL_RATES, Optional.empty()));
            } catch (RecommenderException e) {
                throw new InputException(places.get(i), String.valueOf(e.getMessage()), e);
            }
        }
        return mpa;
    }

    private void check(Mpa mpa, Location location) {
        targets.checkGoals(location, mpa.target(), mpa.goals());
        if (!mpa.isLedBy(AlternatingRecommenderProvider.NAME)) {
            targets.checkContainers(location, mpa.target(), mpa.policies());
            return;
        }
        targets.checkSizing(location, mpa.target(), mpa.policies());
        targets.sharedResource(mpa.target(), mpa.goals(), mpa.policies())
                .filter(resource -> mpa.mode().updates())
                .ifPresent(resource -> warnings.add(
                        ScalerWarning.SCALERS_SHARE_RESOURCE,
                        "one resource in both dimensions",
                        location,
                        "the recommender default both sizes " + resource + " and scales on its utilisation. Taking"
                                + " turns does not stop each from undoing the other's work: sizing aims near 87%, so a"
                                + " lower goal keeps adding ever smaller pods. Take " + resource
                                + " out of containerControlledResources, or list the recommender joint first"));
    }
}
