package dev.bellows.simulator.controllers.podautoscalers;

import static dev.bellows.simulator.history.figures.FigureSource.max;
import static dev.bellows.simulator.history.figures.FigureSource.sum;

import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.history.BacklogHistory;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.history.figures.Figure;
import dev.bellows.simulator.history.figures.Figure.Unit;
import dev.bellows.simulator.history.figures.FigureSource;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How well the workloads that have a demand or a pod autoscaler served. */
final class PodAutoscalerFigures implements FigureSource {
    private static final Figure UNSERVED_SHARE =
            Figure.of("unservedShare", "Unserved demand", Unit.SHARE).asHarm();
    private static final Figure UNSERVED_REQUESTS = Figure.of("unservedRequests", "Unserved requests", Unit.COUNT);
    private static final Figure SATURATED = Figure.of("saturatedSeconds", "Time saturated", Unit.SECONDS);
    private static final Figure MEAN_REPLICAS = Figure.of("meanReplicas", "Mean replicas", Unit.COUNT);
    private static final Figure OOM_KILLS = Figure.of("oomKills", "OOM kills", Unit.COUNT);
    private static final Figure ANSWER_MEAN =
            Figure.of("answerMeanSeconds", "Mean answer", Unit.SECONDS).asHarm();
    private static final Figure ANSWER_P99 =
            Figure.of("answerP99Seconds", "p99 answer", Unit.SECONDS).asHarm();
    private static final Figure ANSWER_MAX = Figure.of("answerMaxSeconds", "Slowest answer", Unit.SECONDS);
    private static final Figure PEAK_BACKLOG = Figure.of("peakBacklog", "Peak backlog", Unit.COUNT);
    private static final Figure UNANSWERED = Figure.of("unansweredMessages", "Unanswered", Unit.COUNT);

    @Override
    public List<Figure> figures() {
        return List.of(
                UNSERVED_SHARE,
                UNSERVED_REQUESTS,
                SATURATED,
                ANSWER_MEAN,
                ANSWER_P99,
                ANSWER_MAX,
                PEAK_BACKLOG,
                UNANSWERED,
                MEAN_REPLICAS,
                OOM_KILLS);
    }

    @Override
    public void measure(Activity activity, Map<Figure, Double> values) {
        List<WorkloadHistory> workloads = activity.workloads();
        double requests = sum(
                workloads,
                workload ->
                        workload.backlog().isPresent() ? 0 : workload.served().requests());
        if (requests > 0) {
            double unserved = sum(workloads, workload -> workload.served().unserved());
            values.put(UNSERVED_SHARE, unserved / requests);
            values.put(UNSERVED_REQUESTS, unserved);
            values.put(SATURATED, max(workloads, workload ->
                    (double) workload.served().saturatedSeconds()));
        }
        List<BacklogHistory> queues = workloads.stream()
                .flatMap(workload -> workload.backlog().stream())
                .toList();
        if (!queues.isEmpty()) {
            values.put(ANSWER_MEAN, max(queues, queue -> queue.timeToAnswer().mean()));
            values.put(ANSWER_P99, max(queues, queue -> queue.timeToAnswer().p99()));
            values.put(ANSWER_MAX, max(queues, queue -> queue.timeToAnswer().max()));
            values.put(PEAK_BACKLOG, max(queues, queue -> (double) queue.peakBacklog()));
            values.put(UNANSWERED, sum(queues, queue -> (double) queue.unanswered()));
        }
        if (!workloads.isEmpty()) {
            values.put(MEAN_REPLICAS, sum(workloads, workload -> workload.pods().meanReplicas()));
            values.put(OOM_KILLS, sum(workloads, workload ->
                    (double) workload.served().oomKills()));
        }
    }

    @Override
    public void measureHarmsByObject(Activity activity, Map<Figure, Double> values) {
        if (activity.workloads().size() > 1) {
            for (WorkloadHistory workload : activity.workloads()) {
                if (workload.backlog().isPresent()) {
                    String name = workload.workload().qualifiedName();
                    BacklogHistory.TimeToAnswer times = workload.backlog().get().timeToAnswer();
                    values.merge(ANSWER_MEAN.forObject(name), times.mean(), Math::max);
                    values.merge(ANSWER_P99.forObject(name), times.p99(), Math::max);
                    continue;
                }
                WorkloadHistory.Served served = workload.served();
                values.merge(
                        UNSERVED_SHARE.forObject(workload.workload().qualifiedName()),
                        served.unserved() / Math.max(1, served.requests()),
                        Math::max);
            }
        }
    }

    @Override
    public Stream<Ref> measuredWorkloads(Activity activity) {
        return activity.workloads().stream()
                .filter(workload ->
                        workload.served().requests() > 0 || workload.backlog().isPresent())
                .map(WorkloadHistory::workload);
    }

    @Override
    public Effort effort(Activity activity) {
        return new Effort(activity.workloads().size(), 0);
    }
}
