package dev.bellows.simulator.mpa.joint;

import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.mpa.Options;
import dev.bellows.simulator.podscaling.Observation;
import dev.bellows.simulator.podscaling.PodReading;
import dev.bellows.simulator.podscaling.Recommendation;
import dev.bellows.simulator.podscaling.Recommender;
import dev.bellows.simulator.podscaling.RecommenderSettings;
import dev.bellows.simulator.podscaling.Sizing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the load with replicas in every turn, and changes the pods' size when the {@link Sizer} finds it worth it. */
final class JointRecommender implements Recommender {
    /** That of the updater, so that it has a say between any two rounds of evictions. */
    private static final long INTERVAL_SECONDS = 10;

    private static final List<String> OPTIONS =
            List.of(Options.INTERVAL, Sizer.HISTORY, Sizer.MIN_SAVING, Sizer.RESIZE_COOLDOWN);

    /** By this part the replicas rise once, if nothing else has shown the fixed parts. */
    private static final double PROBE = 0.2;

    private final long interval;
    private final Sizer.Tuning tuning;
    private final Pace pace;
    private RecommenderSettings settings;
    private List<String> names = List.of();
    private Sizer sizer;
    private @Nullable Size advised;
    private @Nullable Rollout rollout;
    private @Nullable Reading lastSettled;
    private @Nullable Size told;
    private boolean toldEvicting;
    private String sizeReason = "";
    private int ready = -1;
    private long unchangedSince = Long.MIN_VALUE;
    private boolean probed;

    JointRecommender(RecommenderSettings settings) {
        settings.allowOnly(OPTIONS);
        this.settings = settings;
        interval = Options.seconds(settings, Options.INTERVAL, INTERVAL_SECONDS);
        tuning = Sizer.Tuning.of(settings);
        pace = new Pace(settings.goals());
        sizer = new Sizer(0, tuning);
    }

    @Override
    public long intervalSeconds() {
        return interval;
    }

    @Override
    public void scaled(long atSeconds, int from, int to) {
        pace.scaled(atSeconds, from, to);
    }

    @Override
    public boolean adopt(RecommenderSettings changed) {
        if (!changed.containers().equals(settings.containers())) {
            advised = null;
            rollout = null;
        }
        settings = changed;
        told = null;
        pace.setGoals(changed.goals());
        return true;
    }

    @Override
    public Recommendation recommend(Observation seen) {
        List<PodReading> pods = comparable(seen);
        if (seen.replicas() == 0 || pods.isEmpty()) {
            return new Recommendation(OptionalInt.empty(), List.of(), "the workload has no pods");
        }
        long now = seen.atSeconds();
        int readyNow = (int) pods.stream().filter(PodReading::ready).count();
        unchangedSince = ready >= 0 && ready != readyNow ? now : unchangedSince;
        ready = readyNow;
        Size newest = new Size(pods.get(pods.size() - 1).containers());
        Optional<Reading> reading = Reading.of(pods, newest.lines(), unchangedSince);
        Need floor = pace.floor(seen).max(Need.ofFailed(newest, settings.goals().metrics(), seen.replicas()));
        if (reading.isPresent() && reading.get().settled()) {
            lastSettled = reading.get();
            sizer.history().add(lastSettled, floor.replicas());
        }
        resize(newest, pods, seen);
        List<Sizing> sizes = news(rollout == null || !rollout.waits(pods, now));
        Need need = floor.max(forLoad(pods, reading, seen)).max(forOwnEnds(seen));
        Need paced = pace.limit(need, seen);
        return new Recommendation(
                OptionalInt.of(paced.replicas()),
                sizes,
                paced.reason() + (sizeReason.isEmpty() || rollout != null ? "" : "; sized when " + sizeReason));
    }

    /** The sizes, unless they are those that it last gave. */
    private List<Sizing> news(boolean evicting) {
        if (advised == null || (advised.equals(told) && evicting == toldEvicting)) {
            return List.of();
        }
        told = advised;
        toldEvicting = evicting;
        return advised.advice(evicting);
    }

