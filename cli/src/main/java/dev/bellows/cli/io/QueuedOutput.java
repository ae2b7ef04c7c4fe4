package dev.bellows.cli.io;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Writes straight through until {@link #startQueueing}. From then on no caller waits for the reader: whole lines go
 * into a bounded queue, which a thread of its own writes out, and a line that finds it full is dropped.
 */
final class QueuedOutput extends OutputStream {
    private final OutputStream target;
    private final int maxQueuedBytes;
    private final ByteArrayOutputStream unfinishedLine = new ByteArrayOutputStream();

    /** A line stays at the head until it is written, so an empty queue means that all has arrived. */
    private final Queue<byte[]> lines = new ArrayDeque<>();

    private long queuedBytes;
    private long droppedLines;
    private boolean gaveUpOnReader;
    private @Nullable Thread writer;
    private volatile boolean queueing;

    QueuedOutput(OutputStream target, int maxQueuedBytes) {
        this.target = target;
        this.maxQueuedBytes = maxQueuedBytes;
    }

    void startQueueing() {
        queueing = true;
    }

    /** Those that found the queue full, could not be written, or were left by {@link #drain}. */
    synchronized long droppedLines() {
        return droppedLines + (gaveUpOnReader ? lines.size() : 0);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (queueing) {
            queueLines(bytes, offset, offset + length);
        } else {
            target.write(bytes, offset, length);
        }
    }

    @Override
    public void flush() throws IOException {
        if (!queueing) {
            target.flush();
        }
    }

    /** Waits at most so long for the queue to be written. A reader that was too slow once is not waited for again. */
    synchronized void drain(Duration patience) {
        if (unfinishedLine.size() > 0) {
            endLine();
        }
        long end = System.nanoTime() + patience.toNanos();
        try {
            while (!lines.isEmpty() && !gaveUpOnReader) {
                long left = end - System.nanoTime();
                gaveUpOnReader = left <= 0;
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void queueLines(byte[] bytes, int from, int to) {
        int start = from;
        for (int i = from; i < to; i++) {
            if (bytes[i] == '\n') {
                unfinishedLine.write(bytes, start, i + 1 - start);
                endLine();
                start = i + 1;
            }
        }
        unfinishedLine.write(bytes, start, to - start);
    }

    private void endLine() {
        // An empty queue takes a line of any length, so that a reader who keeps up misses none.
        if (lines.isEmpty() || queuedBytes + unfinishedLine.size() <= maxQueuedBytes) {
            lines.add(unfinishedLine.toByteArray());
            queuedBytes += unfinishedLine.size();
            startWriter();
        } else {
            droppedLines++;
        }
        unfinishedLine.reset();
    }

    private void startWriter() {
        if (writer == null) {
            writer = new Thread(this::writeUntilEmpty, "output");
            writer.setDaemon(true);
            writer.start();
        }
        notifyAll();
    }

    private void writeUntilEmpty() {
        for (byte[] line = nextLine(); line != null; line = nextLine()) {
            boolean written = true;
            try {
                target.write(line);
                target.flush();
            } catch (IOException e) {
                written = false;
            }
            removeHead(written);
        }
    }

    /** Null ends the writer, once the stream has been quiet for a moment; the next line starts another. */
    private synchronized byte @Nullable [] nextLine() {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
        try {
            while (lines.isEmpty() && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (lines.isEmpty()) {
            writer = null;
        }
        return lines.peek();
    }

    private synchronized void removeHead(boolean written) {
        queuedBytes -= lines.remove().length;
        if (!written) {
            droppedLines++;
        }
        notifyAll();
    }
}
