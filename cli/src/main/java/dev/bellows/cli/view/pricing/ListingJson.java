package dev.bellows.cli.view.pricing;

import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.DateRange;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.catalog.PodRateFit;
import dev.bellows.pricing.catalog.UnitRates;
import java.io.Writer;
import java.util.Optional;

/** A listing for programs. A row's fields are named as the catalogue's columns are. */
public final class ListingJson {
    private ListingJson() {}

    public static void write(Listing listing, Writer out) {
        JsonOutput.document(out, json -> {
            json.objects("catalogs", listing.sources(), source -> source(source, listing.dates(source), json));
            json.whole("matched", listing.matched().size());
            json.objects("types", listing.shown().types(), type -> {
                type(type, json);
                json.number("pricePerCore", Listing.perCore(type, listing.spot()));
            });
            json.objects("rates", listing.shown().rates(), rates -> rates(rates, json));
        });
    }

    private static void source(Listing.Source source, Optional<DateRange> dates, JsonOutput json) {
        json.text("name", source.name());
        json.text("cloud", source.catalog().cloud().map(Cloud::id));
        json.text("region", source.region());
        json.text("currency", source.catalog().currency());
        json.text("asOf", dates.map(DateRange::oldest));
        json.text("newestAsOf", dates.map(DateRange::newest));
        json.whole("types", source.catalog().acrossZones().types().size());
        PodRateFit.of(source.catalog())
                .ifPresent(fit -> json.object("podRates", () -> {
                    json.number("cpu", fit.rates().cpu());
                    json.number("memory", fit.rates().memory());
                    json.number("gpu", fit.rates().gpu());
                    json.whole("types", fit.types());
                    json.whole("gpuTypes", fit.gpuTypes());
                }));
    }

    /** Adds the fields of one type. */
    public static void type(MachineType type, JsonOutput json) {
        json.text("instanceType", type.name());
        json.text("region", type.region());
        json.text("zone", type.zone());
        json.number("cpu", type.cpu());
        json.number("memoryGiB", type.memoryGiB());
        json.number("gpus", Listing.count(type.gpus()));
        json.text("gpuModel", type.gpuModel());
        json.text("arch", type.arch());
        json.number("maxPods", Listing.count(type.maxPods()));
        json.number("onDemandHourly", type.onDemandHourly());
        json.number("spotHourly", type.spotHourly());
        json.text("currency", type.currency());
        json.text("asOf", type.asOf());
        json.number("windowsHourly", type.windowsHourly());
        json.text("spotAsOf", type.spotAsOf());
        json.text("windowsAsOf", type.windowsAsOf());
        json.number("monthlyCap", type.monthlyCap());
    }

    /** Adds the fields of one row of rates. */
    public static void rates(UnitRates rates, JsonOutput json) {
        json.text("name", rates.name());
        json.text("region", rates.region());
        json.number("onDemandPerCore", rates.onDemandPerCore());
        json.number("onDemandPerGiB", rates.onDemandPerGiB());
        json.number("onDemandPerGpu", rates.onDemandPerGpu());
        json.number("spotPerCore", rates.spotPerCore());
        json.number("spotPerGiB", rates.spotPerGiB());
        json.number("spotPerGpu", rates.spotPerGpu());
        json.text("currency", rates.currency());
        json.text("asOf", rates.asOf());
    }
}
