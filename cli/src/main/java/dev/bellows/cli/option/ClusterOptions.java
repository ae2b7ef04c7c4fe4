package dev.bellows.cli.option;

import dev.bellows.cli.io.Streams;
import dev.bellows.scenarios.remote.apiserver.ClusterAccess;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** kubectl's options for choosing a cluster. */
public final class ClusterOptions {
    @Option(
            names = "--context",
            paramLabel = "NAME",
            order = 20,
            description = "The kubeconfig's context. Default: its current one.")
    @Nullable
    String context;

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            order = 21,
            description = "Default: KUBECONFIG, then ~/.kube/config, then the pod's service account.")
    @Nullable
    Path kubeconfig;

    public boolean isAnyGiven() {
        return context != null || kubeconfig != null;
    }

    /** Finds the cluster, and names it on standard error. */
    public ClusterAccess find(Streams streams) {
        ClusterAccess access = ClusterAccess.find(
                Optional.ofNullable(kubeconfig),
                Optional.ofNullable(context),
                streams.environment().variables());
        streams.say("reading", "context " + access.context() + ", server " + access.server());
        return access;
    }
}
