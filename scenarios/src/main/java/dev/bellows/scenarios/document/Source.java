package dev.bellows.scenarios.document;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import tools.jackson.core.JsonToken;

/** One input to read objects from: a file, a stream or a text. */
public final class Source {
    private interface Opener {
        InputStream open() throws IOException;
    }

    private static final int MAX_BYTES_KEPT = 1 << 30;

    private final String name;
    private final @Nullable Path path;
    private final boolean isText;
    private final Opener opener;

    private Source(String name, @Nullable Path path, boolean isText, Opener opener) {
        this.isText = isText;
        this.name = name;
        this.path = path;
        this.opener = opener;
    }

    /** A file, or a pipe such as the shell's {@code <(command)}. {@link Folders} finds the files in a folder. */
    public static Source file(Path path) {
        return new Source(path.toString(), path, false, () -> {
            if (Files.size(path) > InputLimits.FILE_CHARACTERS) {
                throw tooLarge(path.toString());
            }
            // A channel's stream asks for its position, which a pipe refuses.
            return Files.isRegularFile(path) ? Files.newInputStream(path) : new FileInputStream(path.toFile());
        });
    }

    /** A stream, which is read to its end and left open. */
    public static Source stream(String name, InputStream stream) {
        return new Source(name, null, false, () -> new FilterInputStream(stream) {
            @Override
            public void close() {}
        });
    }

    public static Source text(String name, String text) {
        return new Source(name, null, true, () -> new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** What messages call this input. */
    public String name() {
        return name;
    }

    /** The file, unless this is a stream, a text or a pipe. */
    public Optional<Path> regularFile() {
        return Optional.ofNullable(path).filter(Files::isRegularFile);
    }

    /** Whether it can be read more than once. */
    public boolean isRepeatable() {
        return isText || regularFile().isPresent();
    }

    /** Reads it to its end, and gives a source of the same bytes that can be read again. */
    public Source inMemory() {
        try (InputStream input = opener.open()) {
            // Buffered, as a file's own readNBytes seeks, which a pipe refuses.
            byte[] bytes = new BufferedInputStream(input).readNBytes(MAX_BYTES_KEPT + 1);
            if (bytes.length > MAX_BYTES_KEPT) {
                throw new InputException(Location.of(name, 0), "is over 1 GiB, too much to keep; save it as a file");
            }
            return new Source(name, null, true, () -> new ByteArrayInputStream(bytes));
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    /** Hands on the objects one at a time, in order, with lists replaced by their items. */
    public void read(Consumer<Document> consumer) {
        parse(tokens -> new ObjectReader(tokens, name).read(consumer));
    }

    /** The input as one plain value, absent if it is empty: for YAML inside a string, such as a ConfigMap's. */
    public Value value() {
        return new Value(new Document(Mapping.empty(name, 0), false), tree());
    }

    /** False if this input surely does not hold the word. Looking through a file is much quicker than parsing it. */
    public boolean mayContain(String word) {
        if (!isRepeatable()) {
            return true;
        }
        try (InputStream bytes = opener.open()) {
            Reader text = new YamlUnicodeReader(bytes);
            char[] buffer = new char[1 << 16];
            String tail = "";
            for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
                String chunk = tail.concat(new String(buffer, 0, count));
                if (chunk.contains(word)) {
                    return true;
                }
                tail = chunk.substring(Math.max(0, chunk.length() - word.length()));
            }
            return false;
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    /** The first value in the input. */
    Tree tree() {
        List<Tree> trees = new ArrayList<>();
        parse(tokens -> {
            TreeBuilder builder = new TreeBuilder(tokens, name);
            for (JsonToken token = tokens.next(); token != null; token = tokens.next()) {
                trees.add(builder.read(token, tokens.line(), 0));
            }
        });
        return trees.isEmpty() ? new Scalar(Scalar.Type.NULL, "", name, 0) : trees.get(0);
    }

    private void parse(Consumer<Tokens> reader) {
        try (InputStream bytes = opener.open();
                DocumentSegments input = new DocumentSegments(new YamlUnicodeReader(bytes), name)) {
            while (input.next()) {
                try (Tokens tokens = isJson(input) ? new JsonTokens(input, name) : new YamlTokens(input, name)) {
                    reader.accept(tokens);
                }
            }
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    private boolean isJson(DocumentSegments input) {
        return (input.first() == '{' || input.first() == '[')
                && (name.toLowerCase(Locale.ROOT).endsWith(".json") || JsonTokens.accepts(input.preview()));
    }

    static InputException tooLarge(String file) {
        return new InputException(
                Location.of(file, 0), "is larger than the limit of " + (InputLimits.FILE_CHARACTERS >> 30) + " GiB");
    }

    static InputException unreadable(String file, IOException e) {
        String problem;
        if (e instanceof CharacterCodingException) {
            problem =
                    "is not UTF-8 text: it is binary, compressed or in another encoding; unpack it, or save it as UTF-8";
        } else if (e instanceof NoSuchFileException) {
            problem = "no such file or folder";
        } else if (e instanceof AccessDeniedException) {
            problem = "cannot be read: permission denied";
        } else {
            problem = "cannot be read: "
                    + (e instanceof FileSystemException system ? system.getReason() : e.getMessage());
        }
        return new InputException(Location.of(file, 0), problem, e);
    }
}
