package dev.bellows.scenarios;

import dev.bellows.scenarios.loader.ChangeSide;
import dev.bellows.scenarios.loader.LoadRequest;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads both sides of a change: at the same time, unless the changed side needs the other's cluster.
 *
 * @param requests gives a new request for the inputs that both sides have
 */
record ChangeLoader(ProposedChange change, Supplier<LoadRequest> requests, Function<LoadRequest, Scenario> loader) {

    ChangedScenario load(ChangeSide without) {
        Optional<ChangeSide> atOnce = without.withChangeAtOnce();
        Optional<ForkJoinTask<Scenario>> early =
                atOnce.map(side -> ForkJoinTask.adapt(() -> loadChanged(side)).fork());
        Scenario before;
        try {
            before = loader.apply(without.of(requests.get()));
        } finally {
            early.ifPresent(ForkJoinTask::quietlyJoin);
        }
        ChangeSide with = atOnce.orElseGet(() -> without.withChange(before.cluster()));
        Scenario after = early.map(ForkJoinTask::join).orElseGet(() -> loadChanged(with));
        return new ChangedScenario(before, after.withSeed(before.seed()), with.newTemplates(without), with.newNames());
    }

    private Scenario loadChanged(ChangeSide side) {
        LoadRequest changed = side.of(requests.get());
        change.settings.forEach(setting -> changed.overrides().add(setting.getKey(), setting.getValue()));
        return loader.apply(changed);
    }
}
