package dev.bellows.cli.option;

import dev.bellows.cli.io.Environment;
import dev.bellows.cli.io.UsageException;
import dev.bellows.scenarios.remote.apiserver.ClusterAccess;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whether {@code serve} follows a cluster, and which. */
public final class WatchOptions {
    @Option(
            names = "--watch-cluster",
            order = 5,
            description = "Follow the nodes, DaemonSets and pods through the API server, for the expanders.")
    public boolean enabled;

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            order = 5,
            description = "Of that cluster. The default is kubectl's; in a pod, its service account.")
    @Nullable
    Path kubeconfig;

    @Option(names = "--context", paramLabel = "NAME", order = 5, description = "The default is the current one.")
    @Nullable
    String context;

    /** The cluster to follow, if one is asked for. It opens no connection. */
    public Optional<ClusterAccess> access(Environment environment) {
        if (enabled) {
            return Optional.of(ClusterAccess.find(
                    Optional.ofNullable(kubeconfig), Optional.ofNullable(context), environment.variables()));
        }
        if (kubeconfig != null || context != null) {
            throw new UsageException("--kubeconfig and --context need --watch-cluster");
        }
        return Optional.empty();
    }
}
