package dev.bellows.cli.view.controller;

import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.TextPage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** What a node autoscaler other than the Cluster Autoscaler did in a plan. It is shown as part of the decision. */
public interface NodeAutoscalerSection {
    /** What it calls its node groups, such as "NodePool". */
    String groupNoun();

    /** Its part of the plan's node groups, whose growth it shows itself. */
    List<String> nodeGroups();

    /** Such as "Karpenter launches 3 nodes, for 0.40 an hour"; absent if it adds none. */
    Optional<String> growth(OptionalDouble hourlyAdded);

    /** What it is about to do to existing nodes, as a clause. */
    Optional<String> removal();

    /** Prints the table of its new nodes, which follows the headline. */
    void writeNewNodes(TextPage page);

    /** Prints the reasons for those, which follow the decision. */
    void writeReasons(TextPage page);

    /** Prints what it is about to do to existing nodes, ahead of why the others stay. */
    void writeRemovals(TextPage page);

    /** What it has to say of some nodes beside their verdicts, by their names, as clauses. */
    Map<String, List<String>> nodeNotes();

    /** Adds its fields to the object of {@code plan -o json}. */
    void writeJson(JsonOutput json);

    /** Its new nodes and its removals, for the report. */
    List<Panel> panels();
}
