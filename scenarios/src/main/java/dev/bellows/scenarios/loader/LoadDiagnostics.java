package dev.bellows.scenarios.loader;

import dev.bellows.pricing.PriceBasis;
import dev.bellows.pricing.PricingException;
import dev.bellows.scenarios.format.PriceWarning;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.inference.InferredDraft;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.loader.replay.RecordedRun;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.expander.ExpanderException;
import dev.bellows.simulator.model.PodLimitException;
import dev.bellows.simulator.podscaling.RecommenderException;
import dev.bellows.simulator.settings.Flag;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a scenario remembers of its files, in order to warn and to place its errors.
 *
 * @param warnings those that concern a plan and a simulation alike
 * @param simulationFault what stops a simulation, but not a plan
 * @param recorded the nodes of its history file
 */
public record LoadDiagnostics(
        List<Diagnostic> warnings,
        List<Diagnostic> planWarnings,
        List<Diagnostic> simulationWarnings,
        Optional<InputException> simulationFault,
        LoadedTimeline.WebhookCheck webhooks,
        PriceBasis prices,
        Location expanders,
        Location pricing,
        Location duration,
        Optional<RecordedRun> recorded) {
    /** Of a scenario that was built in code. */
    public static final LoadDiagnostics NONE = new LoadDiagnostics(
            List.of(),
            List.of(),
            List.of(),
            Optional.empty(),
            LoadedTimeline.WebhookCheck.NONE,
            PriceBasis.STATED,
            Location.NOWHERE,
            Location.NOWHERE,
            Location.NOWHERE,
            Optional.empty());

    public static LoadDiagnostics of(LoadedInputs loaded) {
        ScenarioSpec spec = loaded.spec();
        return new LoadDiagnostics(
                loaded.warnings(),
                loaded.timeline().planWarnings(),
                loaded.timeline().warnings(),
                loaded.timeline().fault(),
                loaded.timeline().webhooks(),
                loaded.prices(),
                InferredDraft.visible(spec.flags().get(Flag.EXPANDER.name()).location()),
                InferredDraft.visible(spec.field("pricing").location()),
                InferredDraft.visible(spec.field("duration").location()),
                loaded.recorded());
    }

    /** Takes a step. What the expanders or the pricing model refuse is bad input, at the setting that chose them. */
    public <T> T located(Supplier<T> step) {
        try {
            return step.get();
        } catch (ExpanderException e) {
            // A run that fails prints no warnings, so the one that says why prices are lacking goes with the error.
            Optional<String> why = prices.advice()
                    .or(() -> warnings.stream()
                            .filter(PriceWarning.NO_PRICE::describes)
                            .map(Diagnostic::message)
                            .findFirst());
            throw new InputException(
                    expanders,
                    e.getMessage() + why.map(note -> "\nNote that " + note).orElse(""),
                    e);
        } catch (RecommenderException | PodLimitException e) {
            throw new InputException(Location.NOWHERE, String.valueOf(e.getMessage()), e);
        } catch (PricingException e) {
            throw new InputException(pricing, String.valueOf(e.getMessage()), e);
        }
    }
}
