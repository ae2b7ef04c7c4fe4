package dev.bellows.scenarios.format;

import dev.bellows.pricing.PricingException;
import dev.bellows.pricing.catalog.Catalog;
import dev.bellows.pricing.catalog.CatalogException;
import dev.bellows.pricing.catalog.CatalogLayer;
import dev.bellows.pricing.catalog.CatalogLayers;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.gce.GceProvider;
import dev.bellows.scenarios.document.CatalogEntries;
import dev.bellows.scenarios.document.Folders;
import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides which cloud, region and catalogue a scenario means. Machine shapes hold everywhere; prices only in their own
 * region.
 */
final class CatalogChoice {
    private final Value pricing;

    /** The files among the layers. */
    private final List<CatalogLayer> own;

    private final ZoneIds zoneIds;
    private final CatalogLayers layers;
    private final Optional<Cloud> cloud;
    private final Optional<String> region;
    private final List<GroupSpec> groups;

    CatalogChoice(Value pricing, List<GroupSpec> groups) {
        this.pricing = pricing;
        this.groups = groups;
        Value catalog = pricing.get("catalog");
        zoneIds = new ZoneIds(pricing.get("zoneIds"));
        List<CatalogLayer> stated = stated(catalog, zoneIds);
        own = stated.stream().filter(CatalogLayer.OwnFile.class::isInstance).toList();
        String model = pricing.get("cloud").textOr("");
        cloud = Cloud.named(model.equals(GceProvider.NAME) ? Cloud.GCP.id() : model)
                .or(() -> stated.isEmpty()
                        ? groups.stream()
                                .flatMap(group -> group.instanceType().flatMap(Cloud::ofInstanceType).stream())
                                .findFirst()
                        : stated.stream()
                                .flatMap(layer -> layer.cloud().stream())
                                .findFirst());
        try {
            layers = new CatalogLayers(
                    stated.isEmpty() && cloud.isPresent() ? List.of(new CatalogLayer.BuiltIn(cloud.get())) : stated);
        } catch (PricingException e) {
            throw new InputException(catalog.location(), String.valueOf(e.getMessage()), e);
        }
        region = pricing.get("region")
                .optional(name -> name.text().strip().toLowerCase(Locale.ROOT))
                .or(() -> groups.stream()
                        .flatMap(group -> group.region().stream())
                        .findFirst());
    }

    private static List<CatalogLayer> stated(Value catalog, ZoneIds zoneIds) {
        if (!catalog.isPresent()) {
            return List.of();
        }
        List<CatalogLayer> stated = new ArrayList<>();
        for (Value entry : catalog.itemsOrSelf()) {
            Optional<Cloud> builtIn = CatalogEntries.builtIn(catalog, entry);
            stated.add(
                    builtIn.isPresent()
                            ? new CatalogLayer.BuiltIn(builtIn.get())
                            : new CatalogLayer.OwnFile(entry.text(), zoneIds.named(read(entry))));
        }
        if (stated.isEmpty()) {
            throw catalog.error("is an empty list; name a file, or aws, azure or gcp, or leave it out");
        }
        return stated;
    }

    /** The catalogue files that the scenario names. */
    List<Path> files() {
        Value catalog = pricing.get("catalog");
        return own.isEmpty()
                ? List.of()
                : catalog.itemsOrSelf().stream()
                        .filter(entry -> CatalogEntries.builtIn(catalog, entry).isEmpty())
                        .map(Folders::resolve)
                        .toList();
    }

    Set<String> unnamedZoneIds() {
        return zoneIds.unnamed();
    }

    boolean lacksIdOf(String zone) {
        return zoneIds.lacks(zone);
    }

    /** The lowest first. */
    List<CatalogLayer> layers() {
        return layers.list();
    }

    private static Catalog read(Value field) {
        Path file = Folders.existing(field);
        try {
            return Catalog.read(file);
        } catch (CatalogException e) {
            throw new InputException(
                    new Location(
                            e.file(), (int) e.line().orElse(0), "", e.column().orElse("")),
                    e.problem(),
                    e);
        }
    }

    Optional<Cloud> cloud() {
        return cloud;
    }

    /** The region that the scenario states or that its zones show. */
    Optional<String> region() {
        return region;
    }

    /** Whether there is a catalogue: those that are named, else the cloud's built-in one. */
    boolean exists() {
        return !layers().isEmpty();
    }

    boolean isBuiltIn() {
        return own.isEmpty() && exists();
    }

