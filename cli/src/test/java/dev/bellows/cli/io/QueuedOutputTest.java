package dev.bellows.cli.io;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueuedOutputTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** A bar ends a line, and a space ends a write. The queue holds 8 bytes. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            one|two|,                 one|two|,           0
            o ne|t wo|,               one|two|,           0
            one|two|six|ten|,         one|two|,           2
            one|toolong|two|,         one|two|,           1
            longerthanthequeue|one|,  longerthanthequeue|, 1
            one|end,                  one|end,            0
            """)
    void whileNobodyReadsLinesAreKeptOrDroppedWhole(String writes, String arrives, int dropped) throws IOException {
        ByteArrayOutputStream target = new ByteArrayOutputStream();
        QueuedOutput output = new QueuedOutput(target, 8);
        output.startQueueing();

        // The target's writes wait for this lock.
        synchronized (target) {
            for (String text : writes.replace('|', '\n').split(" ", -1)) {
                output.write(text.getBytes(StandardCharsets.UTF_8));
                output.flush();
            }
        }
        output.drain(PATIENCE);

        assertEquals(arrives, target.toString(StandardCharsets.UTF_8).replace('\n', '|'));
        assertEquals(dropped, output.droppedLines());
    }

    @Test
    void linesThatCannotBeWrittenAreCounted() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        QueuedOutput output = new QueuedOutput(closed, 8);
        output.startQueueing();

        output.write("one\ntwo\n".getBytes(StandardCharsets.UTF_8));
        output.drain(PATIENCE);

        assertEquals(2, output.droppedLines());
    }
}
