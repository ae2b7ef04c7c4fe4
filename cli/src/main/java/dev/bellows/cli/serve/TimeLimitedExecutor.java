package dev.bellows.cli.serve;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Starts every task at once, and interrupts one that runs too long. When too many are running it interrupts the oldest,
 * so that stalled tasks can neither keep a new one waiting nor use up the threads.
 */
final class TimeLimitedExecutor implements Executor, AutoCloseable {
    private final int maxTasks;
    private final Duration limit;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1);
    private final Set<Thread> oldestFirst = new LinkedHashSet<>();

    TimeLimitedExecutor(int maxTasks, Duration limit) {
        this.maxTasks = maxTasks;
        this.limit = limit;
        timer.setRemoveOnCancelPolicy(true);
    }

    @Override
    public synchronized void execute(Runnable task) {
        if (oldestFirst.size() >= maxTasks) {
            Thread oldest = oldestFirst.iterator().next();
            oldestFirst.remove(oldest);
            oldest.interrupt();
        }
        Thread thread = new Thread(() -> run(task), "request");
        thread.setDaemon(true);
        oldestFirst.add(thread);
        thread.start();
    }

    private void run(Runnable task) {
        Thread thread = Thread.currentThread();
        Future<?> timeout;
        synchronized (this) {
            if (timer.isShutdown()) {
                return;
            }
            timeout = timer.schedule(thread::interrupt, limit.toNanos(), TimeUnit.NANOSECONDS);
        }
        try {
            task.run();
        } finally {
            timeout.cancel(false);
            synchronized (this) {
                oldestFirst.remove(thread);
            }
        }
    }

    @Override
    public synchronized void close() {
        timer.shutdownNow();
        oldestFirst.forEach(Thread::interrupt);
    }
}
