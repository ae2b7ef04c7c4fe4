package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.operator.KindDeclaration;
import dev.bellows.scenarios.loader.snapshot.ApiKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The custom kinds that a Scenario names under {@code customKinds}, for a snapshot to list as well. */
public record DeclaredKinds(Set<ApiKind> kinds, List<KindDeclaration> declarations) {
    public static final DeclaredKinds NONE = new DeclaredKinds(Set.of(), List.of());

    /** Refuses a file that holds no Scenario, or a faulty one. */
    public static DeclaredKinds read(Path file) {
        List<ScenarioSpec> scenarios = new ArrayList<>();
        Source.file(file).read(document -> {
            if (ScenarioSpec.isScenario(document)) {
                scenarios.add(new ScenarioSpec(ControllerInputs.ALL.format(), document));
            }
        });
        if (scenarios.isEmpty()) {
            throw new InputException(
                    Location.of(file.toString(), 0), "holds no Scenario; to write the snapshot to a file, use --out");
        }
        Set<ApiKind> kinds = new TreeSet<>();
        List<KindDeclaration> declarations = new ArrayList<>();
        for (ScenarioSpec scenario : scenarios) {
            declarations.addAll(KindDeclaration.of(scenario.field("customKinds")));
            for (Value declared : scenario.field("customKinds").items()) {
                kinds.add(new ApiKind(
                        declared.get("group").text(), declared.get("kind").textOr("")));
            }
        }
        return new DeclaredKinds(kinds, declarations);
    }
}
