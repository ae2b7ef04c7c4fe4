package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.scenarios.controllers.karpenter.machines.RequirementOperators;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Values;
import dev.bellows.scenarios.document.coverage.UnknownFields;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import dev.bellows.scenarios.kubernetes.field.LabelSyntax;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.simulator.controllers.karpenter.api.DisruptionReason;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.api.NodePoolBudget;
import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Taint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a NodePool, and refuses what Karpenter would. */
final class NodePoolReader {
    static final String RESERVED = "reserved";

    private static final int MAX_WEIGHT = 100;
    private static final int MAX_MIN_VALUES = 50;
    private static final int MAX_BUDGETS = 50;
    private static final String WHEN_EMPTY = "WhenEmpty";
    private static final Pattern BUDGET_NODES = Pattern.compile("(100|[0-9]{1,2})%|[0-9]{1,9}");

    private static final Map<String, DisruptionReason> REASONS = new TreeMap<>(Stream.of(DisruptionReason.values())
            .collect(Collectors.toMap(DisruptionReason::toString, reason -> reason)));

    /** Where the fields of {@code v1beta1} went. */
    private static final Map<String, String> MOVED = Map.of(
            "expireAfter", "spec.template.spec",
            "kubelet", "the node class");

    private final FieldReaders fields;
    private final Document document;

    /** A cluster has stored it and has found it wanting already, which leaves the rest of the cluster to be planned. */
    private final boolean failedInCluster;

    private NodePoolReader(FieldReaders fields, Document document) {
        this.fields = fields;
        this.document = document;
        failedInCluster = document.isFromCluster()
                && KarpenterFields.condition(document, "Ready", false).isPresent();
    }

    static NodePoolManifest read(FieldReaders fields, Document document) {
        return new NodePoolReader(fields, document).read();
    }

    /** With what the API server fills in under {@code disruption}, so that one field there can be set by itself. */
    static Document withDefaults(Document pool) {
        Value root = pool.root();
        if (!root.get("spec").isMapping()) {
            return pool;
        }
        Value disruption = root.at("spec", "disruption");
        Value filled = root;
        if (!disruption.isPresent()) {
            filled = Values.with(filled, List.of("spec", "disruption", "consolidateAfter"), Values.text(root, "0s"));
        }
        if (!disruption.isPresent()
                || (disruption.isMapping() && !disruption.get("budgets").isPresent())) {
            Value budget = Values.mapping(
                    root,
                    Map.of(
                            "nodes",
                            Values.text(root, NodePoolBudget.DEFAULT.nodes().value() + "%")));
            filled = Values.with(filled, List.of("spec", "disruption", "budgets"), Values.list(root, List.of(budget)));
        }
        return Values.document(filled);
    }

    private NodePoolManifest read() {
        Value root = known(document.root(), "apiVersion", "kind", "metadata", "spec", "status");
        fields.identities().read(root);
        Value name = root.at("metadata", "name");
        LabelSyntax.subdomain(name);
        // It becomes the value of a label.
        LabelSyntax.value(name);
        Value spec = known(root.get("spec").required(), "template", "disruption", "limits", "weight", "replicas");
        Value template = known(spec.get("template").required(), "metadata", "spec");
        Value claim = known(
                template.get("spec").required(),
                "nodeClassRef",
                "requirements",
                "taints",
                "startupTaints",
                "expireAfter",
                "terminationGracePeriod");
        NodePoolManifest.TemplateFields copied = new NodePoolManifest.TemplateFields(
                NodeLabels.stable(known(template.get("metadata"), "labels", "annotations")
                        .get("labels")
                        .textMap()),
                taints(claim.get("taints")),
                taints(claim.get("startupTaints")),
                KarpenterFields.expireAfter(claim),
                claim.get("terminationGracePeriod").optional(KarpenterFields::duration),
                nodeClass(claim.get("nodeClassRef").required()));
        List<NodeRequirement> requirements = claim.get("requirements").required().items().stream()
                .map(this::requirement)
                .toList();
        if (!failedInCluster) {
            NodePoolValidation.check(template, requirements);
        }
        NodePool.Disruption disruption = disruption(spec.get("disruption"));
        return new NodePoolManifest(
                document,
                spec.get("weight")
                        .optional(weight -> (int) weight.longValue(1, MAX_WEIGHT))
                        .orElse(0),
                requirements,
                fields.amounts().ofNode(spec.get("limits")),
                spec.get("replicas").isPresent() ? ofStaticPool(spec, disruption) : disruption,
                copied);
    }

    /** kubectl refuses a field that the CRD lacks. One that a cluster has stored is of a newer release. */
    private Value known(Value mapping, String... names) {
        List<String> known = List.of(names);
        for (Value field : mapping.entries()) {
            if (document.isFromCluster()) {
                UnknownFields.check(field, known, fields.warnings());
            } else if (!known.contains(field.key())) {
                throw field.error("unknown field " + field.key()
                        + (MOVED.containsKey(field.key())
                                ? "; in karpenter.sh/v1 it belongs in " + MOVED.get(field.key())
                                : Suggestions.hint(field.key(), known)));
            }
        }
        return mapping;
    }

