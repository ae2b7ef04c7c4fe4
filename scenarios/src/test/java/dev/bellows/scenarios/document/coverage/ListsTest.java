package dev.bellows.scenarios.document.coverage;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for the lists whatever their format's schema is. */
class ListsTest {
    private static final Path ROOT = Path.of(System.getProperty("bellows.root"));
    private static final FieldList KUBERNETES =
            FieldList.load("kubernetes-keys.txt", "kubernetes-fields.txt", "kubernetes-kinds.txt");

    static Stream<FieldList> lists() throws IOException {
        try (Stream<Path> files =
                Files.list(ROOT.resolve("scenarios/src/main/resources/dev/bellows/scenarios/document/coverage"))) {
            List<FieldList> others = files.map(file -> file.getFileName().toString())
                    .filter(name -> !name.startsWith("kubernetes-") && !name.equals("kept-fields.txt"))
                    .sorted()
                    .map(FieldList::load)
                    .toList();
            return Stream.concat(Stream.of(KUBERNETES), others.stream());
        }
    }

    @ParameterizedTest(name = "list {index}")
    @MethodSource("lists")
    void everySectionThatIsReferredToExists(FieldList list) {
        assertEquals(Set.of(), missingSections(list));
    }

    @Test
    void theKeptFieldsLackOnlyTheSectionsThatTheTrimmerHas() {
        assertEquals(
                Set.of(
                        "Whole",
                        "Emptied",
                        "Counted",
                        "Url",
                        "LastApplied",
                        "QuotaRefusal",
                        "StatusText",
                        "PodTemplateSpec",
                        "LabelSelector",
                        "Toleration"),
                missingSections(FieldList.load("kept-fields.txt", "kubernetes-keys.txt")));
    }

    private static Set<String> missingSections(FieldList list) {
        return rules(list)
                .map(FieldRule::section)
                .filter(name -> !name.isEmpty() && list.section(name).rules().isEmpty())
                .collect(Collectors.toSet());
    }

    @Test
    void aPluginThatIsNotModelledIsWarnedOfByAFieldOrAKind() {
        Set<String> said = rules(KUBERNETES).map(FieldRule::consequence).collect(Collectors.toSet());

        List<String> silent = rules(FieldList.load("control-plane.txt"))
                .filter(plugin -> !said.contains(plugin.consequence()))
                .map(FieldRule::key)
                .toList();

        assertEquals(List.of(), silent);
    }

    /** The code often puts a key together from its domain and its name. */
    @Test
    void aKeyThatIsListedAsReadIsNamedInTheCode() throws IOException {
        StringBuilder code = new StringBuilder();
        for (String module : List.of("simulator", "scenarios")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(module + "/src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    code.append(Files.readString(file));
                }
            }
        }

        List<String> absent = rules(FieldList.load("kubernetes-keys.txt"))
                .filter(rule -> rule.treatment() == FieldTreatment.READ)
                .map(rule -> rule.key().replace("*", ""))
                .filter(key -> Stream.of(key.split("/")).anyMatch(part -> code.indexOf(part) < 0))
                .toList();

        assertEquals(List.of(), absent);
    }

    private static Stream<FieldRule> rules(FieldList list) {
        return list.sections().stream().flatMap(section -> section.rules().stream());
    }
}
