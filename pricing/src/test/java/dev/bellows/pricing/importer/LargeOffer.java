package dev.bellows.pricing.importer;

import dev.bellows.pricing.catalog.Cloud;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Imports an offer that is made up as it is read, and prints its rows. Of 100 products, one is plain Linux. */
final class LargeOffer {
    static final int PRODUCTS = 60_000;

    private LargeOffer() {}

    public static void main(String[] args) {
        String windows = AwsFiles.product("#", "operatingSystem=Windows");
        IntFunction<String> product =
                index -> index % 100 == 0 ? AwsFiles.product("#", "instanceType=m" + index + ".large") : windows;
        List<InputStream> products = List.of(text("'products': {"), members(product), text("}"));
        List<InputStream> terms = List.of(
                text("'terms': {'OnDemand': {"),
                members(index -> AwsFiles.term("#", "1." + index)),
                text("}, 'Reserved': {"),
                members(index -> AwsFiles.term("#", "0.01")),
                text("}}"));
        InputStream offer = switch (args[0]) {
            case "products first" -> object(products, terms);
            case "terms first" -> object(terms, products);
            default -> csv();
        };
        AwsFiles.rows(PriceImport.of(Cloud.AWS).stream("offer", offer).run()).forEach(System.out::println);
    }

    private static InputStream csv() {
        String header = "TermType,Unit,PricePerUnit,Instance Type,Operating System,Tenancy,operation,Location Type,"
                + "Location,PriceDescription\n";
        return parts(index -> (index == 0 ? header : "") + "OnDemand,Hrs,1." + index + ",m" + index + ".large,"
                + (index % 100 == 0 ? "Linux" : "Windows") + ",Shared,RunInstances,AWS Region,US East (N. Virginia),"
                + "x".repeat(600) + "\n");
    }

    private static InputStream object(List<InputStream> first, List<InputStream> second) {
        List<InputStream> all = Stream.of(List.of(text("{")), first, List.of(text(",")), second, List.of(text("}")))
                .flatMap(List::stream)
                .toList();
        return new SequenceInputStream(Collections.enumeration(all));
    }

    private static InputStream members(IntFunction<String> value) {
        return parts(index -> ((index == 0 ? "" : ",") + "'#': " + value.apply(index)).replace("#", "SKU" + index));
    }

    private static InputStream parts(IntFunction<String> part) {
        return new SequenceInputStream(new Enumeration<InputStream>() {
            private int next;

            @Override
            public boolean hasMoreElements() {
                return next < PRODUCTS;
            }

            @Override
            public InputStream nextElement() {
                return text(part.apply(next++));
            }
        });
    }

    private static InputStream text(String text) {
        return new ByteArrayInputStream(AwsFiles.bytes(text));
    }
}
