package dev.bellows.expanders;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.expander.ExpanderException;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpanderOptionTest {
    private static final ExpanderOption<Double> SHARE = ExpanderOption.number("tuned", "share", 0.5, 0, 1);
    private static final ExpanderOption<Boolean> EAGER = ExpanderOption.flag("tuned", "eager", false);
    private static final ExpanderSettings NONE = ExpanderSettings.defaults();

    /** A plug-in with options. */
    public static final class Tuned implements ExpanderProvider {
        @Override
        public String name() {
            return "tuned";
        }

        @Override
        public List<ExpanderOption<?>> options() {
            return List.of(EAGER, SHARE);
        }

        @Override
        public Expander create(ExpanderSettings settings) {
            return Options.provider("random").create(settings);
        }
    }

    @ParameterizedTest(name = "{0} is {1}")
    @CsvSource({"0, 0", "1, 1", "' 0.25 ', 0.25", "1e-2, 0.01"})
    void readsANumberInItsRange(String text, double value) {
        assertEquals(value, NONE.withOption("tuned", "share", text).get(SHARE));
    }

    @ParameterizedTest(name = "{2} in {0}..{1}")
    @CsvSource({
        "0,         1,        1.01,  a number from 0 to 1",
        "0,         1,        1d,    a number from 0 to 1",
        "0.5,       Infinity, 0.4,   a number from 0.5",
        "-Infinity, 100,      101,   a number up to 100",
        "-Infinity, Infinity, 1e999, a number",
    })
    void saysWhatANumberMustBe(double min, double max, String text, String wanted) {
        ExpanderOption<Double> option = ExpanderOption.number("tuned", "share", 1, min, max);
        ExpanderSettings settings = NONE.withOption("tuned", "share", text);
        assertEquals(
                "the tuned expander's share: must be " + wanted + ", got \"" + text + "\"",
                assertThrows(ExpanderException.class, () -> settings.get(option))
                        .getMessage());
    }

    @Test
    void readsAFlagInAnyCase() {
        assertEquals(true, NONE.withOption("tuned", "eager", "True").get(EAGER));
        assertEquals(false, NONE.withOption("tuned", "eager", "false").get(EAGER));
        assertThrows(
                ExpanderException.class,
                () -> NONE.withOption("tuned", "eager", "1").get(EAGER));
    }

    @Test
    void theLastStatementOfAnOptionWinsAndLeavesTheOthers() {
        ExpanderSettings settings = NONE.withOption("tuned", "share", "0.1")
                .withOption("tuned", "eager", "true")
                .withOption("tuned", "share", "0.2")
                .withOption("other", "share", "0.3");
        assertEquals(0.5, NONE.get(SHARE));
        assertEquals(0.2, settings.get(SHARE));
        assertEquals(true, settings.get(EAGER));
    }

    @Test
    void aChainChecksEveryStatedOptionEvenOfAnExpanderThatItLacks(@TempDir Path folder) throws IOException {
        try (URLClassLoader plugins = Options.listing(Tuned.class.getName(), folder)) {
            assertEquals(List.of(EAGER, SHARE), ExpanderChain.optionsOf("tuned", plugins));
            ExpanderChain.of(List.of("random"), NONE.withOption("tuned", "share", "1"), plugins);
            for (String name : List.of("share", "shear")) {
                ExpanderSettings wrong = NONE.withOption("tuned", name, "2");
                assertThrows(ExpanderException.class, () -> ExpanderChain.of(List.of("random"), wrong, plugins));
            }
            ExpanderSettings unknown = NONE.withOption("random", "share", "1");
            assertEquals(
                    "the random expander has no option share",
                    assertThrows(ExpanderException.class, () -> ExpanderChain.of(List.of("random"), unknown))
                            .getMessage());
        }
    }
}
