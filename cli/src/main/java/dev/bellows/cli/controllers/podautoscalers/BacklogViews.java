package dev.bellows.cli.controllers.podautoscalers;

import dev.bellows.cli.view.controller.ControllerColumn;
import dev.bellows.cli.view.controller.ControllerTables;
import dev.bellows.cli.view.controller.GateMeasure;
import dev.bellows.cli.view.controller.TimelineColumn;
import dev.bellows.cli.view.html.Chart;
import dev.bellows.cli.view.html.Chart.Plot;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.text.IndicatorFormats;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.study.Indicator;
import dev.bellows.scenarios.study.Summary;
import dev.bellows.simulator.history.BacklogHistory;
import dev.bellows.simulator.history.BacklogHistory.TimeToAnswer;
import dev.bellows.simulator.history.WorkloadHistory;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** What the commands show of a demand that is a queue. */
final class BacklogViews {
    private static final String QUEUE = "demand with a queue";

    private BacklogViews() {}

    /** For the workloads that have a queue. */
    static ControllerTables.ColumnGroup<WorkloadHistory> columns(List<WorkloadHistory> queued) {
        long messages =
                queued.stream().mapToLong(one -> backlog(one).messages()).sum();
        long left = queued.stream().mapToLong(one -> backlog(one).unanswered()).sum();
        return new ControllerTables.ColumnGroup<>(
                "Queues: " + Words.count(messages, "message")
                        + ControllerTables.ofThem(
                                (double) left, (double) messages, "unanswered at the end", "all answered"),
                List.of(
                        count("Messages", BacklogHistory::messages),
                        count("Left", BacklogHistory::unanswered),
                        figure("Peak backlog", one -> Words.number(one.peakBacklog())),
                        time("Mean answer", TimeToAnswer::mean),
                        time("p99", TimeToAnswer::p99),
                        time("Worst", TimeToAnswer::max)),
                left == 0 ? "" : "A message that is left at the end counts with its age.");
    }

    static void writeJson(BacklogHistory backlog, JsonOutput json) {
        json.whole("messages", backlog.messages());
        json.whole("answeredMessages", backlog.answered());
        json.whole("unansweredMessages", backlog.unanswered());
        json.whole("redeliveredMessages", backlog.redelivered());
        json.number("meanBacklog", backlog.meanBacklog());
        json.whole("peakBacklog", backlog.peakBacklog());
        TimeToAnswer times = backlog.timeToAnswer();
        json.number("answerMeanSeconds", times.mean());
        json.number("answerP50Seconds", times.p50());
        json.number("answerP99Seconds", times.p99());
        json.number("answerMaxSeconds", times.max());
        json.number("oldestUnansweredSeconds", times.oldestUnanswered());
    }

    static List<TimelineColumn> csvColumns(BacklogHistory backlog, String suffix) {
        return List.of(
                new TimelineColumn("backlog" + suffix, backlog.course().backlog()),
                new TimelineColumn("answered" + suffix, backlog.course().answered()),
                new TimelineColumn(
                        "oldestMessageSeconds" + suffix, backlog.course().oldestSeconds()));
    }

    static List<Chart> charts(WorkloadHistory history) {
        BacklogHistory.Course curves = backlog(history).course();
        return List.of(
                new Chart(
                        "Messages a second",
                        Panel.Scale.AMOUNT,
                        new Plot("arrived", "series-0", history.course().demand()),
                        new Plot("answered", "series-2", curves.answered())),
                new Chart("Backlog", Panel.Scale.AMOUNT, new Plot("messages", "trouble", curves.backlog())),
                new Chart(
                        "Oldest waiting message, seconds",
                        Panel.Scale.AMOUNT,
                        new Plot("age", "trouble", curves.oldestSeconds())));
    }

    static List<GateMeasure<Summary>> gates() {
        return List.of(
                GateMeasure.of(
                        "backlog", Indicator.PEAK_BACKLOG, QUEUE, GateMeasure.saysCount("a queue held #", "message")),
                GateMeasure.of(
                        "unanswered",
                        Indicator.UNANSWERED_MESSAGES,
                        QUEUE,
                        GateMeasure.saysCount("the run ended with # unanswered", "message")),
                timeGate("answer-mean", Indicator.ANSWER_MEAN, "a queue's mean time to an answer is #"),
                timeGate("answer-p99", Indicator.ANSWER_P99, "a queue's p99 time to an answer is #"),
                timeGate("answer-max", Indicator.ANSWER_MAX, "the slowest message took #"));
    }

    private static GateMeasure<Summary> timeGate(String name, Indicator indicator, String sentence) {
        return GateMeasure.of(name, indicator, QUEUE, GateMeasure.says(sentence, IndicatorFormats::latency));
    }

    private static ControllerColumn<WorkloadHistory> count(String header, ToLongFunction<BacklogHistory> figure) {
        return ControllerColumn.<WorkloadHistory>count(header, one -> figure.applyAsLong(backlog(one)))
                .onlyFor(one -> one.backlog().isPresent());
    }

    private static ControllerColumn<WorkloadHistory> time(String header, ToDoubleFunction<TimeToAnswer> seconds) {
        return figure(
                header,
                one -> one.messages() == 0 ? "-" : IndicatorFormats.latency(seconds.applyAsDouble(one.timeToAnswer())));
    }

    private static ControllerColumn<WorkloadHistory> figure(String header, Function<BacklogHistory, String> cell) {
        return ControllerColumn.figure(header, one -> one.backlog().map(cell).orElse(""));
    }

    private static BacklogHistory backlog(WorkloadHistory history) {
        return history.backlog().orElseThrow();
    }
}