    /** The regions that the catalogues name. */
    List<String> regions() {
        return layers.regions();
    }

    boolean covers(String name) {
        return layers.covers(name);
    }

    /** How results name the catalogues. */
    String title() {
        return layers.title();
    }

    /** A built-in catalogue's default region, where neither the scenario nor its files settle on one. */
    Optional<String> assumedRegion() {
        return region.isPresent() || ownRegions().size() == 1
                ? Optional.empty()
                : layers().stream()
                        .filter(CatalogLayer.BuiltIn.class::isInstance)
                        .flatMap(layer -> layer.cloud().stream())
                        .map(Cloud::defaultRegion)
                        .findFirst();
    }

    List<String> ownRegions() {
        return new CatalogLayers(own).regions();
    }

    /** The part of the catalogues that holds in the scenario's region, else in that of some group or node; absent if there is none. */
    Optional<Catalog> local(List<String> nodeRegions) {
        if (region.isPresent()) {
            return Stream.of(
                            region.stream(),
                            groups.stream().flatMap(group -> group.region().stream()),
                            nodeRegions.stream())
                    .flatMap(some -> some)
                    .filter(layers::covers)
                    .findFirst()
                    .map(this::inRegion);
        }
        Optional<String> assumed = assumedRegion();
        List<String> regions = ownRegions();
        if (assumed.isEmpty() && regions.size() > 1) {
            throw pricing.get("region")
                    .error("is required, as " + title() + " covers several" + Suggestions.hint("", regions));
        }
        return Optional.of(
                inRegion(assumed.or(() -> regions.stream().findFirst()).orElse("")));
    }

    /** The part of the catalogues that holds in any one region. */
    Catalog inRegion(String name) {
        return own.isEmpty() ? layers.inRegion(name) : layers.inRegion(name, this::completed);
    }

    /** Says in a clause which regions the catalogue has, for one that it lacks. */
    String coverage(String lacking) {
        List<String> regions = regions();
        if (isBuiltIn()) {
            return title() + " covers " + regions.size() + " other regions"
                    + Suggestions.nearest(lacking, regions)
                            .map(near -> " (did you mean " + near + "?)")
                            .orElse("");
        }
        return title()
                + (layers().size() == 1
                        ? layers().get(0)
                                .whole()
                                .asOf()
                                .map(date -> " of " + date)
                                .orElse("")
                        : "") + " covers " + String.join(", ", regions);
    }

    /** The machine type's shape. */
    Optional<MachineType> shape(String name) {
        return layers.find(name).stream()
                .reduce(MachineType::withShapeOf)
                .map(this::completed)
                .or(() -> builtIn(name))
                .filter(CatalogChoice::hasSize);
    }

    private Optional<MachineType> builtIn(String name) {
        return cloud.flatMap(one -> Catalog.builtInShape(one, name));
    }

    private Catalog completed(Catalog catalog) {
        return Catalog.of(catalog.types().stream().map(this::completed).toList(), catalog.rates());
    }

    /** Price files say little of shapes, so what the user's catalogue leaves empty comes from the built-in one. */
    private MachineType completed(MachineType stated) {
        return builtIn(stated.name()).map(stated::withShapeOf).orElse(stated);
    }

    private static boolean hasSize(MachineType type) {
        return type.cpu().isPresent() && type.memoryGiB().isPresent();
    }

    /** Says that a type has no {@link #shape}, and what may have been meant. */
    String unknown(String name) {
        if (own.stream().anyMatch(layer -> layer.find(name).isPresent())) {
            return title() + " gives no cpu and memory for " + name;
        }
        for (Cloud other : Cloud.values()) {
            if (Catalog.builtInShape(other, name).isPresent()) {
                return name + " is a machine type of " + other.id() + ", but this scenario's are those of " + title();
            }
        }
        List<String> near = near(name);
        return (exists() ? title() + " has no" : "no built-in catalogue has the") + " machine type " + name
                + (near.isEmpty() ? "" : " (did you mean " + String.join(", ", near) + "?)");
    }

    /** The machine types of which the name may be a misspelling. */
    List<String> near(String name) {
        List<Catalog> searched = exists()
                ? layers().stream().map(CatalogLayer::whole).toList()
                : Stream.of(Cloud.values()).map(Catalog::builtIn).toList();
        return searched.stream()
                .flatMap(catalog -> catalog.nearNames(name).stream())
                .distinct()
                .limit(4)
                .toList();
    }
}
