package dev.bellows.simulator.controllers.podautoscalers.keda;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What KEDA makes of a ScaledObject's triggers at one moment, as its {@code getScaledObjectState} does.
 *
 * @param served what its metrics server gives the HPA, by the metric's name; one that fails is left out
 * @param activeMetric the first of those that keeps the workload awake
 */
public record TriggerReadings(Map<String, Double> served, Optional<String> activeMetric, boolean failed) {
    /**
     * Reads every trigger.
     *
     * @param source the present value of a trigger, if it has one
     * @param ready the ready pods among the workload's {@code replicas}; asked only for a fallback
     */
    public static TriggerReadings of(
            ScaledObject object, Function<Trigger, OptionalDouble> source, int replicas, Supplier<Integer> ready) {
        Function<Trigger, OptionalDouble> fallback = goal -> object.fallback()
                .map(stated -> stated.valueFor(goal, replicas, ready.get()))
                .orElse(OptionalDouble.empty());
        return object.modifiers().isPresent()
                ? composed(object, object.modifiers().get(), source, fallback)
                : separate(object, source, fallback);
    }

    private static TriggerReadings separate(
            ScaledObject object, Function<Trigger, OptionalDouble> source, Function<Trigger, OptionalDouble> fallback) {
        Map<String, Double> served = new HashMap<>();
        Optional<String> active = Optional.empty();
        boolean failed = object.hasUnreadTrigger();
        for (Trigger trigger : object.triggers()) {
            OptionalDouble value = (trigger.failing() ? fallback : source).apply(trigger);
            if (value.isEmpty()) {
                failed = true;
                continue;
            }
            served.put(
                    trigger.metric(), trigger.failing() ? value.getAsDouble() : trigger.reported(value.getAsDouble()));
            if (active.isEmpty() && (trigger.failing() || trigger.isActive(value.getAsDouble()))) {
                active = Optional.of(trigger.metric());
            }
        }
        return new TriggerReadings(served, active, failed);
    }

    private static TriggerReadings composed(
            ScaledObject object,
            ScalingModifiers modifiers,
            Function<Trigger, OptionalDouble> source,
            Function<Trigger, OptionalDouble> fallback) {
        Map<String, Double> values = new HashMap<>();
        boolean anyFails = false;
        for (Trigger trigger : object.triggers()) {
            OptionalDouble value = source.apply(trigger);
            if (value.isEmpty() && !trigger.failing()) {
                return ofComposite(modifiers.composite(), value);
            }
            anyFails |= trigger.failing();
            value.ifPresent(known -> values.put(trigger.name(), trigger.reported(known)));
        }
        boolean formulaDecides = !anyFails || object.fallback().orElseThrow().mode() == Fallback.Mode.SCALING_MODIFIERS;
        double result = formulaDecides
                ? modifiers.formula().map(formula -> formula.evaluate(values)).orElse(Double.NaN)
                : Double.NaN;
        if (Double.isFinite(result)) {
            return ofComposite(modifiers.composite(), OptionalDouble.of(result));
        }
        return ofComposite(
                modifiers.composite(), anyFails ? fallback.apply(modifiers.composite()) : OptionalDouble.empty());
    }

    private static TriggerReadings ofComposite(Trigger composite, OptionalDouble value) {
        if (value.isEmpty()) {
            return new TriggerReadings(Map.of(), Optional.empty(), true);
        }
        return new TriggerReadings(
                Map.of(composite.metric(), value.getAsDouble()),
                Optional.of(composite.metric()).filter(unused -> composite.isActive(value.getAsDouble())),
                false);
    }

    public ActivationPolicy.TriggerState state() {
        if (activeMetric.isPresent()) {
            return ActivationPolicy.TriggerState.ACTIVE;
        }
        return failed ? ActivationPolicy.TriggerState.UNKNOWN : ActivationPolicy.TriggerState.INACTIVE;
    }
}
