package dev.bellows.pricing.importer.download;

import dev.bellows.pricing.catalog.CatalogException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;

/** Opens and unpacks the files of an import, and refuses those that are empty or cannot be read. */
public final class Downloads {
    /** Reads an unpacked file, and returns the formats found in it. */
    @FunctionalInterface
    public interface FormatReader {
        List<String> read(String name, InputStream bytes) throws IOException;
    }

    private final FormatReader reader;
    private final LongConsumer counter;

    /** {@code counter} is told how many bytes each read takes, before any unpacking. */
    public Downloads(FormatReader reader, LongConsumer counter) {
        this.reader = reader;
        this.counter = counter;
    }

    /** Reads a file, and returns the formats found in it. */
    public List<String> read(Path path) {
        if (Files.isDirectory(path)) {
            throw new CatalogException(path.toString(), "is a folder; name the files in it");
        }
        try (InputStream raw = Files.newInputStream(path)) {
            return read(path.toString(), raw);
        } catch (IOException e) {
            throw DownloadErrors.of(path.toString(), e);
        }
    }

    /** Reads a stream without closing it, and returns the formats found in it. */
    public List<String> read(String name, InputStream raw) {
        try (PriceFile file = new PriceFile(name, raw, counter)) {
            if (file.head().isEmpty()) {
                throw new CatalogException(name, "is empty, so the command that should have written it failed");
            }
            return reader.read(name, file.bytes());
        } catch (IOException e) {
            throw DownloadErrors.of(name, e);
        } catch (UncheckedIOException e) {
            throw DownloadErrors.of(name, Objects.requireNonNull(e.getCause()));
        }
    }
}
