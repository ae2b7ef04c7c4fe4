package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The little that is kept of each live Pod. A dump has very many, so what is absent is null. */
record PodObject(
        String name,
        PodTemplate template,
        @Nullable Ref controller,
        @Nullable String node,
        boolean ready,
        @Nullable Instant created,
        @Nullable Instant started,
        @Nullable Instant deleted,
        @Nullable Ref operatorRole) {
    PodObject operatedAs(Ref role) {
        return new PodObject(name, template, controller, node, ready, created, started, deleted, role);
    }

    Pod toPod(PodShape shape, @Nullable Ref workload) {
        return Pod.builder(name, shape)
                .controller(controller)
                .workload(workload)
                .node(node)
                .ready(ready)
                .created(created)
                .started(started)
                .deleted(deleted)
                .build();
    }

    boolean isGated() {
        return node == null && template.isGated();
    }
}
