package dev.bellows.cli.history;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.cli.Run;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedNode;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedWorkload;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RequestChange;
import dev.bellows.scenarios.timeline.recorded.ReplicaChanges;
import dev.bellows.simulator.model.Ref;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Loads the replicas, revisions and nodes of histories into a real Prometheus, and has {@code bellows history} fetch them back. */
public final class ThroughPrometheus {
    private ThroughPrometheus() {}

    /** Writes {@code NAME.json} into the folder for each cluster, with a sample each second. */
    public static void fetch(Map<String, ClusterHistory> clusters, Path folder)
            throws IOException, InterruptedException {
        MadeUpMetrics metrics = new MadeUpMetrics(1);
        clusters.forEach((name, history) -> {
            // So that the span begins before the first workload or node does.
            metrics.add(
                    "kube_deployment_spec_replicas",
                    "cluster=" + name + ",namespace=kube-system,deployment=idle",
                    0,
                    history.seconds() + 1,
                    0);
            history.workloads().forEach(workload -> add(workload, "cluster=" + name, history.seconds(), metrics));
            history.nodes().forEach(node -> add(node, "cluster=" + name, history.seconds(), metrics));
        });
        try (LoopbackPrometheus prometheus = new LoopbackPrometheus(folder, metrics)) {
            clusters.forEach((name, history) -> {
                Run run = LoopbackPrometheus.history(
                        prometheus.url(),
                        history.seconds(),
                        "--step=1s",
                        "--match=cluster=\"" + name + "\"",
                        "--out=" + folder.resolve(name + ".json"));
                assertEquals(0, run.code(), run.err());
            });
        }
    }

    private static void add(RecordedWorkload workload, String cluster, long end, MadeUpMetrics metrics) {
        Ref ref = workload.ref();
        boolean isDeployment = ref.kind().equals(Ref.DEPLOYMENT);
        String metric = isDeployment ? "kube_deployment_spec_replicas" : "kube_statefulset_replicas";
        String labels = cluster + ",namespace=" + ref.namespace() + (isDeployment ? ",deployment=" : ",statefulset=")
                + ref.name();
        ReplicaChanges replicas = workload.replicas();
        for (int i = 0; i < replicas.size(); i++) {
            long to = i + 1 < replicas.size() ? replicas.second(i + 1) : end + 1;
            metrics.add(metric, labels, replicas.second(i), to, replicas.count(i));
        }
        List<RequestChange> revisions = workload.requests();
        for (int i = 0; i < revisions.size(); i++) {
            long from = Math.max(replicas.second(0), revisions.get(i).at());
            long to = i + 1 < revisions.size() ? revisions.get(i + 1).at() : end + 1;
            String name = ref.name() + "-" + i;
            String pod = cluster + ",namespace=" + ref.namespace() + ",pod=" + name;
            String owner = isDeployment ? "ReplicaSet,owner_name=" + name : "StatefulSet,owner_name=" + ref.name();
            metrics.add("kube_pod_owner", pod + ",owner_kind=" + owner, from, to, 1)
                    .add(
                            "kube_pod_container_resource_requests",
                            pod + ",container=app,resource=cpu",
                            from,
                            to,
                            revisions.get(i).requests().cpuMillis() / 1000.0);
        }
    }

    private static void add(RecordedNode node, String cluster, long end, MadeUpMetrics metrics) {
        String labels = cluster + ",node=" + node.name();
        long to = node.to() == end ? end + 1 : node.to();
        StringBuilder exported = new StringBuilder(labels);
        node.labels().forEach((key, value) -> exported.append(",label_" + key.replaceAll("\\W", "_") + "=" + value));
        // The recordings' nodes registered 15 s before they were ready, and were tainted before their deletion.
        node.taintKeys().forEach(key -> metrics.add("kube_node_spec_taint", labels + ",key=" + key, to - 5, to, 1));
        metrics.add("kube_node_info", labels, Math.max(0, node.from() - 15), to, 1)
                .add("kube_node_status_condition", labels + ",condition=Ready,status=true", node.from(), to, 1)
                .add("kube_node_labels", exported.toString(), node.from(), to, 1)
                .add(
                        "kube_node_status_capacity",
                        labels + ",resource=cpu",
                        node.from(),
                        to,
                        node.capacity().cpuMillis() / 1000.0)
                .add("kube_node_status_capacity", labels + ",resource=memory", node.from(), to, (double)
                        node.capacity().memoryBytes());
    }
}
