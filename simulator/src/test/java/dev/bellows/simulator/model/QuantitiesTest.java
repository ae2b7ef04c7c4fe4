package dev.bellows.simulator.model;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantitiesTest {
    @ParameterizedTest(name = "{1} of {0} is {2}")
    @CsvSource({
        "cpu, 250m, 250",
        "cpu, 0.5, 500",
        "cpu, .5, 500",
        "cpu, 2., 2000",
        "cpu, +2, 2000",
        "cpu, 1e-3, 1",
        "cpu, 100u, 1",
        "cpu, 1500001n, 2",
        "cpu, 1k, 1000000",
        "memory, 129e6, 129000000",
        "memory, 129E6, 129000000",
        "memory, 129M, 129000000",
        "memory, 0.1Gi, 107374183",
        "memory, 1288490188800m, 1288490189",
        "memory, 512m, 1",
        "memory, 1.5Ki, 1536",
        "memory, 2Pi, 2251799813685248",
        "memory, 0, 0",
        "nvidia.com/gpu, 1000m, 1"
    })
    void readsAsKubernetesDoes(String resource, String text, long amount) {
        assertEquals(amount, Quantities.parse(resource, text));
    }

    @ParameterizedTest(name = "\"{0}\": {1}")
    @CsvSource({
        "5 cores, not a quantity",
        "'', not a quantity",
        "1GB, not a quantity",
        "1gi, not a quantity",
        "1K, not a quantity",
        "'0,5', not a quantity",
        "1e, not a quantity",
        "-1, negative",
        "1E, too large",
        "1e999, too large"
    })
    void refusesWhatIsNoQuantity(String text, String complaint) {
        String message = assertThrows(IllegalArgumentException.class, () -> Quantities.parse("memory", text))
                .getMessage();
        assertTrue(message.contains(complaint), message);
    }

    @ParameterizedTest(name = "{1} of {0} reads {2}")
    @CsvSource({
        "cpu, 15860, 15.86",
        "cpu, 17000, 17",
        "cpu, 0, 0",
        "memory, 1000, 1000",
        "memory, 536870912, 512Mi",
        "memory, 62907219968, 58.59Gi",
        "pods, 2048, 2048"
    })
    void writesForPeople(String resource, long amount, String text) {
        assertEquals(text, Quantities.format(resource, amount));
    }
}
