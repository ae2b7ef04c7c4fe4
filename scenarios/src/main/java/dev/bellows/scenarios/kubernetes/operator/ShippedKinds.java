package dev.bellows.scenarios.kubernetes.operator;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The declarations that come with Bellows: a file for each API group, parsed only when an input has that group. */
public final class ShippedKinds {
    /** Those that a snapshot lists and events can name. A test holds this to the files. */
    public static final List<ObjectKind> KINDS = List.of(
            kind("monitoring.coreos.com", "Prometheus", "prom"),
            kind("monitoring.coreos.com", "PrometheusAgent", "promagent"),
            kind("monitoring.coreos.com", "Alertmanager", "am"),
            kind("monitoring.coreos.com", "ThanosRuler", "ruler"),
            kind("kafka.strimzi.io", "Kafka", "k"),
            kind("kafka.strimzi.io", "KafkaNodePool", "knp"),
            kind("kafka.strimzi.io", "KafkaConnect", "kc"),
            kind("kafka.strimzi.io", "KafkaMirrorMaker2", "kmm2"),
            kind("kafka.strimzi.io", "KafkaBridge"),
            kind("core.strimzi.io", "StrimziPodSet", "sps"),
            kind("postgresql.cnpg.io", "Cluster"),
            kind("postgresql.cnpg.io", "Pooler"),
            kind("elasticsearch.k8s.elastic.co", "Elasticsearch", "es"),
            kind("kibana.k8s.elastic.co", "Kibana", "kb"),
            kind("ray.io", "RayCluster"),
            kind("ray.io", "RayJob"),
            kind("ray.io", "RayService"),
            kind("sparkoperator.k8s.io", "SparkApplication", "sparkapp"));

    private static final Set<String> GROUPS = groups();
    private static final Map<String, List<KindDeclaration>> PARSED = new ConcurrentHashMap<>();

    private ShippedKinds() {}

    /** A kind whose replicas an event can set. */
    public static ObjectKind kind(String group, String name, String... shortNames) {
        return new ObjectKind(name, List.of(group), List.of(shortNames), name, Set.of(ObjectKind.Trait.SCALABLE));
    }

    private static Set<String> groups() {
        Set<String> groups = new HashSet<>();
        for (ObjectKind kind : KINDS) {
            groups.addAll(kind.groups());
        }
        return groups;
    }

    static Optional<KindDeclaration> find(Document object) {
        String group = object.group();
        if (!GROUPS.contains(group)) {
            return Optional.empty();
        }
        return PARSED.computeIfAbsent(group, unused -> KindDeclaration.of(customKindsOf(group))).stream()
                .filter(declaration -> declaration.matches(object))
                .findFirst();
    }

    /** The group's file, which is written as a Scenario's {@code customKinds} are. */
    public static Value customKindsOf(String group) {
        String name = group + ".yaml";
        try (InputStream file = Objects.requireNonNull(ShippedKinds.class.getResourceAsStream(name))) {
            return Source.text(name, new String(file.readAllBytes(), StandardCharsets.UTF_8))
                    .value()
                    .get("customKinds");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
