package dev.bellows.pricing.importer;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.importer.download.Imported;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Imported prices keep their zone, and count only while they are in force. */
class PlaceAndDayTest {
    private static final String CSV = """
            TermType,EffectiveDate,Unit,PricePerUnit,Currency,Instance Type,Operating System,Tenancy,operation,Location Type,Location,Region Code
            OnDemand,2025-01-01,Hrs,1,USD,m5.large,Linux,Shared,RunInstances,AWS Region,,us-east-1
            OnDemand,2025-06-01,Hrs,2,USD,m5.large,Linux,Shared,RunInstances,AWS Region,,us-east-1
            OnDemand,1/2/2099,Hrs,9,USD,m5.large,Linux,Shared,RunInstances,AWS Region,,us-east-1
            OnDemand,2025-01-01,Hrs,3,USD,m5.large,Linux,Shared,RunInstances,AWS Local Zone,,us-east-1-nyc-1
            """;

    private static String spot(String zone, double price, String day) {
        return "{'AvailabilityZone':'" + zone + "','InstanceType':'m5.large','ProductDescription':'Linux/UNIX',"
                + "'SpotPrice':" + price + ",'Timestamp':'" + day + "T12:00:00Z'}";
    }

    private static String term(String day, int price) {
        return "'" + day + "':{'effectiveDate':'" + day + "T00:00:00Z','priceDimensions':{'d':{'unit':'Hrs',"
                + "'pricePerUnit':{'USD':" + price + "}}}}";
    }

    private static String retail(int price, String start, String end) {
        return "{'currencyCode':'USD','retailPrice':" + price + ",'armRegionName':'eastus','productName':'VM',"
                + "'skuName':'A','serviceName':'Virtual Machines','type':'Consumption','unitOfMeasure':'1 Hour',"
                + "'armSkuName':'Standard_A','effectiveStartDate':'" + start + "T00:00:00Z','effectiveEndDate':'" + end
                + "'}";
    }

    private static String rate(String day, int price) {
        return "{'effectiveTime':'" + day + "T00:00:00Z','pricingExpression':{'usageUnit':'h','tieredRates':"
                + "[{'unitPrice':{'currencyCode':'USD','units':" + price + "}}]}}";
    }

    private static double onDemand(Cloud cloud, LocalDate day, String... files) {
        return Imported.texts(PriceImport.of(cloud).today(day), List.of(files)).catalog().types().stream()
                .flatMapToDouble(type -> type.onDemandHourly().stream())
                .findFirst()
                .orElse(0);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"2024-12-31, 0", "2025-01-01, 1", "2025-05-31, 1", "2025-06-01, 2", "2030-01-01, 2"})
    void anAnnouncedPriceCountsFromItsDay(LocalDate day, double price) {
        String offer = "{'products':{'S':{'attributes':{'instanceType':'m5.large','operatingSystem':'Linux','tenancy':"
                + "'Shared','operation':'RunInstances','locationType':'AWS Region','regionCode':'us-east-1'}}},"
                + "'terms':{'OnDemand':{'S':{" + term("2025-06-01", 2) + "," + term("2025-01-01", 1) + "}}}}";
        String sku = "{'description':'Micro Instance with burstable CPU running in Iowa','category':{'usageType':"
                + "'OnDemand'},'serviceRegions':['us-central1'],'pricingInfo':"
                + Imported.list(rate("2025-06-01", 2), rate("2025-01-01", 1)) + "}";

        assertEquals(price, onDemand(Cloud.AWS, day, offer));
        assertEquals(price, onDemand(Cloud.AWS, day, CSV));
        assertEquals(price, onDemand(Cloud.AZURE, day, retail(1, "2025-01-01", ""), retail(2, "2025-06-01", "")));
        assertEquals(price, onDemand(Cloud.GCP, day, sku, "{'name':'f1-micro','guestCpus':1,'memoryMb':614}"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "2025-06-30T23:59:00Z, 1",
        "2025-07-01T00:00:00Z, 1",
        "2025-07-01T23:59:00Z, 2",
        "0001-01-01T00:00:00Z, 2"
    })
    void anEndedPriceGivesWayToOneThatLasts(String end, double price) {
        assertEquals(
                price,
                onDemand(
                        Cloud.AZURE,
                        LocalDate.of(2025, 7, 1),
                        retail(1, "2025-01-01", ""),
                        retail(2, "2025-06-01", end)));
    }

    @ParameterizedTest(name = "{1} of {0}")
    @CsvSource({
        "us-east-1, us-east-1a, 2, 0.1",
        "us-east-1, us-east-1b, 2, 0.3",
        "us-east-1, '', 2, 0.2",
        "us-east-1, us-east-1-nyc-1a, 3, 0.7",
        "us-east-1, us-east-1-bos-1a, ,",
        "us-east-1-nyc-1, us-east-1-nyc-1a, 3, 0.7",
        "us-east-1-nyc-1a, us-east-1-nyc-1a, 3, 0.7",
        "us-east-1-nyc-1, us-east-1a, ,"
    })
    void eachZoneKeepsItsPrices(String asked, String zone, @Nullable Double onDemand, @Nullable Double spot) {
        String history = Imported.list(
                spot("us-east-1a", 0.1, "2025-07-01"),
                spot("us-east-1a", 0.9, "2025-07-02"),
                spot("us-east-1b", 0.3, "2025-06-01"),
                spot("us-east-1-nyc-1a", 0.7, "2025-06-01"));
        PriceImport job = PriceImport.of(Cloud.AWS).region(asked).asOf(LocalDate.of(2025, 7, 1));
        Catalog catalog = Imported.texts(job, List.of(CSV, history)).catalog();

        MachineType type =
                catalog.inRegion("us-east-1").inZone(zone).find("m5.large").orElseThrow();

        Imported.assertPrice(onDemand, type.onDemandHourly(), "on demand");
        Imported.assertPrice(spot, type.spotHourly(), "spot");
    }
}
