package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.scenarios.document.ObjectKind;
import dev.bellows.scenarios.document.Value;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of node class whose machines can be made from a catalogue. */
public enum NodeClassKind {
    EC2("EC2NodeClass", "karpenter.k8s.aws", "ec2nc", Cloud.AWS),
    AUTO_MODE("NodeClass", "eks.amazonaws.com", "nodeclass", Cloud.AWS),
    AKS("AKSNodeClass", "karpenter.azure.com", "aksnc", Cloud.AZURE);

    private final String kind;
    private final String group;
    private final String shortName;
    private final Cloud cloud;

    NodeClassKind(String kind, String group, String shortName, Cloud cloud) {
        this.kind = kind;
        this.group = group;
        this.shortName = shortName;
        this.cloud = cloud;
    }

    /** The one that a {@code nodeClassRef} names. */
    static Optional<NodeClassKind> of(Value reference) {
        return Stream.of(values())
                .filter(one -> reference.get("kind").textOr("").equals(one.kind))
                .filter(one -> reference.get("group").textOr(one.group).equals(one.group))
                .findFirst();
    }

    public ObjectKind objectKind() {
        return ObjectKind.of(kind, group, shortName, ObjectKind.Trait.CLUSTER_SCOPED);
    }

    /** The API group, which is also the domain of its provider's labels. */
    public String group() {
        return group;
    }

    Cloud cloud() {
        return cloud;
    }
}
