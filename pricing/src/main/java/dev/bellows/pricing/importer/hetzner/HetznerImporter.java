package dev.bellows.pricing.importer.hetzner;

import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.importer.download.AvailabilityWarning;
import dev.bellows.pricing.importer.download.CloudImporter;
import dev.bellows.pricing.importer.download.CountedListing;
import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.ImportWarning;
import dev.bellows.pricing.importer.download.JsonCursor;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Joins Hetzner Cloud's server types and its price list into a catalogue, at net prices. A location is a region. */
public final class HetznerImporter implements CloudImporter {
    private static final String SERVER_TYPES = "server types";
    private static final String PRICING = "pricing";
    private static final String USUAL_CURRENCY = "EUR";

    private record Offer(String type, String location) {
        String describe() {
            return type + " in " + location;
        }
    }

    private record NetPrice(Optional<Double> hourly, Optional<Double> monthly) {}

    private final ImportLog log;
    private final CountedListing listing = new CountedListing(SERVER_TYPES);
    private final SortedMap<String, ServerType> types = new TreeMap<>();
    private final SortedMap<Offer, NetPrice> prices =
            new TreeMap<>(Comparator.comparing(Offer::location).thenComparing(Offer::type));
    private final SortedSet<String> currencies = new TreeSet<>();
    private final SortedSet<String> conflicting = new TreeSet<>();
    private final SortedSet<String> withoutPrice = new TreeSet<>();
    private final SortedSet<String> withoutShape = new TreeSet<>();
    private final Map<AvailabilityWarning, SortedSet<String>> notable = new EnumMap<>(AvailabilityWarning.class);

    public HetznerImporter(ImportLog log) {
        this.log = log;
    }

    @Override
    public Optional<String> read(JsonCursor json) {
        List<String> names = new ArrayList<>();
        PriceRecord object =
                json.envelope(Map.of("server_types", () -> json.records(type -> names.add(addType(type)))));
        if (object.has("server_types")) {
            addPage(names, object.get("meta").get("pagination"));
        } else if (object.has("server_type")) {
            addType(object.get("server_type"));
        } else if (object.has("cores") && object.has("prices")) {
            addType(object);
        } else if (object.get(PRICING).has("currency")) {
            addCurrency(object.get(PRICING).get("currency"));
            object.get(PRICING).get("server_types").children().forEach(this::addPrices);
            return Optional.of(PRICING);
        } else {
            return Optional.empty();
        }
        return Optional.of(SERVER_TYPES);
    }

    @Override
    public String formats() {
        return "the answers of /v1/server_types and /v1/pricing, and `hcloud server-type list -o json`";
    }

    private void addPage(List<String> names, PriceRecord pagination) {
        int highestPage = Stream.of("page", "next_page", "last_page")
                .mapToInt(field -> pagination.get(field).whole().orElse(1))
                .max()
                .orElseThrow();
        if (!pagination.children().isEmpty()) {
            listing.add(names, pagination.get("total_entries").whole(), highestPage);
        }
    }

    private void addCurrency(PriceRecord currency) {
        if (!currency.text().matches("[A-Za-z]{3}")) {
            throw currency.unexpected("a code such as EUR");
        }
        currencies.add(currency.text().toUpperCase(Locale.ROOT));
    }

    private String addType(PriceRecord source) {
        ServerType type = ServerType.of(source);
        String name = type.shape().name();
        ServerType earlier = types.put(name, type);
        if (earlier != null && !earlier.shape().equals(type.shape())) {
            conflicting.add(name);
        }
        if (source.get("prices").children().isEmpty()) {
            log.drop("sold in no location");
        }
        addPrices(source);
        return name;
    }

    private void addPrices(PriceRecord type) {
        for (PriceRecord entry : type.get("prices").children()) {
            Offer offer =
                    new Offer(type.required("name"), entry.required("location").toLowerCase(Locale.ROOT));
            NetPrice price = new NetPrice(net(entry.get("price_hourly")), net(entry.get("price_monthly")));
            NetPrice earlier = prices.put(offer, price);
            if (earlier != null && !earlier.equals(price)) {
                conflicting.add(offer.type());
            }
        }
    }

    private static Optional<Double> net(PriceRecord price) {
        return price.get("net").positive().map(BigDecimal::doubleValue);
    }

    @Override
    public Catalog finish() {
        listing.check(log);
        if (currencies.size() > 1) {
            CountedListing.mixed(log, "they are in " + String.join(" and ", currencies));
        }
        if (!conflicting.isEmpty()) {
            CountedListing.mixed(log, "they disagree on " + ImportLog.abbreviate(conflicting));
        }
        List<MachineType> rows = new ArrayList<>();
        prices.forEach((offer, price) -> {
            if (!log.dropsRegion(offer.location()) && canBeOrdered(offer)) {
                row(offer, price).ifPresent(rows::add);
            }
        });
        notable.forEach((warning, offers) -> warning.report(offers, log));
        if (!withoutPrice.isEmpty()) {
            log.warn(
                    ImportWarning.IMPORT_PRICES_MISSING,
                    "no net hourly price for " + ImportLog.abbreviate(withoutPrice));
        }
        if (!withoutShape.isEmpty()) {
            log.warn(
                    ImportWarning.IMPORT_SHAPES_MISSING,
                    "no cores or memory for " + ImportLog.abbreviate(withoutShape)
                            + "; add the pages of /v1/server_types");
        }
        if (currencies.isEmpty() && !rows.isEmpty()) {
            log.warn(
                    HetznerWarning.IMPORT_CURRENCY_ASSUMED,
                    "server types name no currency, so it is taken to be " + USUAL_CURRENCY
                            + "; add the answer of /v1/pricing, which names your account's");
        }
        return Catalog.of(rows, List.of());
    }

    private boolean canBeOrdered(Offer offer) {
        ServerType type = types.get(offer.type());
        if (type == null) {
            return true;
        }
        Optional<LocalDate> lastDay =
                type.unavailableAfter(offer.location()).map(time -> LocalDate.ofInstant(time, ZoneOffset.UTC));
        if (lastDay.isPresent()
                && log.day().filter(day -> day.isAfter(lastDay.get())).isPresent()) {
            log.drop("no longer sold");
            note(AvailabilityWarning.IMPORT_TYPES_UNAVAILABLE, offer);
            return false;
        }
        if (type.isDeprecated(offer.location())) {
            note(AvailabilityWarning.IMPORT_TYPES_DEPRECATED, offer);
        } else if (type.isOutOfStock(offer.location())) {
            note(AvailabilityWarning.IMPORT_TYPES_OUT_OF_STOCK, offer);
        }
        return true;
    }

    private void note(AvailabilityWarning warning, Offer offer) {
        notable.computeIfAbsent(warning, unused -> new TreeSet<>()).add(offer.describe());
    }

    private Optional<MachineType> row(Offer offer, NetPrice price) {
        if (price.hourly().isEmpty()) {
            log.drop("no net hourly price");
            withoutPrice.add(offer.describe());
            return Optional.empty();
        }
        ServerType type = types.get(offer.type());
        if (type == null) {
            withoutShape.add(offer.type());
        }
        MachineType.Builder row = (type == null ? MachineType.builder(offer.type()) : type.shape().toBuilder())
                .region(offer.location())
                .onDemandHourly(price.hourly().get())
                .currency(currencies.isEmpty() ? USUAL_CURRENCY : currencies.first());
        price.monthly().ifPresent(row::monthlyCap);
        log.keep("net price");
        return Optional.of(row.build());
    }
}
