package dev.bellows.simulator.controllers.karpenter.requirements;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement;
import dev.bellows.simulator.model.Labels;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequirementsTest {
    private static final List<String> VALUES = List.of("a", "b", "0", "1", "2", "3");

    /** Those, and enough others that any two sets that share a value share one of these. */
    private static final List<String> PROBES = List.of("a", "b", "c", "-9", "-1", "0", "1", "2", "3", "4", "9");

    @Provide
    Arbitrary<ValueSet> sets() {
        Arbitrary<ValueSet> one = Combinators.combine(
                        Arbitraries.of(NodeRequirement.Operator.class),
                        Arbitraries.of(VALUES).list().ofMaxSize(3),
                        Arbitraries.integers().between(0, 3))
                .as((operator, values, bound) -> switch (operator) {
                    case GT, GTE, LT, LTE -> ValueSet.of(operator, List.of(bound.toString()));
                    default -> ValueSet.of(operator, values);
                });
        return Arbitraries.oneOf(one, Combinators.combine(one, one).as(ValueSet::intersect));
    }

    @Property(seed = "1", tries = 500)
    void anIntersectionHasWhatBothHave(@ForAll("sets") ValueSet one, @ForAll("sets") ValueSet other) {
        for (String value : PROBES) {
            assertEquals(
                    one.has(value) && other.has(value), one.intersect(other).has(value), value);
        }
    }

    @Property(seed = "2", tries = 500)
    void intersectingIsCommutativeAssociativeAndIdempotent(
            @ForAll("sets") ValueSet one, @ForAll("sets") ValueSet two, @ForAll("sets") ValueSet three) {
        assertEquals(one.intersect(two), two.intersect(one));
        assertEquals(members(one.intersect(two).intersect(three)), members(one.intersect(two.intersect(three))));
        assertEquals(one, one.intersect(one));
        assertEquals(one, one.intersect(ValueSet.ANY));
        assertEquals(ValueSet.NONE, one.intersect(ValueSet.NONE));
    }

    @Property(seed = "3", tries = 500)
    void setsThatShareAValueOverlap(@ForAll("sets") ValueSet one, @ForAll("sets") ValueSet other) {
        assertEquals(one.overlaps(other), other.overlaps(one));
        assertTrue(members(one.intersect(other)).isEmpty() || one.overlaps(other));
    }

    @Property(seed = "4", tries = 500)
    void aLabelIsAcceptedIfTheSetHasIt(@ForAll("sets") ValueSet set) {
        for (String value : PROBES) {
            assertEquals(
                    set.has(value), Requirements.ofLabels(Map.of("k", value)).accepts(Requirements.of("k", set)));
        }
    }

    @Property(seed = "5", tries = 300)
    void aDrawnValueIsAMember(@ForAll("sets") ValueSet set, @ForAll long seed) {
        set.draw(new SplittableRandom(seed)).ifPresent(value -> assertTrue(set.has(value), value));
    }

    @ParameterizedTest
    @CsvSource({"IN, false", "NOT_IN, true", "EXISTS, false", "DOES_NOT_EXIST, true", "GT, false", "LTE, false"})
    void aMissingLabelIsAcceptedOnlyIfItIsAskedForNegatively(NodeRequirement.Operator operator, boolean accepted) {
        Requirements wanted = Requirements.of("k", ValueSet.of(operator, List.of("1")));
        assertEquals(accepted, Requirements.NONE.accepts(wanted));
        assertTrue(Requirements.NONE.overlaps(wanted));
    }

    @ParameterizedTest
    @CsvSource({
        "GT, 2, false",
        "GT, 3, true",
        "GTE, 2, true",
        "LT, 2, false",
        "LT, 1, true",
        "LTE, 2, true",
        "GT, a, false"
    })
    void boundsHoldIntegers(NodeRequirement.Operator operator, String value, boolean member) {
        assertEquals(member, ValueSet.of(operator, List.of("2")).has(value));
    }

    @ParameterizedTest
    @CsvSource({"failure-domain.beta.kubernetes.io/zone", "topology.ebs.csi.aws.com/zone"})
    void otherNamesStandForTheZone(String key) {
        assertEquals(Requirements.ofLabels(Map.of(Labels.ZONE, "a")), Requirements.ofLabels(Map.of(key, "a")));
    }

    private static List<String> members(ValueSet set) {
        return PROBES.stream().filter(set::has).toList();
    }
}
