package dev.bellows.cli.serve;

import com.google.protobuf.ByteString;
import com.google.protobuf.DiscardUnknownFieldsParser;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import dev.bellows.cli.serve.wire.Wire;
import dev.bellows.scenarios.kubernetes.pod.LivePodRequests;
import dev.bellows.scenarios.serve.GroupTemplate;
import dev.bellows.scenarios.serve.LastRealNodes;
import dev.bellows.scenarios.serve.OfferedOption;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Decodes the options of one request. Of each pod only what an expander is told is kept, and like pods are worked out once. */
final class RequestOptions {
    private static final Parser<Wire.Pod> PODS = DiscardUnknownFieldsParser.wrap(Wire.Pod.parser());
    private static final Parser<Wire.Node> NODES = DiscardUnknownFieldsParser.wrap(Wire.Node.parser());

    private final Map<Wire.Pod, ScaleUpOption.Pods> decoded = new HashMap<>();
    private final Map<String, ByteString> templates = new TreeMap<>();

    private final Wire.BestOptionsRequest request;

    // The last option's pods, and what each was decoded to.
    private List<ByteString> lastPods = List.of();
    private List<ScaleUpOption.Pods> lastDecoded = List.of();

    RequestOptions(Wire.BestOptionsRequest request) {
        this.request = request;
        Stream.concat(request.getOlderTemplatesList().stream(), request.getTemplatesList().stream())
                .forEach(template -> templates.put(template.getNodeGroupId(), template.getNode()));
    }

    /** The autoscaler sends a template for every group that it has, offered or not. */
    Set<String> groupIds() {
        return templates.keySet();
    }

    /** Also takes note of the real nodes among the templates, as a group need not be on offer while it has one. */
    List<OfferedOption> read(LastRealNodes realNodes) throws CannotDecide {
        templates.keySet().forEach(id -> readableTemplate(id).ifPresent(template -> realNodes.observe(id, template)));
        Map<String, OfferedOption> options = new LinkedHashMap<>();
        for (Wire.Option option : request.getOptionsList()) {
            String id = option.getNodeGroupId();
            // One release sends both forms of the same pods.
            List<ByteString> pods = option.getPodsCount() > 0 ? option.getPodsList() : option.getOlderPodsList();
            if (option.getNodeCount() < 1 || pods.isEmpty() || options.containsKey(id)) {
                throw new CannotDecide(
                        RequestOutcome.BAD_OPTION,
                        "the option " + id + " has no nodes, has no pods or comes twice",
                        null);
            }
            List<ScaleUpOption.Pods> runs = pods(id, pods);
            GroupTemplate template = realNodes.complete(id, template(id));
            options.put(id, new OfferedOption(id, option.getNodeCount(), runs, template.node(), template.origin()));
        }
        return List.copyOf(options.values());
    }

    private Optional<GroupTemplate> readableTemplate(String id) {
        try {
            return Optional.of(template(id));
        } catch (CannotDecide onlyIfOffered) {
            return Optional.empty();
        }
    }

    private GroupTemplate template(String id) throws CannotDecide {
        ByteString bytes = templates.get(id);
        if (bytes == null) {
            throw new CannotDecide(RequestOutcome.MISSING_TEMPLATE, "the request has no template node for " + id, null);
        }
        try {
            Wire.Node node = NODES.parseFrom(bytes);
            NodeSpec spec = OfferedOption.template(
                    byKey(node.getMetadata().getLabelsList()),
                    texts(node.getStatus().getCapacityList()),
                    texts(node.getStatus().getAllocatableList()));
            return GroupTemplate.of(
                    spec.toBuilder().taints(taints(node)).build(),
                    byKey(node.getMetadata().getAnnotationsList()),
                    origin(node));
        } catch (InvalidProtocolBufferException | IllegalArgumentException e) {
            throw new CannotDecide(
                    RequestOutcome.BAD_TEMPLATE,
                    "the template node of " + id + " cannot be read: " + e.getMessage(),
                    e);
        }
    }

