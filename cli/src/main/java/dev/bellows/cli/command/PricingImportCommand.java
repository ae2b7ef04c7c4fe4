package dev.bellows.cli.command;

import dev.bellows.cli.io.ExitCode;
import dev.bellows.cli.io.OutputFile;
import dev.bellows.cli.io.Outputs;
import dev.bellows.cli.io.ProgressBar;
import dev.bellows.cli.io.Streams;
import dev.bellows.cli.io.UsageException;
import dev.bellows.cli.option.HelpOption;
import dev.bellows.cli.option.OutputOptions;
import dev.bellows.cli.option.Plugins;
import dev.bellows.cli.view.pricing.ImportReport;
import dev.bellows.cli.view.text.Words;
import dev.bellows.pricing.importer.ImportResult;
import dev.bellows.pricing.importer.PriceImport;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bellows pricing import}. */
@Command(
        name = "import",
        sortOptions = false,
        customSynopsis = "bellows pricing import [OPTION]... CLOUD FILE...",
        description = {
            "Make a catalogue from a cloud's own price and machine files.",
            "Files are recognised by content and joined in any order, gzipped or not. What is not found in them"
                    + " is an empty cell. Bellows downloads nothing itself."
        },
        parameterListHeading = "%n",
        optionListHeading = "%nOptions:%n",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Done.",
            "2:Bad input, no machine type in it, or a faulty download for an existing --out. Nothing is written.",
            "3:The catalogue could not be written."
        },
        footerHeading = "%nDownload, then import:%n",
        footer = {
            "  # Start in an empty folder, so that no page of an earlier download is read",
            "  out=\"$PWD/prices.csv\"; cd \"$(mktemp -d)\"",
            "",
            "  # AWS: on-demand prices, spot prices, shapes",
            "  curl -f --retry 8 -o offer.json \\",
            "    https://pricing.us-east-1.amazonaws.com/offers/v1.0/aws/AmazonEC2/current/eu-west-1/index.json",
            "  aws ec2 describe-spot-price-history --region eu-west-1 --product-descriptions Linux/UNIX \\",
            "    --start-time \"$(date -u +%%FT%%TZ)\" --output json > spot.json",
            "  aws ec2 describe-instance-types --region eu-west-1 --output json > types.json",
            "  bellows pricing import aws offer.json spot.json types.json --out \"$out\"",
            "",
            "  # Azure: prices (then each page's NextPageLink, until it is null), shapes",
            "  curl -fG --retry 8 -o page1.json https://prices.azure.com/api/retail/prices --data-urlencode \\",
            "    \"\\$filter=serviceName eq 'Virtual Machines' and armRegionName eq 'westeurope'\"",
            "  az vm list-skus -l westeurope --resource-type virtualMachines --all -o json > skus.json",
            "  bellows pricing import azure page*.json skus.json --out \"$out\"",
            "",
            "  # GCP: prices (then again with &pageToken= and each page's nextPageToken), shapes",
            "  curl -f --retry 8 -o page1.json -H \"Authorization: Bearer $(gcloud auth print-access-token)\" \\",
            "    'https://cloudbilling.googleapis.com/v1/services/6F81-5844-456A/skus?pageSize=5000'",
            "  gcloud compute machine-types list --zones=europe-west4-a --format=json > types.json",
            "  bellows pricing import gcp page*.json types.json --region europe-west4 --out \"$out\"",
            "",
            "  # Hetzner, DigitalOcean: their commands fetch every page. The APIs' own pages do as well",
            "  hcloud server-type list -o json | bellows pricing import hetzner - --out \"$out\"",
            "  doctl compute size list -o json | bellows pricing import digitalocean - --out \"$out\""
        })
// picocli fills the annotated fields.
@SuppressWarnings("NullAway.Init")
final class PricingImportCommand implements Callable<Integer> {
    private static final Path STANDARD_STREAM = Path.of("-");
    private static final long MEGABYTE = 1_000_000;

    private final Streams streams;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    OutputOptions output = new OutputOptions();

    @Parameters(
            index = "0",
            paramLabel = "CLOUD",
            description = "aws, azure, gcp, hetzner, digitalocean, or a plug-in's.")
    String cloudName;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "FILE",
            description = "A download, or - for standard input.")
    List<Path> files;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            order = 1,
            description = "Write the catalogue here, whole or not at all, instead of to standard output.")
    Path out = STANDARD_STREAM;

    @Option(
            names = "--region",
            paramLabel = "REGION",
            split = ",",
            order = 2,
            description = "Keep only this region; repeatable.")
    List<String> regions = new ArrayList<>();

    @Option(
            names = "--as-of",
            paramLabel = "DATE",
            order = 3,
            description =
                    "Take the prices in force on this day, such as 2026-08-01, instead of today. It also dates those"
                            + " that their files do not.")
    String asOf = "";

    @Option(
            names = "--plugin",
            paramLabel = "JAR",
            order = 9,
            description = "Add a jar's importers; repeatable. BELLOWS_PLUGINS lists more, as a class path does.")
    List<Path> plugins = new ArrayList<>();

    PricingImportCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        try (URLClassLoader classes = Plugins.open(plugins, streams.environment())) {
            return run(PriceImport.of(cloudName, classes));
        }
    }

    private int run(PriceImport job) {
        OutputFile destination = new Outputs(streams, files).open("--out", out);
        prepare(job);
        ImportResult result;
        try (ProgressBar bar = new ProgressBar(streams, "reading")) {
            result = job.progress((bytes, total) -> bar.update(bytes, total, () -> megabytes(bytes, total)))
                    .run();
        }
        ImportReport report = new ImportReport(job.cloud(), result);
        report.sayWhatWasRead(streams);
        if (report.isEmpty()) {
            throw new UsageException(report.whyEmpty());
        }
        ImportGuard.refuseHarm(result, destination, out);
        boolean json = output.format == OutputOptions.Format.JSON;
        if (!json || !destination.isStandardOutput()) {
            destination.write(result.catalog()::write);
        }
        if (json) {
            report.writeJson(streams.out());
        }
        streams.say(destination.isStandardOutput() ? "catalogue" : "wrote " + out, report.contents());
        return ExitCode.DONE;
    }

    private void prepare(PriceImport job) {
        for (Path file : new LinkedHashSet<>(files)) {
            if (file.equals(STANDARD_STREAM)) {
                job.stream("standard input", streams.in());

            } else {
                job.file(file);
            }
        }
        for (String region : regions) {
            if (region.isBlank()) {
                throw new UsageException("--region is empty; name a region, or leave the option out for all");
            }
            job.region(region);
        }
        try {
            job.today(LocalDate.now(ZoneOffset.UTC));
            if (!asOf.isEmpty()) {
                job.asOf(LocalDate.parse(asOf));
            }
        } catch (DateTimeParseException | IllegalArgumentException e) {
            throw new UsageException("--as-of takes a day such as 2026-08-01, got \"" + asOf + "\"", e);
        }
    }

    private static String megabytes(long bytes, OptionalLong total) {
        String of = total.isPresent() ? " of " + Words.number(total.getAsLong() / MEGABYTE) : "";
        return Words.number(bytes / MEGABYTE) + of + " MB";
    }
}
