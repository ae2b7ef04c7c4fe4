package dev.bellows.cli.simulate;

import dev.bellows.cli.render.SafeText;
import dev.bellows.simulator.history.Curve;
import dev.bellows.simulator.history.Series;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.WorkloadHistory;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;

/** {@code simulate --timeline}: a row per step. The columns are a promise: add to them, but change none. */
public final class TimelineCsv {
    private static final CSVFormat FORMAT =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
    private static final int DECIMALS = 6;

    private record Column(String header, Curve curve) {}

    private TimelineCsv() {}

    public static void write(Simulation simulation, Writer out) throws IOException {
        List<String> header = new ArrayList<>(List.of(
                "atSeconds",
                "time",
                "nodes",
                "runningPods",
                "pendingPods",
                "mostPendingPods",
                "cpuUtilization",
                "memoryUtilization",
                "hourlyCost"));
        // No cell begins with a user's text, so none can be taken for a formula.
        simulation.nodeGroups().forEach(group -> header.add("nodes:" + SafeText.of(group.name())));
        List<Column> curves = new ArrayList<>();
        simulation.activity().workloads().forEach(workload -> addWorkload(workload, curves));
        curves.forEach(column -> header.add(SafeText.of(column.header())));
        FORMAT.printRecord(out, header.toArray());
        for (int step = 0; step < simulation.series().samples().size(); step++) {
            Series.Sample sample = simulation.series().samples().get(step);
            List<String> row = new ArrayList<>(List.of(
                    Long.toString(sample.atSeconds()),
                    simulation.start().plusSeconds(sample.atSeconds()).toString(),
                    number(Course.nodes(sample)),
                    number(sample.runningPods()),
                    number(sample.pendingPods()),
                    Integer.toString(sample.mostPending()),
                    number(sample.cpu()),
                    number(sample.memory()),
                    number(sample.hourlyCost().orElse(Double.NaN))));
            sample.nodes().forEach(nodes -> row.add(number(nodes)));
            for (Column column : curves) {
                row.add(number(column.curve().at(step)));
            }
            FORMAT.printRecord(out, row.toArray());
        }
    }

    private static void addWorkload(WorkloadHistory history, List<Column> columns) {
        String of = ":" + history.workload();
        WorkloadHistory.Course course = history.course();
        columns.add(new Column("demand" + of, course.demand()));
        columns.add(new Column("unserved" + of, course.unserved()));
        columns.add(new Column("replicas" + of, course.replicas()));
        columns.add(new Column("readyPods" + of, course.readyPods()));
        columns.add(new Column("cpuRequestMillis" + of, course.cpuRequestMillis()));
        columns.add(new Column("memoryRequestBytes" + of, course.memoryRequestBytes()));
        columns.add(new Column("cpuUtilization" + of, course.cpuUtilization()));
        columns.add(new Column("memoryUtilization" + of, course.memoryUtilization()));
        for (int index = 0; index < history.recommenders().size(); index++) {
            WorkloadHistory.Advice advice = history.recommenders().get(index);
            // By place, as one recommender may be listed twice with other options.
            String by = of + ":" + (index + 1);
            columns.add(new Column("advisedReplicas" + by, advice.replicas()));
            columns.add(new Column("advisedCpuMillis" + by, advice.cpuRequestMillis()));
            columns.add(new Column("advisedMemoryBytes" + by, advice.memoryRequestBytes()));
        }
    }

    private static String number(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(DECIMALS, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString()
                : "";
    }
}
