package dev.bellows.scenarios.remote.watch;

import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.scenarios.remote.apiserver.ApiClient;
import dev.bellows.scenarios.remote.apiserver.ApiResource;
import dev.bellows.scenarios.remote.apiserver.ClusterAccess;
import dev.bellows.scenarios.remote.watch.WatchedResource.Contents;
import dev.bellows.scenarios.serve.cluster.ObservedCluster;
import dev.bellows.scenarios.serve.cluster.ObservedObjectReader;
import dev.bellows.scenarios.serve.cluster.ObservedPod;
import dev.bellows.simulator.model.DaemonSet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** Follows a cluster on threads of its own, so that reading its state never waits for the API server. */
public final class ClusterWatcher implements AutoCloseable {
    private static final String UNFINISHED = "status.phase!=Succeeded,status.phase!=Failed";
    private static final Duration MIN_REST = Duration.ofMillis(200);
    private static final Duration MAX_REST = Duration.ofSeconds(5);

    /** In a large, busy cluster, summing up takes only a small share of a core. */
    private static final int REST_PER_WORK = 10;

    private interface Loop {
        void run() throws InterruptedException;
    }

    /** The state, and how each resource stood when it was summed up. */
    private record Summary(ObservedCluster cluster, List<Boolean> listed, Optional<String> failure) {}

    private final ClusterAccess access;
    private final LongSupplier nanoTime;
    private final Semaphore changes = new Semaphore(0);
    private final List<ApiClient> clients = new ArrayList<>();
    private final List<Thread> threads = new ArrayList<>();
    private final WatchedResource<NodeObject> nodes;
    private final WatchedResource<DaemonSet> daemonSets;
    private final WatchedResource<ObservedPod> pods;

    private volatile Summary summary =
            new Summary(ObservedCluster.UNKNOWN, List.of(false, false, false), Optional.empty());

    /** Opens no connection before {@link #start()}. */
    public ClusterWatcher(ClusterAccess access, LongSupplier nanoTime) {
        this.access = access;
        this.nanoTime = nanoTime;
        ObservedObjectReader reader = new ObservedObjectReader();
        nodes = watched(ApiResource.NODES, "", reader::node);
        daemonSets = watched(ApiResource.DAEMON_SETS, "", reader::daemonSet);
        pods = watched(ApiResource.PODS, UNFINISHED, reader::pod);
    }

    /** Each has a client of its own, as renewing credentials ends a client's other requests. */
    private <T> WatchedResource<T> watched(
            ApiResource resource, String fieldSelector, Function<String, Optional<T>> reader) {
        ApiClient client = new ApiClient(access, ApiClient.DEFAULT_TIME_LIMIT);
        clients.add(client);
        return new WatchedResource<>(
                resource.plural(),
                ResourceFeed.of(client, resource, fieldSelector),
                reader,
                nanoTime,
                changes::release);
    }

    public void start() {
        spawn("watch-nodes", nodes::follow);
        spawn("watch-daemonsets", daemonSets::follow);
        spawn("watch-pods", pods::follow);
        spawn("sum-up-cluster", this::keepSummingUp);
    }

    public ObservedCluster cluster() {
        return summary.cluster();
    }

    /** Of the nodes, the DaemonSets and the pods. A resource has an age once it is in {@link #cluster()}. */
    public List<WatchStatus> statuses() {
        Summary current = summary;
        List<WatchStatus> statuses = new ArrayList<>();
        for (WatchedResource<?> resource : List.of(nodes, daemonSets, pods)) {
            WatchStatus status = resource.status();
            statuses.add(new WatchStatus(
                    status.resource(),
                    current.listed().get(statuses.size()) ? status.age() : Optional.empty(),
                    status.failure().or(current::failure),
                    status.unreadable()));
        }
        return statuses;
    }

    private void keepSummingUp() throws InterruptedException {
        while (true) {
            changes.acquire();
            changes.drainPermits();
            long start = nanoTime.getAsLong();
            try {
                summary = sumUp();
            } catch (RuntimeException e) {
                Summary last = summary;
                summary = new Summary(
                        last.cluster(), last.listed(), Optional.of("the objects cannot be summed up: " + e));
            }
            long rest = REST_PER_WORK * (nanoTime.getAsLong() - start);
            TimeUnit.NANOSECONDS.sleep(Math.min(MAX_REST.toNanos(), Math.max(MIN_REST.toNanos(), rest)));
        }
    }

    private Summary sumUp() {
        Optional<Contents<NodeObject>> listedNodes = nodes.contents();
        Optional<List<DaemonSet>> listedSets = daemonSets.contents().map(Contents::objects);
        Optional<List<ObservedPod>> listedPods = pods.contents().map(Contents::objects);
        return new Summary(
                new ObservedCluster(
                        listedNodes.map(all -> OptionalInt.of(all.count())).orElse(OptionalInt.empty()),
                        listedNodes.map(Contents::objects).orElse(List.of()),
                        listedSets,
                        listedPods),
                List.of(listedNodes.isPresent(), listedSets.isPresent(), listedPods.isPresent()),
                Optional.empty());
    }

    private void spawn(String name, Loop loop) {
        Thread thread = new Thread(
                () -> {
                    try {
                        loop.run();
                    } catch (InterruptedException closed) {
                        Thread.currentThread().interrupt();
                    }
                },
                name);
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
    }

    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
        clients.forEach(ApiClient::close);
    }
}
