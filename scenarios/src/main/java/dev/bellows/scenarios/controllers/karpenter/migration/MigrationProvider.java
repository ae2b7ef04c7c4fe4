package dev.bellows.scenarios.controllers.karpenter.migration;

import dev.bellows.scenarios.controllers.karpenter.machines.NodeClassKind;
import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.simulator.model.Requirement;
import java.util.List;

/** What differs between Karpenter's providers in the objects that are made of a group. */
interface MigrationProvider {
    String apiVersion();

    NodeClassKind nodeClassKind();

    /** The {@code spec} of a node class whose nodes are like the group's. */
    MappingBuilder nodeClassSpec(MovedGroup group);

    /** The machines that Karpenter may choose from. They include the group's own. */
    List<Requirement> machines(MovedGroup group);

    /** Whether the provider gives its nodes this label itself. */
    boolean sets(String label);

    /** Whether a NodePool may not set this label. */
    boolean restricts(String label);

    /** What the user has to look at in a node class before applying it. */
    String toFillIn();
}
