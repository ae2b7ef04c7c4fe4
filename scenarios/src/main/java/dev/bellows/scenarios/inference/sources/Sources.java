package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Collects node groups, the cloud, the region and the autoscaler's flags from the objects of the input:
 *
 * <ul>
 *   <li>the autoscaler's status ConfigMap: ids, limits and target sizes ({@link StatusReader});
 *   <li>the autoscaler's Deployment or, without one, its Pod: flags, and the ids and limits in {@code --nodes}
 *       ({@link Autoscaler});
 *   <li>what the AWS command line prints of Auto Scaling groups and managed node groups ({@link AwsReader});
 *   <li>eksctl's {@code ClusterConfig} ({@link EksctlReader}).
 * </ul>
 *
 * A later status or Deployment replaces an earlier one, as does a later description of a group in the same kind of
 * source. No object is kept.
 */
public final class Sources {
    private static final String AWS = "aws";

    private record Key(FoundGroup.Origin origin, Optional<String> cluster, String name) {}

    private final Warnings warnings;
    private final AwsReader aws;
    private final Map<Key, FoundGroup> described = new LinkedHashMap<>();
    private List<FoundGroup> status = List.of();
    private @Nullable Autoscaler deployment;
    private @Nullable Autoscaler pod;
    private Optional<String> region = Optional.empty();
    private boolean onAws;

    public Sources(Warnings warnings) {
        this.warnings = warnings;
        aws = new AwsReader(warnings, this::put, stated -> region = Optional.of(stated));
    }

    /** Whether this is output of the AWS command line, which has no {@code kind} and yet belongs in {@link #add}. */
    public static boolean isAwsOutput(Document document) {
        return document.kind().isEmpty() && AwsReader.recognises(document.root());
    }

    /**
     * Looks at one object, with or without a kind.
     *
     * @return whether the object is used up; false for every Kubernetes object, even one that told something
     */
    public boolean add(Document document) {
        switch (document.kind()) {
            case "Pod" -> addPod(document);
            case "Deployment" ->
                Autoscaler.in(document.root(), "spec", "template", "spec", "containers")
                        .ifPresent(found -> deployment = found);
            case "ConfigMap" -> {
                if (StatusReader.recognises(document)) {
                    status = StatusReader.read(document.root(), warnings);
                }
            }
            default -> {
                return addForeign(document);
            }
        }
        return false;
    }

    /** Ends the reading: warns of what could not be used on the command line that counts. */
    public void finish() {
        autoscaler().ifPresent(autoscaler -> autoscaler.warn(warnings));
    }

    /** Every description of a group, in the order of {@link FoundGroup.Origin}. One group may have several. */
    public List<FoundGroup> groups() {
        List<FoundGroup> groups = new ArrayList<>(status);
        autoscaler().ifPresent(autoscaler -> groups.addAll(autoscaler.groups()));
        groups.addAll(described.values());
        groups.sort(Comparator.comparing(FoundGroup::origin));
        return List.copyOf(groups);
    }

    public Optional<FoundFlags> flags() {
        return autoscaler().map(Autoscaler::flags);
    }

    /** {@code aws}, {@code azure} or {@code gcp}: from the kind of source, else from {@code --cloud-provider}. */
    public Optional<String> cloud() {
        return onAws ? Optional.of(AWS) : autoscaler().flatMap(Autoscaler::cloud);
    }

    /** The last that a ClusterConfig or an ARN stated, else the autoscaler's {@code AWS_REGION}. */
    public Optional<String> region() {
        return region.or(() -> autoscaler().flatMap(Autoscaler::region));
    }

    private Optional<Autoscaler> autoscaler() {
        return Optional.ofNullable(deployment != null ? deployment : pod);
    }

    private void addPod(Document document) {
        if (deployment == null) {
            Value root = document.root();
            Autoscaler.in(root, "spec", "containers")
                    .filter(found -> isLive(root))
                    .ifPresent(found -> pod = found);
        }
    }

    private static boolean isLive(Value pod) {
        return !pod.at("metadata", "deletionTimestamp").isPresent()
                && !pod.at("status", "phase").textOr("").matches("Succeeded|Failed");
    }

    private boolean addForeign(Document document) {
        if (isAwsOutput(document)) {
            aws.read(document.root());
        } else if (EksctlReader.recognises(document)) {
            EksctlReader config = new EksctlReader(document.root(), warnings);
            config.groups().forEach(this::put);
            region = config.region().or(() -> region);
        } else {
            return false;
        }
        document.warnOfRepeatedKeys(warnings);
        onAws = true;
        return true;
    }

    private void put(FoundGroup group) {
        described.put(new Key(group.origin(), group.cluster(), group.id().orElseGet(group::name)), group);
    }
}
