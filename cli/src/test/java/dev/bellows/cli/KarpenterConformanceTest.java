package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds {@code bellows plan} against the real Karpenter's recorded answers. */
class KarpenterConformanceTest {
    /** Of the cases in which chance has a say, one in so many may draw an outcome that was never recorded. */
    private static final int ONE_IN = 20;

    private static List<RecordedCase> cases(boolean varying) throws IOException {
        return RecordedCase.casesOf("karpenter/plan").stream()
                .filter(one -> KarpenterAgreement.varies(one.expected()) == varying)
                .toList();
    }

    private static List<String> faults(RecordedCase one) {
        return new KarpenterAgreement(one.answer("plan"), one.expected()).faults();
    }

    @TestFactory
    Stream<DynamicTest> agreesWhereTheRealOutcomeIsFixed() throws IOException {
        return cases(false).stream()
                .map(one ->
                        DynamicTest.dynamicTest(one.name(), () -> assertEquals(List.of(), faults(one), one.name())));
    }

    @Test
    void givesARecordedOutcomeWhereThatVaries() throws IOException {
        List<RecordedCase> cases = cases(true);
        Map<String, List<String>> missed = new TreeMap<>();
        cases.forEach(one -> missed.put(one.name(), faults(one)));
        missed.values().removeIf(List::isEmpty);

        assertTrue(missed.size() <= Math.max(1, cases.size() / ONE_IN), missed::toString);
    }
}
