package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.controllers.RunContext;
import dev.bellows.simulator.controllers.podautoscalers.mpa.GuardedRecommender;
import dev.bellows.simulator.controllers.podautoscalers.mpa.Mpa;
import dev.bellows.simulator.controllers.podautoscalers.vpa.LimitRangeBounds;
import dev.bellows.simulator.controllers.podautoscalers.vpa.UpdatePolicy;
import dev.bellows.simulator.controllers.podautoscalers.vpa.VpaSettings;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.controlplane.Reconciler;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.Observation;
import dev.bellows.simulator.podscaling.Recommendation;
import dev.bellows.simulator.podscaling.RecommenderSettings;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;

/**
 * Runs one MultidimPodAutoscaler. Its recommenders take their turns, and the first one's advice becomes the status. The
 * updater, in turns of its own, applies the status: replicas first, then evictions.
 */
final class MultidimController implements Reconciler {
    private static final long UPDATER_SECONDS = 10;

    /** One recommender with its own view of the workload, and when its next turn is due. */
    private static final class ActiveRecommender {
        final Mpa.Choice choice;
        final GuardedRecommender recommender;
        final Supplier<Observation> watch;
        long due;

        ActiveRecommender(Mpa.Choice choice, GuardedRecommender recommender, Supplier<Observation> watch, long due) {
            this.choice = choice;
            this.recommender = recommender;
            this.watch = watch;
            this.due = due;
        }
    }

    private final ObjectVersions<Mpa> versions;
    private final ScaleTarget target;
    private final RunContext run;
    private final PodResizer resizer;
    private final Map<String, RecommendationLog> logs = new HashMap<>();
    private List<ActiveRecommender> recommenders = List.of();
    private Mpa mpa;
    private OptionalInt desired = OptionalInt.empty();
    private String reason = "";
    private long updaterDue;
    private long due;

    private MultidimController(ObjectVersions<Mpa> versions, ScaleTarget target, RunContext run) {
        this.versions = versions;
        this.target = target;
        this.run = run;
        mpa = versions.first();
        resizer = new PodResizer(target, VpaSettings.DEFAULT, LimitRangeBounds.NONE, versions);
        updaterDue = versions.from();
        due = updaterDue;
    }

    static void start(ObjectVersions<Mpa> versions, ScaleTarget target, RunContext run) {
        target.attach(versions.first().ref());
        new MultidimController(versions, target, run).scheduleNext(target.plane);
    }

    @Override
    public void reconcile(ControlPlane plane) {
        long now = plane.now();
        if (now < due || now >= versions.until()) {
            return;
        }
        boolean updating = now >= updaterDue;
        updaterDue += updating ? UPDATER_SECONDS : 0;
        due = updaterDue;
        if (target.controller().isPresent()) {
            if (recommenders.isEmpty() || !versions.at(now).equals(mpa)) {
                applyVersion(versions.at(now), now);
            }
            for (ActiveRecommender active : recommenders) {
                if (now >= active.due) {
                    recommend(active);
                    active.due = now + active.recommender.intervalSeconds();
                }
                due = Math.min(due, active.due);
            }
            if (updating && mpa.mode().updates()) {
                update(now);
            }
        }
        scheduleNext(plane);
    }

    private void scheduleNext(ControlPlane plane) {
        if (due < versions.until()) {
            plane.clock().after(due - plane.now(), () -> plane.wake(this));
        }
    }

    /** Takes up a version of the object. A recommender that can follow the edit keeps what it has learnt. */
    private void applyVersion(Mpa version, long now) {
        PodShape template = target.controller().orElseThrow().workload().shape();
        Optional<Resources> largest = LargestPod.of(template, run);
        Timeline.Weights weights = run.timeline().weights();
        RecommenderSettings.Rates rates = new RecommenderSettings.Rates(weights.cpu(), weights.memory());
        List<ActiveRecommender> next = new ArrayList<>();
        for (Mpa.Choice choice : version.recommenders()) {
            RecommenderSettings settings = version.settings(choice, rates, largest);
            next.add(recommenders.stream()
                    .filter(active -> active.choice.name().equals(choice.name()) && active.recommender.adopt(settings))
                    .findFirst()
                    .orElseGet(() -> new ActiveRecommender(
                            choice, new GuardedRecommender(version.ref(), choice, settings), target.watch(), now)));
            logs.computeIfAbsent(choice.name(), name -> target.recommendationLog(name, everActs(name)));
        }
        recommenders = next;
        mpa = version;
        desired = OptionalInt.empty();
        resizer.follow(resizer.sizes(), mpa.policies(), UpdatePolicy.of(mpa.mode()));
    }

    private boolean everActs(String name) {
        return versions.bySecond().values().stream()
                .anyMatch(version -> version.isLedBy(name) && version.mode().admits());
    }

    private void recommend(ActiveRecommender active) {
        Recommendation advice = active.recommender.recommend(active.watch.get());
        Objects.requireNonNull(logs.get(active.choice.name())).note(advice, mpa.policies());
        if (!mpa.isLedBy(active.choice.name())) {
            return;
        }
        if (advice.replicas().isPresent()) {
            desired = advice.replicas();
            reason = advice.reason();
        }
        if (!advice.containers().isEmpty() && !advice.containers().equals(resizer.sizes())) {
            resizer.follow(advice.containers(), mpa.policies(), UpdatePolicy.of(mpa.mode()));
        }
    }

    /** As under an HPA, a workload that has been scaled to 0 stays there. */
    private void update(long now) {
        int current = target.replicas();
        if (current == 0) {
            desired = OptionalInt.empty();
        } else if (desired.isPresent() && desired.getAsInt() != current) {
            target.scale(desired.getAsInt(), reason);
            recommenders.get(0).recommender.scaled(now, current, desired.getAsInt());
        }
        resizer.update();
    }
}
