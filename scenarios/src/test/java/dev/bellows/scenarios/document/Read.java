package dev.bellows.scenarios.document;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bellows.scenarios.input.InputException;
import java.util.ArrayList;
import java.util.List;

/** Short ways for tests to read a text. */
final class Read {
    private Read() {}

    static List<Document> all(Source source) {
        List<Document> documents = new ArrayList<>();
        source.read(documents::add);
        return documents;
    }

    static List<Document> all(String text) {
        return all(Source.text("in.yaml", text));
    }

    static List<String> titles(String text) {
        return all(text).stream().map(Document::title).toList();
    }

    static Value root(String text) {
        return all(text).get(0).root();
    }

    static InputException refusal(String text) {
        return assertThrows(InputException.class, () -> all(text));
    }
}