    private Ref nodeClass(Value reference) {
        KnownFields.requiredText(reference.get("group"));
        known(reference, "group", "kind", "name");
        if (reference.get("group").text().contains("/")) {
            throw reference.get("group").expected("an API group without a version, such as karpenter.k8s.aws");
        }
        return new Ref(
                KnownFields.requiredText(reference.get("kind")), "", KnownFields.requiredText(reference.get("name")));
    }

    private List<Taint> taints(Value list) {
        list.items().forEach(taint -> known(taint, "key", "value", "effect", "timeAdded"));
        return KarpenterFields.taints(list);
    }

    private NodeRequirement requirement(Value entry) {
        known(entry, "key", "operator", "values", "minValues");
        Value minValues = entry.get("minValues");
        return new NodeRequirement(
                NodeLabels.stable(KnownFields.requiredText(entry.get("key"))),
                RequirementOperators.read(entry.get("operator")),
                entry.get("values").textList(),
                minValues.isPresent()
                        ? OptionalInt.of((int) minValues.longValue(1, MAX_MIN_VALUES))
                        : OptionalInt.empty());
    }

    private NodePool.Disruption disruption(Value disruption) {
        known(disruption, "consolidationPolicy", "consolidateAfter", "budgets");
        Value policy = disruption.get("consolidationPolicy");
        if (policy.textOr("").equals("WhenUnderutilized")) {
            throw policy.error("WhenUnderutilized is of v1beta1; karpenter.sh/v1 calls it WhenEmptyOrUnderutilized");
        }
        Value after = disruption.get("consolidateAfter");
        if (disruption.isPresent() && !after.isPresent()) {
            throw after.error("is required once disruption is given; Karpenter's default is 0s");
        }
        Value budgets = disruption.get("budgets");
        NodePoolValidation.checkSize(budgets, budgets.items().size(), MAX_BUDGETS);
        return new NodePool.Disruption(
                policy.isPresent()
                        && policy.oneOf(List.of(WHEN_EMPTY, "WhenEmptyOrUnderutilized"))
                                .equals(WHEN_EMPTY),
                after.isPresent() ? KarpenterFields.durationOrNever(after) : Optional.of(Duration.ZERO),
                budgets.isPresent()
                        ? budgets.items().stream().map(this::budget).toList()
                        : List.of(NodePoolBudget.DEFAULT));
    }

    private NodePoolBudget budget(Value entry) {
        known(entry, "nodes", "reasons", "schedule", "duration");
        Value schedule = entry.get("schedule");
        Value duration = entry.get("duration");
        if (schedule.isPresent() != duration.isPresent()) {
            throw (schedule.isPresent() ? duration : schedule)
                    .error("is required: a schedule and its duration go together");
        }
        List<DisruptionReason> reasons = new ArrayList<>();
        for (Value stated : entry.get("reasons").items()) {
            DisruptionReason reason = Objects.requireNonNull(REASONS.get(stated.oneOf(REASONS.keySet())));
            if (reasons.contains(reason)) {
                throw stated.error("is listed twice");
            }
            reasons.add(reason);
        }
        DisruptionBudget.Amount nodes =
                entry.get("nodes").optional(NodePoolReader::nodes).orElse(NodePoolBudget.DEFAULT.nodes());
        try {
            return new NodePoolBudget(nodes, reasons, schedule.optional(cron -> BudgetSchedule.read(cron, duration)));
        } catch (InputException fault) {
            // The CRD only counts a schedule's fields, so a cluster can hold one that Karpenter cannot parse.
            if (!document.isFromCluster()
                    || schedule.isFromOption()
                    || !fault.location().equals(schedule.location())) {
                throw fault;
            }
            fields.warnings()
                    .add(
                            KarpenterInputWarning.BUDGET_SCHEDULE_INVALID,
                            schedule.location(),
                            "the pool allows no disruption at any time, as Karpenter cannot read this: "
                                    + fault.problem());
            return new NodePoolBudget(new DisruptionBudget.Amount(0, false), List.of(), Optional.empty());
        }
    }

    private static DisruptionBudget.Amount nodes(Value nodes) {
        if (!BUDGET_NODES.matcher(nodes.text()).matches()) {
            throw nodes.expected("a number of nodes, or a percentage from 0% to 100%");
        }
        String text = KarpenterFields.string(nodes);
        return new DisruptionBudget.Amount(Integer.parseInt(text.replace("%", "")), text.endsWith("%"));
    }

    private NodePool.Disruption ofStaticPool(Value spec, NodePool.Disruption stated) {
        spec.get("replicas").intValue(0);
        if (spec.get("weight").isPresent()) {
            throw spec.get("weight").error("cannot be set together with replicas");
        }
        for (Value limit : spec.get("limits").entries()) {
            if (!limit.key().equals(NodePool.NODES)) {
                throw limit.error("a NodePool with replicas can limit only nodes");
            }
        }
        fields.warnings()
                .add(
                        KarpenterInputWarning.KARPENTER_FEATURE_NOT_MODELLED,
                        spec.get("replicas").location(),
                        "a static NodePool is not modelled: it keeps the nodes that it has, and launches none");
        return new NodePool.Disruption(stated.onlyWhenEmpty(), Optional.empty(), stated.budgets());
    }
}
