package dev.bellows.scenarios.loader.snapshot;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows the snapshots among the inputs of one load: refuses one that is not whole, and warns of what the others lack. */
public final class SnapshotRecords {
    private final List<Document> ends = new ArrayList<>();
    private final List<String> clusterNames = new ArrayList<>();
    private final Set<String> suppliedConfigMaps = new HashSet<>();

    /** The start of the snapshot that is being read. */
    private @Nullable Location open;

    /**
     * Takes every object in order, and returns whether it is a snapshot's record.
     *
     * @throws InputException for a version that is not known, or a snapshot that was cut short
     */
    public boolean add(Document object) {
        if (!SnapshotFormat.isRecord(object)) {
            if (open == null && object.kind().equals(SnapshotContents.CONFIG_MAP.kind())) {
                suppliedConfigMaps.add(object.name());
            }
            return false;
        }
        if (!object.apiVersion().equals(SnapshotFormat.API_VERSION)) {
            throw new InputException(
                    Location.of(object.location().file(), 0),
                    "this snapshot is in the format " + object.apiVersion() + ", and this release reads "
                            + SnapshotFormat.API_VERSION
                            + "; upgrade Bellows, or take the snapshot again with this release");
        }
        if (object.root()
                .get("kind")
                .oneOf(List.of(SnapshotFormat.START, SnapshotFormat.END))
                .equals(SnapshotFormat.START)) {
            checkWhole();
            open = Location.of(object.location().file(), 0);
            object.root().get(SnapshotFormat.CLUSTER).optional(Value::text).ifPresent(clusterNames::add);
        } else if (open == null || !object.root().get(SnapshotFormat.WHOLE).booleanOr(false)) {
            throw cutShort(Location.of(object.location().file(), 0));
        } else {
            open = null;
            ends.add(object);
        }
        return true;
    }

    /** That of the first snapshot that has one. */
    public Optional<String> clusterName() {
        return clusterNames.stream().findFirst();
    }

    /** Call it at the end of each input. */
    public void checkWhole() {
        if (open != null) {
            throw cutShort(open);
        }
    }

    /** Call it after the last input. */
    public void warn(Supplier<SnapshotContents> contents, Warnings warnings, Warnings ofSimulation) {
        for (Document end : ends) {
            SnapshotGaps gaps = new SnapshotGaps(end, contents.get(), warnings);
            gaps.warnOfKinds();
            gaps.warnOfConfigMaps(suppliedConfigMaps);
            gaps.warnOfFields();
            gaps.warnOfOwners(ofSimulation);
        }
    }

    private static InputException cutShort(Location file) {
        return new InputException(
                file,
                "this snapshot was cut short, so objects are missing; see what bellows snapshot said, and take it again");
    }
}
