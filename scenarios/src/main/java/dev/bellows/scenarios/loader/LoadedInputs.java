package dev.bellows.scenarios.loader;

import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.pricing.PriceBasis;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.loader.replay.RecordedRun;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.settings.AutoscalerSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Everything that one load reads, in the simulator's terms.
 *
 * @param name the Scenario's, or else that of a snapshot's cluster
 * @param spec the user's Scenario over the inferred one, with the {@code --set} options
 * @param inferred where all is inferred, that Scenario as YAML; otherwise empty
 */
public record LoadedInputs(
        Optional<String> name,
        ScenarioSpec spec,
        String inferred,
        LoadedTimeline timeline,
        Optional<RecordedRun> recorded,
        AutoscalerSettings autoscaler,
        ExpanderSettings expanderSettings,
        PriceBasis prices,
        List<Diagnostic> warnings,
        Supplier<FilesRead> files) {}
