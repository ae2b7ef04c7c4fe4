package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A demand whose messages wait. */
class QueuedDemandTest {
    private static final String FOLDER = "workloads/queue-burst";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            the last one waits for all others | duration=30m                                  | 600 | 0   | 541
            what is left counts with its age  | duration=10m                                  | 600 | 300 | 271
            each pod takes several            | demand[deployment/worker].queue.concurrency=10 | 600 | 0   | 3
            the cpu limit halves the pace     | demand[deployment/worker].cpuPerRequest=2s    | 600 | 0   | 1141
            some wait at the start            | demand[deployment/worker].queue.backlog=100   | 700 | 0   | 541
            no pod answers                    | deploy/worker:spec.replicas=0                 | 600 | 600 | 1500
            """)
    void worksMessagesOff(String name, String setting, int messages, int left, double worst) {
        CaseAnswer answer = CaseAnswer.of(FOLDER, "simulate scenario.yaml --set " + setting);

        assertEquals(messages, answer.number("/demand/0/queue/messages"));
        assertEquals(left, answer.number("/demand/0/queue/unansweredMessages"));
        assertEquals(worst, answer.number("/demand/0/queue/answerMaxSeconds"), 1.5);
        assertEquals(0, answer.number("/demand/0/unservedRequests"));
    }

    @Test
    void eachJobOfAScaledJobAnswersOne() {
        CaseAnswer answer = CaseAnswer.of(FOLDER, "simulate jobs.yaml");

        assertEquals(60, answer.number("/demand/0/queue/answeredMessages"));
        assertEquals(60, answer.number("/pods/created"));
        assertTrue(answer.number("/demand/0/queue/answerP50Seconds") >= 90);
    }

    @Test
    void anHpaReadsTheLength() {
        CaseAnswer answer = CaseAnswer.of(FOLDER, "simulate scenario.yaml hpa.yaml");

        assertEquals(20, answer.number("/demand/0/peakReplicas"));
        assertEquals(2, answer.number("/demand/0/lastReplicas"));
        assertTrue(answer.number("/demand/0/queue/answerMaxSeconds") < 120);
    }
}
