package dev.bellows.simulator.podautoscaler;

import dev.bellows.simulator.clock.Periodic;
import dev.bellows.simulator.drivers.Versions;
import dev.bellows.simulator.podscaling.Observation;
import dev.bellows.simulator.podscaling.Recommendation;
import dev.bellows.simulator.podscaling.Sizing;
import dev.bellows.simulator.vpa.VerticalRecommender;
import dev.bellows.simulator.vpa.Vpa;
import dev.bellows.simulator.vpa.VpaSettings;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** Gives one VerticalPodAutoscaler's recommender and updater their turns. */
final class VerticalController {
    private final Versions<Vpa> versions;
    private final Target target;
    private final Supplier<Observation> watch;
    private final VerticalRecommender recommender;
    private final Resizer resizer;
    private final AdviceLog advice;

    private VerticalController(Versions<Vpa> versions, Target target, VpaSettings settings) {
        this.versions = versions;
        this.target = target;
        Vpa first = versions.first();
        watch = target.watch();
        recommender = new VerticalRecommender(first.policies(), settings);
        resizer = new Resizer(target, settings, versions);
        resizer.follow(first.recorded(), first.policies(), first.update());
        advice = target.adviser("vpa", first.update().mode().admits());
    }

    static void start(Versions<Vpa> versions, Target target, VpaSettings settings) {
        target.attach(versions.first().ref());
        VerticalController controller = new VerticalController(versions, target, settings);
        Periodic.start(
                target.plane, versions.from(), settings.recommenderSeconds(), versions.until(), controller::recommend);
        Periodic.start(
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
