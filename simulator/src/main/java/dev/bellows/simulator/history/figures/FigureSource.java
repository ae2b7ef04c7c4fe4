package dev.bellows.simulator.history.figures;

import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * One controller's figures. What it measures reaches every table, JSON document and page of {@code --runs} and {@code
 * compare}, and the optimiser keeps its harms near today's.
 */
public interface FigureSource {
    /**
     * How much a controller added to a simulation's running time, in terms that do not depend on the machine.
     *
     * @param loops its control loops that ran all along
     * @param microseconds very roughly, for the requests or other events that it handled
     */
    record Effort(long loops, double microseconds) {
        public static final Effort NONE = new Effort(0, 0);

        public Effort plus(Effort other) {
            return new Effort(loops + other.loops, microseconds + other.microseconds);
        }
    }

    /** Every figure that it may measure, each as that of the whole cluster. */
    List<Figure> figures();

    /** Adds the figures that this run has, in the order in which to show them; none if the controller had no part. */
    void measure(Activity activity, Map<Figure, Double> values);

    /**
     * Adds each object's own harms, where there are several objects. A figure of the whole cluster would hide the ruin
     * of a small one.
     */
    default void measureHarmsByObject(Activity activity, Map<Figure, Double> values) {}

    /** The workloads whose service it measures, so that their pods' waits are no harm of their own. */
    default Stream<Ref> measuredWorkloads(Activity activity) {
        return Stream.empty();
    }

    /** The pods that it keeps from the scheduler, which a comparison of plans counts as waiting. */
    default long heldBackPods(Plan plan) {
        return 0;
    }

    /** The optimiser budgets its search by this. */
    default Effort effort(Activity activity) {
        return Effort.NONE;
    }

    /** That of a controller with no figures of its own. */
    static FigureSource ofHeldBackPods(ToLongFunction<Plan> heldBack) {
        return new FigureSource() {
            @Override
            public List<Figure> figures() {
                return List.of();
            }

            @Override
            public void measure(Activity activity, Map<Figure, Double> values) {
                // It has none.
            }

            @Override
            public long heldBackPods(Plan plan) {
                return heldBack.applyAsLong(plan);
            }
        };
    }

    /** 0 for no items. */
    static <T> double sum(List<T> items, ToDoubleFunction<T> value) {
        return items.stream().mapToDouble(value).sum();
    }

    /** 0 for no items. */
    static <T> double max(List<T> items, ToDoubleFunction<T> value) {
        return items.stream().mapToDouble(value).max().orElse(0);
    }
}
