package dev.bellows.cli.view.controller;

import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.study.Setting;
import java.util.List;

/** A picocli mixin with a controller's own options, which reach the scenario through its loader. */
public interface ControllerOptions {

    /** Configures the loader of a scenario that runs alone. */
    void configure(Scenario.Loader loader);

    /** Configures the loader of one setting of a comparison, where an option may apply to only some settings. */
    void configureSetting(Scenario.Loader loader);

    /** The fault of each option that applies to none of a comparison's settings. */
    List<InputException> unused(List<Setting> settings);
}
