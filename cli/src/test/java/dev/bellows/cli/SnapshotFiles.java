package dev.bellows.cli;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.JsonLine;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.loader.ControllerInputs;
import dev.bellows.scenarios.loader.snapshot.SnapshotContents;
import dev.bellows.scenarios.loader.snapshot.SnapshotWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Makes snapshots of dumps, with no server. */
final class SnapshotFiles {
    static final SnapshotContents CONTENTS = ControllerInputs.ALL.snapshotContents();

    private SnapshotFiles() {}

    /** Of a cluster that serves every kind and forbids nothing. */
    static String of(String dump) {
        return of(dump, CONTENTS, writer -> {
            CONTENTS.kinds().forEach(writer::listed);
            writer.configMaps().forEach(writer::fetched);
        });
    }

    static String of(String dump, SnapshotContents contents, Consumer<SnapshotWriter> answers) {
        StringWriter text = new StringWriter();
        SnapshotWriter writer = new SnapshotWriter(text, contents);
        try {
            for (Document object : objects(dump)) {
                writer.add(object.apiVersion(), object.kind(), JsonLine.of(object));
            }
            answers.accept(writer);
            writer.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    static List<Document> objects(String text) {
        List<Document> objects = new ArrayList<>();
        Source.text("dump", text).read(objects::add);
        return objects;
    }
}
