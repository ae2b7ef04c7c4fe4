package dev.bellows.pricing.importer;

import dev.bellows.pricing.catalog.Cloud;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small files in the formats of AWS, with made-up SKUs and prices. Single quotes stand for double ones. */
final class AwsFiles {
    static final String TYPES = """
            {'InstanceTypes': [{'InstanceType': 'm5.large', 'VCpuInfo': {'DefaultVCpus': 2},
              'MemoryInfo': {'SizeInMiB': 8192}, 'ProcessorInfo': {'SupportedArchitectures': ['i386', 'x86_64']},
              'GpuInfo': null, 'NetworkInfo': {'MaximumNetworkInterfaces': 3, 'Ipv4AddressesPerInterface': 10}}]}""";

    private AwsFiles() {}

    /** The plain Linux m5.large of us-east-1, but for changes such as {@code tenancy=Host}. */
    static String product(String sku, String... changes) {
        Map<String, String> attributes = new TreeMap<>();
        String plain = "productFamily=Compute Instance;instanceType=m5.large;operatingSystem=Linux;tenancy=Shared;"
                + "preInstalledSw=NA;capacitystatus=Used;marketoption=OnDemand;operation=RunInstances;"
                + "locationType=AWS Region;location=US East (N. Virginia);regionCode=us-east-1;vcpu=2;memory=8 GiB;"
                + "instanceFamily=General purpose;physicalProcessor=Intel Xeon;processorArchitecture=64-bit";
        Stream.concat(Stream.of(plain.split(";", -1)), Stream.of(changes))
                .map(change -> change.split("=", 2))
                .forEach(change -> attributes.put(change[0], change[1]));
        String family = attributes.remove("productFamily");
        return attributes.entrySet().stream()
                .filter(entry -> !entry.getValue().isEmpty())
                .map(entry -> "'" + entry.getKey() + "': '" + entry.getValue() + "'")
                .collect(Collectors.joining(
                        ", ", "{'sku': '" + sku + "', 'productFamily': '" + family + "', 'attributes': {", "}}"));
    }

    static String term(String sku, String price) {
        return "{'" + sku + ".T': {'priceDimensions': {'fee': {'unit': 'Quantity', 'pricePerUnit': {'USD': '0.001'}},"
                + " 'use': {'unit': 'Hrs', 'beginRange': '0', 'pricePerUnit': {'USD': '" + price + "'}}}}}";
    }

    static String terms(String price) {
        return "'terms': {'Reserved': {'A': " + term("A", "0.01") + "}, 'OnDemand': {'A': " + term("A", price) + "}}";
    }

    static String offer(String day, String price, String... changes) {
        return "{'products': {'A': " + product("A", changes) + "},\n" + terms(price) + ",\n'publicationDate': '" + day
                + "T10:00:00Z'}";
    }

    static String spot(String zone, String system, String price, String time) {
        return "{'AvailabilityZone': '%s', 'InstanceType': 'm5.large', 'ProductDescription': '%s', 'SpotPrice': '%s', 'Timestamp': '%s'}"
                .formatted(zone, system, price, time);
    }

    static byte[] bytes(String text) {
        return text.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    }

    static ImportResult read(String... files) {
        return job(files).run();
    }

    static PriceImport job(String... files) {
        PriceImport job = PriceImport.of(Cloud.AWS);
        for (int index = 0; index < files.length; index++) {
            job.stream("file" + (index + 1), new ByteArrayInputStream(bytes(files[index])));
        }
        return job;
    }

    /** The first twelve columns of the catalogue across its zones, without the header. */
    static List<String> rows(ImportResult result) {
        StringBuilder text = new StringBuilder();
        try {
            result.catalog().acrossZones().write(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString()
                .lines()
                .skip(1)
                .map(line -> String.join(",", List.of(line.split(",", -1)).subList(0, 12)))
                .toList();
    }
}