    /** The pods that have the newest one's containers. What was learnt of other containers is forgotten. */
    private List<PodReading> comparable(Observation seen) {
        List<PodReading> pods = seen.pods().stream()
                .filter(pod -> !pod.deleting() && pod.phase() != PodReading.Phase.FAILED)
                .toList();
        if (pods.isEmpty()) {
            return pods;
        }
        List<Container> newest = pods.get(pods.size() - 1).containers();
        List<String> newNames = new Size(newest).names();
        if (!newNames.equals(names)) {
            names = newNames;
            sizer = new Sizer(2 * names.size(), tuning);
            advised = null;
            rollout = null;
            lastSettled = null;
            sizeReason = "";
            probed = false;
        }
        return pods.stream()
                .filter(pod -> pod.containers().equals(newest)
                        || new Size(pod.containers()).names().equals(names))
                .toList();
    }

    private void resize(Size newest, List<PodReading> pods, Observation seen) {
        long now = seen.atSeconds();
        if (rollout != null && rollout.isOver(pods, now)) {
            rollout = null;
        }
        if (!seen.oomKills().isEmpty() || (rollout == null && sizer.isDue(now))) {
            plan(advised == null ? newest : newest.with(advised.requests(), settings.containers()), seen);
        }
        if (rollout != null && rollout.isPublished(ready, now)) {
            advised = rollout.change.size();
            sizeReason = rollout.change.reason();
            rollout = settings.followed() ? rollout : null;
        }
    }

    private void plan(Size size, Observation seen) {
        long now = seen.atSeconds();
        Optional<Sizer.Change> rescue = sizer.afterKills(size, seen, settings.containers());
        if (rescue.isPresent()) {
            rollout = new Rollout(rescue.get(), now, 0);
        } else if (rollout == null) {
            rollout = sizer.review(size, now, settings)
                    .map(change -> new Rollout(change, now, surge(size, change.size())))
                    .orElse(null);
            boolean keeps = rollout == null && sizer.history().slots() > Sizer.WARM_UP_SLOTS;
            advised = keeps ? size : advised;
        }
    }

    /** The updater leaves the larger half running, and a single pod alone. */
    private int surge(Size from, Size to) {
        if (!settings.followed() || lastSettled == null) {
            return 0;
        }
        double[] fixed = sizer.history().fixed();
        int bare = Math.max(Need.bare(from, lastSettled, fixed), Need.bare(to, lastSettled, fixed));
        return Math.min(settings.goals().maxReplicas(), Math.max(2, 2 * bare - 1));
    }

    /** Pods share the load equally, so the smallest that runs decides. Advice that is not followed is for its own size. */
    private Need forLoad(List<PodReading> pods, Optional<Reading> reading, Observation seen) {
        List<Size> sizes = new ArrayList<>();
        if (settings.followed() || advised == null) {
            pods.stream().map(pod -> new Size(pod.containers())).forEach(size -> {
                if (!sizes.contains(size)) {
                    sizes.add(size);
                }
            });
        } else {
            sizes.add(advised);
        }
        List<Reading> readings =
                Stream.concat(reading.stream(), Stream.ofNullable(lastSettled)).toList();
        Need need = reading.isEmpty() || lastSettled == null
                ? new Need(seen.replicas(), "there is no whole sample of the pods yet")
                : Need.NONE;
        double[] fixed = sizer.history().fixed();
        for (Size size : sizes) {
            for (Reading one : readings) {
                need = need.max(Need.of(size, settings.goals().metrics(), one, fixed, seen.replicas()));
            }
        }
        return need;
    }

    /** The replicas that it wants for something other than the load that it has measured. */
    private Need forOwnEnds(Observation seen) {
        if (!settings.followed()) {
            return Need.NONE;
        }
        Need need = rollout == null ? Need.NONE : rollout.need();
        if (!seen.oomKills().isEmpty()) {
            int more = seen.replicas() + seen.oomKills().size();
            need = need.max(new Need(
                    more, seen.oomKills().size() + " ran out of memory, so " + Need.pods(more) + " share the load"));
        }
        History history = sizer.history();
        if (!probed && history.slots() == 2 && !history.knowsFixedParts()) {
            probed = true;
            int more = seen.replicas() + (int) Math.ceil(PROBE * seen.replicas());
            need = need.max(
                    new Need(more, Need.pods(more) + " for a while, to learn what each uses whatever its load"));
        }
        return need;
    }
}
