package dev.bellows.scenarios.controllers.podautoscalers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Precedence follows Expr's {@code parser/operator}. The trigger {@code down} has no value. */
class FormulaParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            a + b * 2 ; 14
            1 / 2 * a ; 3
            a - b - 1 ; 1
            2 ^ 3 ** 2 ; 512
            -b ** 2 ; -16
            a < 2 ? a + b >= 2 ? 5 : 10 : 0.5 ; 0.5
            a > 2 and not (b > 4) || false ? 1_000 : 1 ; 1000
            7 > a > b ? 1 : 0 ; 1
            down ?? a + 1 ; 7
            down == nil ? 3 : down ; 3
            float(int(a / b)) + ceil(.1) + round(2.5) + abs(-1) ; 6
            max(a, b, 5) + min([a, b]) + mean([a, b]) + sum([a, b]) ; 25
            count([a, b], {# > 5}) + count([a, b], # > 1) ; 3
            all([a, b], {# > 5}) ? 1 : any([a, b], {# > 5}) ? 2 : 3 ; 2
            """)
    void evaluates(String formula, double expected) {
        assertEquals(expected, FormulaParser.parse(formula).formula().evaluate(Map.of("a", 6.0, "b", 4.0)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a +",
                "(a",
                "a b",
                "# + 1",
                "now().Hour()",
                "let x = a; x",
                "a in 1..3",
                "'text'",
                "max()",
                "0x10"
            })
    void refusesWhatItDoesNotUnderstand(String formula) {
        assertThrows(IllegalArgumentException.class, () -> FormulaParser.parse(formula));
    }
}
