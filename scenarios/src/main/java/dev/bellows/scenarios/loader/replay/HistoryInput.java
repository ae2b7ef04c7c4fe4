package dev.bellows.scenarios.loader.replay;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory;
import dev.bellows.scenarios.timeline.recorded.HistoryReader;
import dev.bellows.simulator.model.Ref;
import java.util.Optional;

/** Picks the history out of a load's documents, and watches the others for what the user has changed. */
public final class HistoryInput {
    private final ObjectEdits edits;
    private Optional<ClusterHistory> history = Optional.empty();
    private Location place = Location.NOWHERE;
    private boolean ignored;

    public HistoryInput(String defaultNamespace) {
        edits = new ObjectEdits(defaultNamespace);
    }

    /** Reads the document if it is a history, and says whether it is. */
    public boolean add(Document document) {
        if (!HistoryReader.isHistory(document)) {
            return false;
        }
        if (history.isPresent()) {
            throw new InputException(
                    document.location(),
                    "a second history; the first is " + place.file() + ". Give Bellows one at a time");
        }
        history = Optional.of(HistoryReader.read(document));
        place = Location.of(document.location().file(), 0);
        return true;
    }

    /** Sees an object as it was given, and as {@code --set} has left it. */
    public void noteObject(Document given, Document edited) {
        edits.note(given);
        if (!edited.equals(given)) {
            edits.note(edited);
        }
    }

    /** Sees an object that a change deletes. */
    public void noteRemoved(Document object) {
        edits.noteRemoved(object);
    }

    /** A change gives the workload another name, under which its record goes on. */
    public void noteRenamed(Ref old, Ref renamed) {
        edits.noteRenamed(old, renamed);
    }

    /** For a question about the present. The history is still checked. */
    public void ignore() {
        ignored = true;
    }

    /** Absent if there is nothing to replay. */
    public Optional<Replay> replay(Warnings warnings) {
        return history.filter(found -> !ignored)
                .map(found -> new Replay(edits.renamedIn(found), place, edits, warnings));
    }
}
