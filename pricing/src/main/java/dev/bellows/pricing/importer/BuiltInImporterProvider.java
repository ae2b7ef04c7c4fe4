package dev.bellows.pricing.importer;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.importer.aws.AwsImporter;
import dev.bellows.pricing.importer.azure.AzureImporter;
import dev.bellows.pricing.importer.digitalocean.DigitalOceanImporter;
import dev.bellows.pricing.importer.download.CloudImporter;
import dev.bellows.pricing.importer.download.FileFeeder;
import dev.bellows.pricing.importer.gcp.GcpImporter;
import dev.bellows.pricing.importer.hetzner.HetznerImporter;
import dev.bellows.simulator.Internal;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Function;

/** The importers that come with Bellows. The classes are public only for {@link java.util.ServiceLoader}. */
@Internal
public abstract class BuiltInImporterProvider implements ImporterProvider {
    private final String name;
    private final Function<ImportContext, CloudImporter> rules;

    private BuiltInImporterProvider(String name, Function<ImportContext, CloudImporter> rules) {
        this.name = name;
        this.rules = rules;
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final Importer create(ImportContext context) {
        CloudImporter cloud = rules.apply(context);
        FileFeeder feeder = new FileFeeder(name, cloud, context.log());
        return new Importer() {
            @Override
            public List<String> read(String file, InputStream bytes) throws IOException {
                return feeder.feed(file, bytes);
            }

            @Override
            public Catalog finish() {
                return cloud.finish();
            }
        };
    }

    /** Offers {@code aws}. */
    public static final class Aws extends BuiltInImporterProvider {
        public Aws() {
            super("aws", context -> new AwsImporter(context.log()));
        }
    }

    /** Offers {@code azure}. */
    public static final class Azure extends BuiltInImporterProvider {
        public Azure() {
            super("azure", context -> new AzureImporter(context.log(), context.asOf()));
        }
    }

    /** Offers {@code gcp}. */
    public static final class Gcp extends BuiltInImporterProvider {
        public Gcp() {
            super("gcp", context -> new GcpImporter(context.log()));
        }
    }

    /** Offers {@code hetzner}. */
    public static final class Hetzner extends BuiltInImporterProvider {
        public Hetzner() {
            super("hetzner", context -> new HetznerImporter(context.log()));
        }
    }

    /** Offers {@code digitalocean}. */
    public static final class DigitalOcean extends BuiltInImporterProvider {
        public DigitalOcean() {
            super("digitalocean", context -> new DigitalOceanImporter(context.log()));
        }
    }
}