    /** The autoscaler gives every template a new name and UID, but a copy keeps what only a registered node has. */
    private static GroupTemplate.Origin origin(Wire.Node node) {
        boolean registered = node.getMetadata().getCreationTimestamp().getSeconds() > 0
                || !node.getMetadata().getResourceVersion().isEmpty()
                || !node.getSpec().getProviderId().isEmpty();
        return registered ? GroupTemplate.Origin.REAL_NODE : GroupTemplate.Origin.PROVIDER;
    }

    /** A taint with an effect that Bellows does not know is left out. */
    private static List<Taint> taints(Wire.Node node) {
        return node.getSpec().getTaintsList().stream()
                .flatMap(taint -> Stream.of(Taint.Effect.values())
                        .filter(effect -> effect.toString().equals(taint.getEffect()))
                        .map(effect -> new Taint(taint.getKey(), taint.getValue(), effect)))
                .toList();
    }

    private static Map<String, String> byKey(List<Wire.Label> entries) {
        Map<String, String> values = new HashMap<>();
        entries.forEach(entry -> values.put(entry.getKey(), entry.getValue()));
        return values;
    }

    /** Runs of like pods, in their given order, since the price expander adds them up in it. */
    private List<ScaleUpOption.Pods> pods(String id, List<ByteString> encoded) throws CannotDecide {
        List<ScaleUpOption.Pods> each = new ArrayList<>();
        try {
            for (ByteString bytes : encoded) {
                // Options mostly list the same pods in the same order, and comparing is much cheaper than decoding.
                int at = each.size();
                boolean same = at < lastPods.size()
                        && lastPods.get(at).asReadOnlyByteBuffer().equals(bytes.asReadOnlyByteBuffer());
                each.add(
                        same
                                ? lastDecoded.get(at)
                                : decoded.computeIfAbsent(PODS.parseFrom(bytes), RequestOptions::onePod));
            }
        } catch (InvalidProtocolBufferException | IllegalArgumentException e) {
            throw new CannotDecide(RequestOutcome.BAD_POD, "a pod of " + id + " cannot be read: " + e.getMessage(), e);
        }
        lastPods = encoded;
        lastDecoded = each;
        return runsOf(each);
    }

    private static List<ScaleUpOption.Pods> runsOf(List<ScaleUpOption.Pods> each) {
        List<ScaleUpOption.Pods> runs = new ArrayList<>();
        int start = 0;
        for (int at = 1; at <= each.size(); at++) {
            if (at == each.size() || !each.get(at).equals(each.get(start))) {
                runs.add(each.get(start).withCount(at - start));
                start = at;
            }
        }
        return runs;
    }

    private static ScaleUpOption.Pods onePod(Wire.Pod pod) {
        Wire.PodSpec spec = pod.getSpec();
        return new ScaleUpOption.Pods(
                effective(spec),
                1,
                Optional.of(pod.getMetadata().getNamespace()).filter(name -> !name.isEmpty()),
                spec.hasPriority() ? OptionalInt.of(spec.getPriority()) : OptionalInt.empty());
    }

    private static Resources effective(Wire.PodSpec spec) {
        if (spec.getContainersCount() == 0) {
            throw new IllegalArgumentException("it has no containers");
        }
        LivePodRequests pod =
                new LivePodRequests(texts(spec.getResources().getRequestsList()), texts(spec.getOverheadList()));
        spec.getContainersList()
                .forEach(container ->
                        pod.addContainer(texts(container.getResources().getRequestsList())));
        spec.getInitContainersList()
                .forEach(init ->
                        pod.addInitContainer(texts(init.getResources().getRequestsList()), init.getRestartPolicy()));
        return pod.effective();
    }

    private static Map<String, String> texts(List<Wire.Amount> amounts) {
        Map<String, String> texts = new TreeMap<>();
        amounts.forEach(
                amount -> texts.put(amount.getResource(), amount.getQuantity().getText()));
        return texts;
    }
}
