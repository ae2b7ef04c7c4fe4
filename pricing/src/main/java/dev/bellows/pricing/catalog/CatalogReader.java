package dev.bellows.pricing.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** Reads a catalogue from CSV. */
final class CatalogReader {
    private CatalogReader() {}

    static Catalog read(String name, InputStream in) {
        List<MachineType> types = new ArrayList<>();
        List<UnitRates> rates = new ArrayList<>();
        try {
            for (CSVRecord row : CSVFormat.DEFAULT
                    .builder()
                    .setHeader()
                    .get()
                    .parse(new InputStreamReader(in, StandardCharsets.UTF_8))) {
                UnitRates unit = new UnitRates(
                        row.get("instanceType"),
                        text(row, "region"),
                        number(row, "onDemandPerCore"),
                        number(row, "onDemandPerGiB"),
                        number(row, "onDemandPerGpu"),
                        number(row, "spotPerCore"),
                        number(row, "spotPerGiB"),
                        number(row, "spotPerGpu"),
                        text(row, "currency"),
                        text(row, "asOf"));
                if (unit.isEmpty()) {
                    types.add(new MachineType(
                            unit.name(),
                            unit.region(),
                            number(row, "cpu"),
                            number(row, "memoryGiB"),
                            whole(row, "gpus"),
                            text(row, "gpuModel"),
                            text(row, "arch"),
                            whole(row, "maxPods"),
                            number(row, "onDemandHourly"),
                            number(row, "spotHourly"),
                            unit.currency(),
                            unit.asOf()));
                } else {
                    rates.add(unit);
                }
            }
            return Catalog.of(types, rates);
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            throw new CatalogException(name, 0, "", String.valueOf(e.getMessage()), e);
        }
    }

    private static Optional<String> text(CSVRecord row, String column) {
        return Checks.text(Optional.of(row.isSet(column) ? row.get(column) : ""));
    }

    private static OptionalDouble number(CSVRecord row, String column) {
        return text(row, column).stream().mapToDouble(Double::parseDouble).findAny();
    }

    private static OptionalInt whole(CSVRecord row, String column) {
        return text(row, column).stream().mapToInt(Integer::parseInt).findAny();
    }
}
