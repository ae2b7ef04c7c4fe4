package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.controllers.podautoscalers.vpa.VerticalRecommender;
import dev.bellows.simulator.controllers.podautoscalers.vpa.Vpa;
import dev.bellows.simulator.controllers.podautoscalers.vpa.VpaSettings;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.controlplane.PeriodicController;
import dev.bellows.simulator.podscaling.Observation;
import dev.bellows.simulator.podscaling.Recommendation;
import dev.bellows.simulator.podscaling.Sizing;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** Gives one VerticalPodAutoscaler's recommender and updater their turns. */
final class VerticalController {
    private final ObjectVersions<Vpa> versions;
    private final ScaleTarget target;
    private final Supplier<Observation> watch;
    private final VerticalRecommender recommender;
    private final PodResizer resizer;
    private final RecommendationLog advice;

    private VerticalController(ObjectVersions<Vpa> versions, ScaleTarget target, VpaSettings settings) {
        this.versions = versions;
        this.target = target;
        Vpa first = versions.first();
        watch = target.watch();
        recommender = new VerticalRecommender(first.policies(), settings);
        resizer = new PodResizer(target, settings, first.limitRange(), versions);
        resizer.follow(first.recorded(), first.policies(), first.update());
        advice = target.recommendationLog("vpa", first.update().mode().admits());
    }

    static void start(ObjectVersions<Vpa> versions, ScaleTarget target, VpaSettings settings) {
        target.attach(versions.first().ref());
        VerticalController controller = new VerticalController(versions, target, settings);
        PeriodicController.start(
                target.plane, versions.from(), settings.recommenderSeconds(), versions.until(), controller::recommend);
        PeriodicController.start(
                target.plane, versions.from(), settings.updaterSeconds(), versions.until(), controller.resizer::update);
    }

    private void recommend() {
        if (target.controller().isEmpty()) {
            return;
        }
        Vpa vpa = versions.at(target.plane.now());
        recommender.setPolicies(vpa.policies());
        recommender.observe(watch.get());
        List<Sizing> sizes = recommender.recommend();
        resizer.follow(sizes.isEmpty() ? resizer.sizes() : sizes, vpa.policies(), vpa.update());
        String reason =
                sizes.isEmpty() ? "it has no sample of its own" : "percentiles of past use, with a safety margin";
        advice.note(new Recommendation(OptionalInt.empty(), resizer.sizes(), reason), vpa.policies());
    }
}
