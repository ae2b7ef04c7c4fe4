package dev.bellows.scenarios.kubernetes.operator;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** One entry of {@code customKinds}: where a custom kind keeps its replicas and its pods. Immutable. */
public final class KindDeclaration {
    private static final List<String> POD_SOURCES = List.of("template", "podSpec", "resources", "spark");
    private static final List<String> OF_KIND = List.of("group", "kind", "parent", "roles");

    private final Value declared;
    private final List<Value> roles;
    private final List<KeptPath> paths = new ArrayList<>();

    /** Takes an entry whose keys have been checked, and refuses one that makes no sense. */
    public KindDeclaration(Value declared) {
        this.declared = declared;
        if (!group().contains(".")) {
            throw declared.get("group").expected("the API group of a custom resource, such as kafka.strimzi.io");
        }
        Optional<Value> ofRole = declared.entries().stream()
                .filter(key -> key.isPresent() && !OF_KIND.contains(key.key()))
                .findFirst();
        if (ofRole.isPresent() && declared.get("roles").isPresent()) {
            throw ofRole.get().error("cannot stand beside roles; move it into each role");
        }
        roles = ofRole.isPresent() ? List.of(declared) : declared.get("roles").items();
        roles.forEach(this::check);
        new DeclaredPaths(paths, List.of()).addText(declared.at("parent", "name"));
    }

    /** Those that say more than their kind's name. */
    public static List<KindDeclaration> of(Value customKinds) {
        Set<String> seen = new HashSet<>();
        List<KindDeclaration> all = new ArrayList<>();
        for (Value entry : customKinds.items()) {
            KindDeclaration one = new KindDeclaration(entry);
            if (!one.roles.isEmpty() || entry.get("roles").isPresent()) {
                if (!seen.add(one.group() + "/" + one.kind())) {
                    throw entry.get("kind").error("is declared twice; give one entry several roles");
                }
                all.add(one);
            }
        }
        return all;
    }

    /** The one among these for the object's kind, or else the shipped one. */
    public static Optional<KindDeclaration> find(List<KindDeclaration> stated, Document object) {
        for (KindDeclaration declaration : stated) {
            if (declaration.matches(object)) {
                return Optional.of(declaration);
            }
        }
        return ShippedKinds.find(object);
    }

    /** Whether a Scenario that is yet to be read might declare this object's kind. */
    public static boolean mayBeDeclared(Document object) {
        return object.group().contains(".") && object.root().get("spec").isMapping();
    }

    private void check(Value role) {
        if (POD_SOURCES.stream().noneMatch(key -> role.get(key).isPresent())) {
            throw role.error("needs template, podSpec or resources, to say what its pods ask for");
        }
        if (role.get("template").isPresent() && role.get("podSpec").isPresent()) {
            throw role.get("podSpec").error("cannot stand beside template");
        }
        DeclaredPaths.addRole(role, paths);
    }

    public String group() {
        return declared.get("group").text();
    }

    public String kind() {
        return declared.get("kind").text();
    }

    public boolean hasRoles() {
        return !roles.isEmpty();
    }

    public Location location() {
        return declared.location();
    }

    boolean matches(Document object) {
        return object.kind().equals(kind()) && object.group().equals(group());
    }

    /** All that is read of its objects. */
    public List<KeptPath> paths() {
        return List.copyOf(paths);
    }

    /** The object, of the same group and namespace, that paths with {@code $parent} lead into. */
    public Optional<Ref> parentOf(Document object, String namespace) {
        RoleScope scope = new RoleScope(object.root(), object.root(), Optional.empty());
        return declared.get("parent")
                .optional(parent -> new Ref(
                        parent.get("kind").text(),
                        namespace,
                        scope.fill(parent.get("name").text())));
    }

    /** Whether the object has none of the role that its parts of this kind take over, and so needs those. */
    public Optional<String> partsNeededBy(Document object) {
        RoleScope scope = new RoleScope(object.root(), object.root(), Optional.empty());
        return roles.stream()
                .filter(role -> role.get("otherwiseIn").isPresent() && !scope.allows(role))
                .map(role -> role.get("otherwiseIn").text())
                .findFirst();
    }

    /** What one object of the kind asks for. */
    public List<DeclaredRole> rolesOf(Document object, Optional<Document> parent) {
        Map<String, DeclaredRole> found = new LinkedHashMap<>();
        RoleScope whole = new RoleScope(object.root(), object.root(), parent.map(Document::root));
        for (Value role : roles) {
            List<Value> entries = role.get("each").isPresent()
                    ? whole.first(role.get("each")).map(Value::itemsOrSelf).orElse(List.of())
                    : List.of(object.root());
            for (Value entry : entries) {
                RoleScope scope = new RoleScope(whole.object(), entry, whole.parent());
                if (!scope.allows(role)) {
                    continue;
                }
                String name = role.get("name")
                        .optional(text -> scope.fill(text.text()))
                        .orElseGet(() -> usualName(role, entry, found.size()));
                if (found.put(name, read(name, role, scope)) != null) {
                    throw entry.error("has two roles named \"" + name + "\"");
                }
            }
        }
        return List.copyOf(found.values());
    }

    private String usualName(Value role, Value entry, int position) {
        if (!role.get("each").isPresent()) {
            return position == 0 ? "" : Integer.toString(position);
        }
        return entry.peek("name")
                .map(Value::text)
                .orElse(entry.key().isEmpty() ? Integer.toString(position) : entry.key());
    }

    private static DeclaredRole read(String name, Value role, RoleScope scope) {
        Optional<Value> count = scope.first(role.get("replicas"));
        List<Value> choices = role.get("replicas").itemsOrSelf();
        if (count.isEmpty() && !choices.isEmpty()) {
            InputException missing = scope.missing(choices.get(0).text());
            throw new InputException(
                    missing.location(),
                    "is required, as its kind's declaration gives no default; one is written as replicas: ["
                            + choices.get(0).text() + ", 1]");
        }
        long replicas = count.map(KindDeclaration::whole).orElse(1);
        for (Value floor : role.get("minReplicas").itemsOrSelf()) {
            replicas = Math.max(replicas, number(scope, floor, 0));
        }
        replicas = Math.min(replicas, number(scope, role.get("maxReplicas"), Integer.MAX_VALUE))
                * Math.max(1, number(scope, role.get("times"), 1));
        boolean idle = scope.anyHolds(role.get("idleWhen"));
        Map<String, String> labels = new TreeMap<>();
        role.get("podLabels").textMap().forEach((key, text) -> labels.put(key, scope.fill(text)));
        RolePod pod = new RolePod(role, scope, labels);
        return new DeclaredRole(
                name,
                idle ? 0 : (int) Math.min(replicas, Integer.MAX_VALUE),
                !idle && scope.anyHolds(role.get("scalesItselfWhen")),
                labels,
                pod.metadata(),
                pod.spec(),
                pod.specField(),
                scope.entry().location());
    }

    private static int number(RoleScope scope, Value paths, int fallback) {
        return scope.first(paths).map(KindDeclaration::whole).orElse(fallback);
    }

    /** A map of settings, such as Spark's, holds its numbers as text. */
    private static int whole(Value count) {
        boolean isSetting = count.key().contains(".") && count.text().matches("\\d{1,9}");
        return isSetting ? Integer.parseInt(count.text()) : count.intValue(0);
    }
}
