package dev.bellows.simulator.scaleup;

import dev.bellows.simulator.scheduling.PodBatch;
import dev.bellows.simulator.scheduling.Shape;
import java.util.ArrayList;
import java.util.List;

/** Pending pods that the estimator treats as one: {@code count} pods like {@code sample}. */
record EquivalenceGroup(PodBatch sample, int count) {
    static List<EquivalenceGroup> of(Backlog backlog) {
        Likeness likeness = new Likeness();
        List<EquivalenceGroup> classes = new ArrayList<>();
        List<EquivalenceGroup> alone = new ArrayList<>();
        for (Backlog.Entry entry : backlog.entries()) {
            int id = likeness.classOf(entry.batch());
            if (id == Likeness.ALONE) {
                for (int i = 0; i < entry.count(); i++) {
                    alone.add(new EquivalenceGroup(entry.batch(), 1));
                }
            } else if (id == classes.size()) {
                classes.add(new EquivalenceGroup(entry.batch(), entry.count()));
            } else {
                classes.set(
                        id,
                        new EquivalenceGroup(
                                classes.get(id).sample(), classes.get(id).count() + entry.count()));
            }
        }
        classes.addAll(alone);
        return classes;
    }

    Shape shape() {
        return sample.shape();
    }
}
