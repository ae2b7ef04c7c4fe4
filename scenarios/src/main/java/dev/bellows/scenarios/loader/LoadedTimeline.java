package dev.bellows.scenarios.loader;

import dev.bellows.pricing.PodRates;
import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.controllers.SpecFactory;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.field.KeptEvents;
import dev.bellows.scenarios.loader.replay.Replay;
import dev.bellows.scenarios.timeline.TimelineContext;
import dev.bellows.scenarios.timeline.TimelineReader;
import dev.bellows.scenarios.timeline.series.TimelineWarning;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.timeline.ControllerSpecs;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * What a Scenario says of the time ahead, with what its controllers add.
 *
 * @param cluster with the pod times in its workloads
 * @param timeline absent without a {@code duration}
 * @param controllers the timeline's, which a scenario without one has too, as they also act before a plan
 * @param warnings those that concern only a simulation
 * @param planWarnings those that concern only a plan
 * @param fault what stops a simulation, but not a plan
 */
public record LoadedTimeline(
        Cluster cluster,
        Optional<Timeline> timeline,
        LoadedControllers controllers,
        List<Diagnostic> warnings,
        List<Diagnostic> planWarnings,
        Optional<InputException> fault,
        WebhookCheck webhooks) {

    /**
     * How the addresses of {@code --webhook} fit the input.
     *
     * @param warnings of the webhooks that have no address
     * @param unused an error for each address that has no webhook
     */
    public record WebhookCheck(List<Diagnostic> warnings, List<InputException> unused) {
        static final WebhookCheck NONE = new WebhookCheck(List.of(), List.of());

        private static WebhookCheck of(List<ControllerObjects> readers, boolean hasTimeline) {
            Warnings warnings = new Warnings();
            List<InputException> unused = new ArrayList<>();
            readers.forEach(reader -> unused.addAll(reader.checkWebhooks(hasTimeline, warnings)));
            return new WebhookCheck(warnings.diagnostics(), List.copyOf(unused));
        }
    }

    /** With a history's demand. Its controllers no longer follow the Scenario's events. */
    LoadedTimeline replaying(Replay.Result replay) {
        return new LoadedTimeline(
                replay.cluster(),
                Optional.of(replay.timeline()),
                LoadedControllers.fixed(replay.timeline().controllers()),
                warnings,
                planWarnings,
                fault,
                webhooks);
    }

    /** Has the controllers read their keys. An object that a cluster would refuse is left out, and the others stay. */
    static LoadedTimeline read(
            TimelineReader timelineReader,
            List<ControllerObjects> readers,
            Optional<PodRates> rates,
            ClassLoader plugins) {
        TimelineContext context = timelineReader.context(plugins);
        // The last controller warns first: the pod autoscalers, which end the list, concern the most users.
        List<ControllerObjects> lastFirst = new ArrayList<>(readers);
        Collections.reverse(lastFirst);
        List<SpecFactory> factories =
                lastFirst.stream().map(reader -> reader.read(context)).toList();
        Optional<Timeline.Builder> builder = timelineReader.timeline(
                readers.stream().flatMap(reader -> reader.jobQueues().stream()).toList(), rates);

        List<InputException> faults = new ArrayList<>();
        readers.forEach(reader -> faults.addAll(reader.faults().values()));
        ControllerSpecs specs = LoadedControllers.create(factories, KeptEvents.ALL, context.warnings(), faults::add);
        Optional<Timeline> timeline =
                builder.map(rest -> rest.controllers(specs).build());

        Warnings planWarnings = new Warnings();
        lastFirst.forEach(reader -> reader.warnOfPlan(planWarnings));
        faults.forEach(fault ->
                planWarnings.add(TimelineWarning.OBJECT_INVALID, "simulate would refuse this: " + fault.getMessage()));
        return new LoadedTimeline(
                timelineReader.cluster(),
                timeline,
                // The factories hold on to all that was read, so they are kept only where they can make a difference.
                timelineReader.changesObjects() && faults.isEmpty()
                        ? new LoadedControllers(
                                specs, factories, timeline.map(Timeline::events).orElse(List.of()))
                        : LoadedControllers.fixed(specs),
                context.warnings().diagnostics(),
                planWarnings.diagnostics(),
                faults.stream().findFirst(),
                // A fault may have kept a webhook's object out, and is what the user needs to hear.
                faults.isEmpty() ? WebhookCheck.of(readers, timeline.isPresent()) : WebhookCheck.NONE);
    }
}
