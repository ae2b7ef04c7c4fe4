package dev.bellows.scenarios.loader;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Set;

/** What becomes of a dump's pods when a change deletes their node, as it does with the node's NodePool. */
record PodsOfDeletedNodes(Set<Ref> deleted) {
    private static final String NODE = "Node";
    private static final Set<String> ENDED = Set.of("Succeeded", "Failed");
    private static final Set<String> OWNERS_BY_NODE = Set.of(Ref.DAEMON_SET, NODE);

    /** A DaemonSet's pod or a static one goes with its node, and one that has ended needs no other. */
    boolean goes(Document object) {
        return hasLostItsNode(object)
                && (object.root()
                                .peek("status", "phase")
                                .filter(phase -> ENDED.contains(phase.textOr("")))
                                .isPresent()
                        || object.root().find("metadata", "ownerReferences").filter(Value::isList).stream()
                                .flatMap(owners -> owners.items().stream())
                                .flatMap(owner -> owner.peek("kind").stream())
                                .anyMatch(kind -> OWNERS_BY_NODE.contains(kind.textOr(""))));
    }

    /** Any other is pending again. */
    Document drained(Document object) {
        Value root = object.root();
        return hasLostItsNode(object)
                ? Values.document(Values.with(
                        root.without("status"),
                        List.of("spec"),
                        root.get("spec").without("nodeName")))
                : object;
    }

    private boolean hasLostItsNode(Document object) {
        return !deleted.isEmpty()
                && object.kind().equals(Ref.POD)
                && object.root()
                        .peek("spec", "nodeName")
                        .filter(node -> deleted.contains(new Ref(NODE, "", node.textOr(""))))
                        .isPresent();
    }
}
