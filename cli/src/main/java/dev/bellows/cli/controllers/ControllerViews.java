package dev.bellows.cli.controllers;

import dev.bellows.cli.controllers.agones.AgonesView;
import dev.bellows.cli.controllers.karpenter.KarpenterView;
import dev.bellows.cli.controllers.knative.KnativeView;
import dev.bellows.cli.controllers.kueue.KueueView;
import dev.bellows.cli.controllers.podautoscalers.PodAutoscalersView;
import dev.bellows.cli.controllers.proportional.ProportionalView;
import dev.bellows.cli.controllers.resourcequota.ResourceQuotaView;
import dev.bellows.cli.controllers.rollouts.RolloutsView;
import dev.bellows.cli.view.controller.ControllerView;
import java.util.List;
import java.util.function.Function;

/** The one list of the controllers that the commands show. */
public final class ControllerViews {

    /** In the order of their sections, JSON fields, CSV columns and gates. */
    public static final List<ControllerView> ALL = List.of(
            new PodAutoscalersView(), // HPA, VPA and MPA
            new RolloutsView(), // Argo's Rollouts
            new KnativeView(), // Knative Serving
            new AgonesView(), // game server fleets
            new KueueView(), // Job queues
            new ProportionalView(), // replicas that follow the nodes
            new ResourceQuotaView(), // pods that are refused
            new KarpenterView()); // NodePools

    private ControllerViews() {}

    /** What all of them supply of one thing, in their order. */
    public static <T> List<T> collect(Function<ControllerView, List<T>> supplied) {
        return ALL.stream()
                .flatMap(controller -> supplied.apply(controller).stream())
                .toList();
    }
}
