package dev.bellows.scenarios.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.loader.ControllerInputs;
import dev.bellows.simulator.settings.Flag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScenarioFormatTest {
    private static String manual() throws IOException {
        Path docs = Path.of(System.getProperty("bellows.root"), "docs/reference");
        return Files.readString(docs.resolve("scenario.md"))
                + Files.readString(docs.resolve("timeline.md"))
                + Files.readString(docs.resolve("arrivals.md"))
                + Files.readString(docs.resolve("agones.md"))
                + Files.readString(docs.resolve("jobs.md"))
                + Files.readString(docs.resolve("karpenter-input.md"))
                + Files.readString(docs.resolve("karpenter-simulation.md"))
                + Files.readString(docs.resolve("traffic.md"))
                + Files.readString(docs.resolve("operators.md"))
                + Files.readString(docs.resolve("demand.md"));
    }

    private static Stream<String> keys(ValueShape shape) {
        if (shape instanceof ValueShape.ListOf list) {
            return keys(list.item());
        }
        if (shape instanceof ValueShape.OneOrList list) {
            return keys(list.item());
        }
        if (shape instanceof ValueShape.MapOf map) {
            return keys(map.entry());
        }
        if (shape instanceof ValueShape.Either either) {
            return keys(either.mapping());
        }
        if (shape instanceof ValueShape.Forms forms) {
            return forms.forms().stream().flatMap(ScenarioFormatTest::keys);
        }
        return shape instanceof ValueShape.Fields fields
                ? fields.keys().stream().flatMap(key -> Stream.concat(Stream.of(key.name()), keys(key.shape())))
                : Stream.empty();
    }

    @Test
    void theManualNamesEveryKeyAndEveryFlagWithBearing() throws IOException {
        String manual = manual();

        List<String> missing = Stream.of(
                        keys(ControllerInputs.ALL.format().document()),
                        Flag.all().stream().map(Flag::name),
                        OtherFlags.NOT_MODELLED.keySet().stream())
                .flatMap(names -> names)
                .filter(name ->
                        !Pattern.compile("[`.]" + name + "[`.]").matcher(manual).find())
                .sorted()
                .toList();

        assertEquals(List.of(), missing);
    }

    @Test
    void theManualGivesEachModelledFlagsDefault() throws IOException {
        String manual = manual();

        for (Flag<?> flag : Flag.all()) {
            String row = "`" + flag.name() + "` ("
                    + (flag.repeatable() ? "repeatable" : flag.defaults().get(0)) + ")";
            assertTrue(manual.contains(row), row);
        }
    }

    @Test
    void theManualsExampleIsValid() throws IOException {
        String example = manual().split("```yaml\n", 2)[1].split("```", 2)[0];

        assertEquals(Optional.of("launch"), new ScenarioSpec(ControllerInputs.ALL.format(), first(example)).name());
    }

    @Test
    void eachFlagIsInOneTable() {
        List<String> names = new ArrayList<>(OtherFlags.WITHOUT_BEARING);
        names.addAll(OtherFlags.NOT_MODELLED.keySet());
        Flag.all().forEach(flag -> names.add(flag.name()));

        assertEquals(
                List.of(),
                names.stream()
                        .filter(name -> Collections.frequency(names, name) > 1)
                        .toList());
    }

    private static Document first(String text) {
        List<Document> documents = new ArrayList<>();
        Source.text("manual", text).read(documents::add);
        return documents.get(0);
    }
}
