package dev.bellows.scenarios;

import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.loader.ReleaseFiles;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Collects a change to a cluster, for {@link Scenario.Loader#loadChange}: the manifests of a release before and after
 * it, and values to set. What {@code before} holds and {@code after} lacks is deleted.
 */
public final class ProposedChange {
    final ReleaseFiles before = new ReleaseFiles();
    final ReleaseFiles after = new ReleaseFiles();
    final List<Map.Entry<String, String>> settings = new ArrayList<>();

    private ProposedChange() {}

    /** Starts with no change at all. */
    public static ProposedChange create() {
        return new ProposedChange();
    }

    /** Adds a file or a folder of the manifests as they were, as {@code --before} does. */
    public ProposedChange before(Path path) {
        before.add(path);
        return this;
    }

    /** The same from a stream, which is read to its end and left open. Messages call it {@code name}. */
    public ProposedChange before(String name, InputStream stream) {
        before.add(Source.stream(name, stream));
        return this;
    }

    /** Adds a file or a folder of the manifests to apply, as {@code --after} does. */
    public ProposedChange after(Path path) {
        after.add(path);
        return this;
    }

    /** The same from a stream, which is read to its end and left open. Messages call it {@code name}. */
    public ProposedChange after(String name, InputStream stream) {
        after.add(Source.stream(name, stream));
        return this;
    }

    /** Changes one value as part of the change, where {@link Scenario.Loader#set} holds with and without it. */
    public ProposedChange set(String key, String value) {
        settings.add(Map.entry(key, value));
        return this;
    }
}
