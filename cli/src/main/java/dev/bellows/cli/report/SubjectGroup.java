package dev.bellows.cli.report;

import dev.bellows.simulator.history.Simulation;
import java.util.ArrayList;
import java.util.List;

/**
 * Things of one kind, each with its own charts, tables and events, as one panel of bounded size. The first few keep
 * their detail; the others share the room that is left.
 *
 * @param align with {@code headers}, of the table that has each subject's row
 * @param events what the subjects' events are called, as a title
 * @param subjects those that matter most first
 */
record SubjectGroup(
        String title, String note, String align, List<String> headers, String events, List<Subject> subjects) {
    private static final int MOST_SUBJECTS = 500;
    private static final int FEATURED = 5;
    /** For the featured subjects, and as much again for the others. */
    private static final int VALUES = 250_000;

    private static final int LOG_BYTES = 350_000;

    Panel.Subjects panel(Simulation simulation) {
        List<Subject> shown = new Cut<>(subjects, MOST_SUBJECTS).shown();
        int featured = Math.min(FEATURED, shown.size());
        List<Panel.Shown> packed = new ArrayList<>(pack(shown.subList(0, featured), simulation));
        packed.addAll(pack(shown.subList(featured, shown.size()), simulation));
        Grid grid = new Grid(align, headers, subjects.stream().map(Subject::row).toList());
        return new Panel.Subjects(
                title,
                events,
                simulation.start().getEpochSecond(),
                simulation.durationSeconds(),
                grid.wide(title, note),
                packed);
    }

    private static List<Panel.Shown> pack(List<Subject> some, Simulation simulation) {
        int curves = some.stream()
                .flatMap(subject -> subject.charts().stream())
                .mapToInt(chart -> chart.plots().size())
                .sum();
        Levels levels = new Levels(simulation, Math.max(1, Math.min(Course.MOST_STEPS, VALUES / Math.max(1, curves))));
        return some.stream()
                .map(subject -> new Panel.Shown(
                        subject.name(),
                        levels.stepSeconds(),
                        subject.charts().stream()
                                .map(chart -> new Panel.PackedLane(
                                        chart.title(),
                                        chart.scale(),
                                        chart.plots().stream().map(levels::pack).toList()))
                                .toList(),
                        subject.tables(),
                        Log.plain(subject.events(), LOG_BYTES / some.size())))
                .toList();
    }
}
