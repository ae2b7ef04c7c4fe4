package dev.bellows.cli.controllers.karpenter;

import dev.bellows.scenarios.Scenario;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** {@code init --karpenter}. */
final class MigrationOption implements Consumer<Scenario.Loader> {
    @Option(
            names = "--karpenter",
            order = 3,
            description = "Add NodePools and node classes that match the groups, and let them take over.")
    boolean karpenter;

    @Override
    public void accept(Scenario.Loader loader) {
        if (karpenter) {
            loader.set("nodeAutoscaler", "karpenter");
        }
    }
}
