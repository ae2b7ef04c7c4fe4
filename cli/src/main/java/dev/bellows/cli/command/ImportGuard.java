package dev.bellows.cli.command;

import dev.bellows.cli.io.OutputFile;
import dev.bellows.cli.io.UsageException;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.CatalogException;
import dev.bellows.pricing.importer.ImportResult;
import dev.bellows.simulator.Diagnostic;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Keeps the result of a failed download from taking the place of a catalogue. */
final class ImportGuard {
    private static final Map<String, String> FAULT_BY_WARNING = Map.of(
            "import-page-missing", "lacks pages",
            "import-pages-mixed", "mixes pages of several downloads",
            "import-file-empty", "has a file that is an empty list",
            "import-region-missing", "lacks a region that was asked for");

    private ImportGuard() {}

    /** Where nothing would be lost, a part of a download is written with its warnings. */
    static void refuseHarm(ImportResult result, OutputFile destination, Path named) {
        if (!destination.replaces(named) || named.toFile().length() == 0) {
            return;
        }
        Optional<String> fault = fault(result, named);
        if (fault.isPresent()) {
            throw new UsageException("the download " + fault.get() + ", so " + named + " is left as it was"
                    + "\nDownload again into an empty folder, or name a new file with --out to keep what there is.");
        }
    }

    private static Optional<String> fault(ImportResult result, Path old) {
        return result.diagnostics().stream()
                .map(Diagnostic::code)
                .flatMap(code -> Optional.ofNullable(FAULT_BY_WARNING.get(code)).stream())
                .findFirst()
                .or(() -> lackOfPrices(result.catalog(), old));
    }

    private static Optional<String> lackOfPrices(Catalog imported, Path old) {
        if (imported.types().isEmpty()) {
            return hasOnlyRates(old)
                    ? Optional.empty()
                    : Optional.of("holds no price of a machine type, only unit rates");
        }
        boolean priced = imported.types().stream()
                .anyMatch(type ->
                        type.onDemandHourly().orElse(0) > 0 || type.spotHourly().orElse(0) > 0);
        return priced ? Optional.empty() : Optional.of("holds no price");
    }

    /** GCP's SKUs without its machine types give such a catalogue, and may renew one. */
    private static boolean hasOnlyRates(Path file) {
        try {
            return Catalog.read(file).types().isEmpty();
        } catch (CatalogException e) {
            return false;
        }
    }
}
