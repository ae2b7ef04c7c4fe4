package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.FieldTrimmer;
import dev.bellows.scenarios.kubernetes.workload.TemplateFingerprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Numbers the versions of NodePools and node classes, so that two have one number unless going from the one to the other
 * makes the nodes drift. It stands in for Karpenter's hashes, which Bellows cannot compute.
 */
final class DriftRevisions {
    /** Karpenter holds these against each node, and they mostly still select what it has. */
    private static final List<String> NOT_DRIFTING = List.of(
            "subnetSelectorTerms",
            "securityGroupSelectorTerms",
            "capacityReservationSelectorTerms",
            "ipPrefixCount",
            "amiFamily");

    /** The API server fills these in, so a manifest that lacks them changes nothing. */
    private static final List<String> DEFAULTED = List.of("metadataOptions", "imageFamily", "osDiskSizeGB");

    private final Map<String, List<NodePoolManifest>> pools = new HashMap<>();
    private final Map<String, List<Document>> nodeClasses = new HashMap<>();

    /** The first version that is asked about has 0. */
    int of(NodePoolManifest pool) {
        return number(
                pools.computeIfAbsent(pool.document().name(), name -> new ArrayList<>()),
                pool,
                DriftRevisions::isSamePool);
    }

    int of(Document nodeClass) {
        return number(
                nodeClasses.computeIfAbsent(nodeClass.kind() + "/" + nodeClass.name(), name -> new ArrayList<>()),
                nodeClass,
                DriftRevisions::isSameClass);
    }

    private static <T> int number(List<T> seen, T version, BiPredicate<T, T> isSame) {
        for (int i = 0; i < seen.size(); i++) {
            if (isSame.test(seen.get(i), version)) {
                return i;
            }
        }
        seen.add(version);
        return seen.size() - 1;
    }

    private static boolean isSamePool(NodePoolManifest earlier, NodePoolManifest later) {
        Function<Document, Value> annotations = pool -> pool.root().at("spec", "template", "metadata", "annotations");
        return earlier.template().compared().equals(later.template().compared())
                && annotations
                        .apply(earlier.document())
                        .textMap()
                        .equals(annotations
                                .apply(asFarAsShown(earlier.document(), later.document(), annotations))
                                .textMap());
    }

    private static boolean isSameClass(Document earlier, Document later) {
        Function<Document, Value> spec = nodeClass -> nodeClass.root().get("spec");
        Value after = spec.apply(asFarAsShown(earlier, later, spec));
        String[] ignored = Stream.concat(
                        NOT_DRIFTING.stream(),
                        DEFAULTED.stream()
                                .filter(field -> earlier.isFromCluster()
                                        && !after.get(field).isPresent()))
                .toArray(String[]::new);
        return TemplateFingerprint.of(spec.apply(earlier).without(ignored))
                .equals(TemplateFingerprint.of(after.without(ignored)));
    }

    /** A snapshot has lost what does not bear on capacity, and a manifest does not differ from it by having that. */
    private static Document asFarAsShown(Document earlier, Document later, Function<Document, Value> part) {
        FieldTrimmer trimmer = new FieldTrimmer(container -> Map.of());
        Value shown = part.apply(earlier);
        boolean isTrimmed = earlier.isFromCluster()
                && shown.isPresent()
                && shown.content()
                        .equals(part.apply(trimmer.trim(earlier).orElse(earlier))
                                .content());
        return isTrimmed ? trimmer.trim(later).orElse(later) : later;
    }
}
