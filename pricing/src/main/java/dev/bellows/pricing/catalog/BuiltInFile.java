package dev.bellows.pricing.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * Loads a built-in catalogue. Nearly every run needs one, and {@link CatalogReader} is slow to start, so this relies
 * on the files being plain: the first twelve columns in order, and no quotes. A test holds the two to the same result.
 */
final class BuiltInFile {
    private BuiltInFile() {}

    static InputStream open(Cloud cloud) {
        return Objects.requireNonNull(
                BuiltInFile.class.getResourceAsStream(cloud.id().concat(".csv")));
    }

    static Catalog load(Cloud cloud) {
        String[] lines;
        try (InputStream in = open(cloud)) {
            lines = new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n", 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<MachineType> types = new ArrayList<>(lines.length);
        for (int line = 1; line < lines.length; line++) {
            String[] cells = lines[line].split(",", -1);
            types.add(new MachineType(
                    cells[0],
                    Optional.of(cells[1]),
                    number(cells[2]),
                    number(cells[3]),
                    count(cells[4]),
                    Optional.of(cells[5]),
                    Optional.of(cells[6]),
                    count(cells[7]),
                    number(cells[8]),
                    number(cells[9]),
                    Optional.of(cells[10]),
                    Optional.of(cells[11])));
        }
        return Catalog.of(types, List.of());
    }

    private static OptionalDouble number(String cell) {
        return cell.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(Double.parseDouble(cell));
    }

    private static OptionalInt count(String cell) {
        return cell.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(cell));
    }
}
