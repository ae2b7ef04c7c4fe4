package dev.bellows.simulator.controllers.clusterautoscaler.scaleup;

import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.model.PodShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Pending pods that the estimator treats as one: {@code pods}, which options share, are like {@code sample}. */
record EquivalenceGroup(PodBatch sample, ScaleUpOption.Pods pods) {
    EquivalenceGroup(PodBatch sample, int count) {
        this(sample, offered(sample.shape().spec(), count));
    }

    private static ScaleUpOption.Pods offered(PodShape shape, int count) {
        return new ScaleUpOption.Pods(
                shape.requests(), count, Optional.of(shape.namespace()), OptionalInt.of(shape.priority()));
    }

    static List<EquivalenceGroup> of(UnplacedPods unplaced) {
        EquivalenceClasses equivalence =
                new EquivalenceClasses(unplaced.entries().size());
        List<EquivalenceGroup> classes = new ArrayList<>();
        List<EquivalenceGroup> alone = new ArrayList<>();
        for (UnplacedPods.Entry entry : unplaced.entries()) {
            int id = equivalence.classOf(entry.batch());
            if (id == EquivalenceClasses.ALONE) {
                for (int i = 0; i < entry.count(); i++) {
                    alone.add(new EquivalenceGroup(entry.batch(), 1));
                }
            } else if (id == classes.size()) {
                classes.add(new EquivalenceGroup(entry.batch(), entry.count()));
            } else {
                EquivalenceGroup like = classes.get(id);
                classes.set(
                        id, new EquivalenceGroup(like.sample(), like.pods().withCount(like.count() + entry.count())));
            }
        }
        classes.addAll(alone);
        return classes;
    }

    int count() {
        return pods.count();
    }

    CompiledShape shape() {
        return sample.shape();
    }
}
