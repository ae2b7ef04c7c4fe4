package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.controllers.podautoscalers.keda.PartitionCap;
import dev.bellows.simulator.model.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The partitions of Strimzi's KafkaTopics, at which a Kafka trigger stops asking for consumers. */
final class KafkaTopics {
    static final String KIND = "KafkaTopic";

    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

    /**
     * What a trigger whose consumers are capped says of its partitions.
     *
     * @param topics none if it follows all those of its consumer group
     * @param limitation the only partitions that count; none for all
     */
    record Subscription(String namespace, List<String> topics, List<Range> limitation, boolean evenly) {}

    /** The numbers of some partitions, both ends included. */
    record Range(int first, int last) {}

    private record Topic(String name, OptionalInt partitions) {}

    private final Map<Ref, Topic> topics = new HashMap<>();

    /** Absent for a trigger that allows idle consumers. */
    static Optional<Subscription> subscription(Value metadata, String namespace) {
        boolean evenly = isTrue(metadata.get("ensureEvenDistributionOfPartitions"));
        if (isTrue(metadata.get("allowIdleConsumers")) && !evenly) {
            return Optional.empty();
        }
        Value limitation = metadata.get("partitionLimitation");
        return Optional.of(new Subscription(
                namespace,
                parts(metadata.get("topic")),
                parts(limitation).stream().map(part -> range(part, limitation)).toList(),
                evenly));
    }

    private static boolean isTrue(Value flag) {
        return flag.textOr("").equalsIgnoreCase("true");
    }

    private static List<String> parts(Value list) {
        return Stream.of(list.textOr("").split(",", -1))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .toList();
    }

    private static Range range(String text, Value limitation) {
        Matcher range = RANGE.matcher(text);
        if (!range.matches()) {
            throw limitation.expected("partitions such as 1,2,10-20");
        }
        return new Range(
                Integer.parseInt(range.group(1)), Integer.parseInt(range.group(range.group(2) == null ? 1 : 2)));
    }

    void add(Ref ref, Value spec) {
        Value count = spec.get("partitions");
        topics.put(
                ref,
                new Topic(
                        spec.get("topicName").textOr(ref.name()),
                        count.isPresent() ? OptionalInt.of(count.intValue(1)) : OptionalInt.empty()));
    }

    /** Absent unless the partitions of all its topics are known. */
    Optional<PartitionCap> capOf(Subscription subscription) {
        long total = 0;
        for (String topic : subscription.topics()) {
            OptionalInt partitions = partitionsOf(topic, subscription.namespace());
            if (partitions.isEmpty() && subscription.limitation().isEmpty()) {
                return Optional.empty();
            }
            int all = partitions.orElse(Integer.MAX_VALUE);
            total += subscription.limitation().isEmpty()
                    ? all
                    : subscription.limitation().stream()
                            .mapToLong(range -> Math.max(0, Math.min(all - 1, range.last()) - range.first() + 1))
                            .sum();
        }
        return subscription.topics().isEmpty()
                ? Optional.empty()
                : Optional.of(new PartitionCap((int) Math.min(Integer.MAX_VALUE, total), subscription.evenly()));
    }

    /** Of several Kafka clusters' topics with one name, that in the consumer's namespace counts, or else all must agree. */
    private OptionalInt partitionsOf(String name, String namespace) {
        Map<Boolean, Set<OptionalInt>> byNearness = topics.entrySet().stream()
                .filter(topic -> topic.getValue().name().equals(name))
                .collect(Collectors.groupingBy(
                        topic -> topic.getKey().namespace().equals(namespace),
                        Collectors.mapping(topic -> topic.getValue().partitions(), Collectors.toSet())));
        Set<OptionalInt> counts = byNearness.getOrDefault(true, byNearness.getOrDefault(false, Set.of()));
        return counts.size() == 1 ? counts.iterator().next() : OptionalInt.empty();
    }
}
