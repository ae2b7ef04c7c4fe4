package dev.bellows.expanders;

import static dev.bellows.expanders.Options.EMPTY_CLUSTER;
import static dev.bellows.expanders.Options.group;
import static dev.bellows.expanders.Options.option;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Selection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PriorityTest {
    private static final List<String> GROUPS = List.of("eks-spot-a", "eks-spot-b", "on-demand");

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = ';',
            value = {
                "matches anywhere in the name;  50; spot;    10; .*;     eks-spot-a eks-spot-b",
                "anchors hold;                  50; ^spot;   10; demand; on-demand",
                "a group takes its highest;     10; .*;      50; -b$;    eks-spot-b",
                "unmatched groups lose;         0;  -a$;     50; gpu;    eks-spot-a",
                "-1 still counts;               -1; demand;  -2; spot;   on-demand",
                "below -1 is no match;          -2; demand;  -9; spot;   eks-spot-a eks-spot-b on-demand",
                "no match keeps all;            50; gpu;     10; arm;    eks-spot-a eks-spot-b on-demand",
                "priorities have 64 bits;       9007199254740993; demand; 9007199254740992; spot; on-demand",
            })
    void keepsTheHighestPriority(String rule, long one, String pattern, long other, String otherPattern, String kept) {
        PriorityTable table = PriorityTable.of(Map.of(one, List.of(pattern), other, List.of(otherPattern)));
        assertEquals(List.of(kept.split(" ")), select(table).tied(), rule);
    }

    @Test
    void scoresMatchedGroupsAndWarnsOfTheRest() {
        Selection selection = select(PriorityTable.of(Map.of(7L, List.of("gpu", "spot"))));
        assertEquals(
                Map.of("eks-spot-a", Score.of(7), "eks-spot-b", Score.of(7)),
                selection.steps().get(0).scores());
        assertEquals(
                List.of(
                        "node group on-demand matches no pattern of the priority expander, so it loses to any that does"),
                selection.warnings());
    }

    /** Go 1.26's {@code regexp.Compile} refuses each of these. */
    static Stream<String> refused() {
        return Stream.of(
                "^(?!spot)",
                "(?=a)",
                "(?<=a)b",
                "(?<!a)b",
                "(?<=a>b)",
                "a++",
                "a*+",
                "a?+",
                "a{1,2}+",
                "(?>a)",
                "(a)\\1",
                "(?'n'a)",
                "(?<>a)",
                "(?P<n>?)",
                "*spot*",
                "[a",
                "a)",
                "a{1001}",
                "(a{100}){100}",
                "((a{1000}){1000}){1000}",
                "(?:(a{40}){0,}){40}",
                "(".repeat(5000) + "a" + ")".repeat(5000));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("refused")
    void oneBadPatternVoidsTheWholeTable(String pattern) {
        Selection selection = select(PriorityTable.of(Map.of(50L, List.of("demand"), 1L, List.of(pattern))));
        assertEquals(GROUPS, selection.tied());
        assertEquals(1, selection.warnings().size());
        assertTrue(selection.warnings().get(0).contains("\"" + pattern + "\" of priority 1 does not compile"));
    }

    /** Go 1.26's {@code regexp.Compile} takes each of these. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(?<kind>demand)",
                "(?P<kind>demand)",
                "(?P<n>on)-(?P<n>demand)",
                "(?i)DEMAND",
                "\\Qon-\\E",
                "{*demand",
                "(z{0,10}){100}demand",
                "z{0,1000}y{0,1000}demand",
                "[(]?[[:alpha:]]{6}",
                "\\x{64}\\p{L}{5}",
                "de.*?d",
            })
    void takesWhatGoTakes(String pattern) {
        assertEquals(
                List.of("on-demand"),
                select(PriorityTable.of(Map.of(1L, List.of(pattern)))).tied());
    }

    @Test
    void keepsAllWithoutAUsableTable() {
        String start = "the priority expander keeps every option, as the ConfigMap"
                + " kube-system/cluster-autoscaler-priority-expander ";
        assertEquals(GROUPS, select(PriorityTable.missing()).tied());
        assertEquals(
                List.of(start + "is not in the input"),
                select(PriorityTable.missing()).warnings());
        assertEquals(
                List.of(start + "is invalid: it is empty"),
                select(PriorityTable.invalid("it is empty")).warnings());
    }

    @Test
    void refusesAThousandLevelsOfGroups() {
        for (int depth : List.of(999, 1000)) {
            String pattern = "(?:".repeat(depth) + "demand" + ")".repeat(depth);
            assertEquals(
                    depth < 1000 ? List.of("on-demand") : GROUPS,
                    select(PriorityTable.of(Map.of(1L, List.of(pattern)))).tied());
        }
    }

    @Test
    void aTableIsAValue() {
        PriorityTable table = PriorityTable.of(Map.of(1L, List.of("a"), 2L, List.of("b")));
        PriorityTable same = PriorityTable.of(table.patterns());
        assertEquals(table, same);
        assertEquals(table.hashCode(), same.hashCode());
        assertEquals("{2=[b], 1=[a]}", table.toString());
        assertNotEquals(table, PriorityTable.of(Map.of(1L, List.of("a"))));
        assertNotEquals(PriorityTable.missing(), PriorityTable.invalid("it is empty"));
        assertNotEquals(table.hashCode(), PriorityTable.missing().hashCode());
    }

    private static Selection select(PriorityTable table) {
        return Options.select(
                "priority",
                ExpanderSettings.defaults().withPriorities(table),
                EMPTY_CLUSTER,
                GROUPS.stream().map(name -> option(group(name, 4), 1, 1)).toList());
    }
}
