package dev.bellows.cli.serve;

import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.ServerStreamTracer;
import io.grpc.Status;
import io.grpc.health.v1.HealthGrpc;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Ends a call that lasts too long, so that half a request does not keep its buffers for good. */
final class CallDeadline extends ServerStreamTracer.Factory implements AutoCloseable {
    private final Duration limit;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1);

    CallDeadline(Duration limit) {
        this.limit = limit;
        timer.setRemoveOnCancelPolicy(true);
    }

    @Override
    public ServerStreamTracer newServerStreamTracer(String method, Metadata headers) {
        // A watch of the server's health is meant to stay open.
        return method.equals(HealthGrpc.getWatchMethod().getFullMethodName())
                ? new ServerStreamTracer() {}
                : new LimitedCall();
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private final class LimitedCall extends ServerStreamTracer {
        private volatile Context.@Nullable CancellableContext limited;

        @Override
        public Context filterContext(Context context) {
            Context.CancellableContext made = context.withDeadlineAfter(limit.toNanos(), TimeUnit.NANOSECONDS, timer);
            limited = made;
            return made;
        }

        @Override
        public void streamClosed(Status status) {
            Context.CancellableContext made = limited;
            if (made != null) {
                made.close();
            }
        }
    }
}
