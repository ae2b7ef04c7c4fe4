package dev.bellows.simulator.controllers.clusterautoscaler.scaleup;

import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.engine.cluster.GroupTemplates;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.cluster.TemplateNode;
import dev.bellows.simulator.engine.placement.ClusterState;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.ProviderTemplate;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Requirement;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.SpreadConstraint;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells where a pod is refused only because the autoscaler's template is not the node that the group could give. */
final class TemplateMisfits {
    private TemplateMisfits() {}

    /** The pod's misfits on the drawn template, with what is to blame if that is the template itself. */
    static List<Misfit> explain(ClusterState state, LiveNodeGroup group, CompiledShape shape, List<Misfit> misfits) {
        if (misfits.isEmpty()) {
            return misfits;
        }
        GroupTemplates templates = group.templates();
        Optional<TemplateNode> other = inOtherZone(state, group, shape);
        if (other.isPresent()) {
            return List.of(new Misfit.OtherZoneDrawn(zoneOf(templates.drawn()), zoneOf(other.get())));
        }
        if (templates.provided().isEmpty() || !group.template().takes(shape, state)) {
            return misfits;
        }
        NodeSpec real = group.template().kind().spec();
        NodeSpec seen = templates.drawn().kind().spec();
        Set<Misfit> all = new LinkedHashSet<>(misfits);
        for (Misfit misfit : misfits) {
            if (misfit instanceof Misfit.TooLittle lack) {
                all.add(resource(templates.provided().get(), lack.resource(), real));
            } else if (misfit instanceof Misfit.Untolerated refusal) {
                all.add(new Misfit.TemplateDiffers("has the taint " + refusal.taint(), Optional.empty()));
            } else {
                labelsRead(shape.spec(), real)
                        .filter(key -> real.labels().containsKey(key)
                                && !Objects.equals(
                                        real.labels().get(key), seen.labels().get(key)))
                        .forEach(key -> all.add(label(templates.provided().get(), key, real)));
            }
        }
        return List.copyOf(all);
    }

    /** A template that this loop could have drawn instead, and that takes the pod. */
    static Optional<TemplateNode> inOtherZone(ClusterState state, LiveNodeGroup group, CompiledShape shape) {
        TemplateNode drawn = group.templates().drawn();
        return group.templates().possible().stream()
                .filter(other -> !other.equals(drawn) && other.takes(shape, state))
                .findFirst();
    }

    private static String zoneOf(TemplateNode template) {
        return template.kind().spec().labels().getOrDefault(Labels.ZONE, "");
    }

    /** The keys by which the pod comes to such a node. */
    private static Stream<String> labelsRead(PodShape pod, NodeSpec node) {
        Stream<String> selected = Stream.concat(
                        Stream.of(pod.nodeAffinity()), pod.volumes().stream().map(BoundVolume::nodeAffinity))
                .flatMap(affinity -> affinity.terms().stream()
                        .filter(term -> term.matches(node.labels()))
                        .limit(1))
                .flatMap(term -> term.requirements().stream())
                .map(Requirement::key);
        return Stream.of(
                        pod.nodeSelector().keySet().stream(),
                        selected,
                        pod.spread().stream().filter(SpreadConstraint::required).map(SpreadConstraint::topologyKey),
                        pod.affinity().stream().map(PodAffinityTerm::topologyKey))
                .flatMap(keys -> keys);
    }

    private static Misfit label(ProviderTemplate provided, String key, NodeSpec real) {
        String value = real.labels().getOrDefault(key, "");
        return new Misfit.TemplateDiffers(
                "lacks the label " + key + "=" + value,
                tag(provided.labelTag(), key, value),
                advice(provided, ProviderTemplate.LABELS, key + "=" + value));
    }

    private static Misfit resource(ProviderTemplate provided, String name, NodeSpec real) {
        long amount = real.allocatable().get(name);
        return new Misfit.TemplateDiffers(
                "lacks its " + Quantities.format(name, amount) + " of " + name,
                tag(provided.resourceTag(), name, quantity(name, amount)),
                advice(provided, name, quantity(name, amount)));
    }

    private static Optional<String> advice(ProviderTemplate provided, String subject, String value) {
        return Optional.ofNullable(provided.advice().get(subject)).map(start -> start + value);
    }

    /** Bytes are rounded down to a whole unit, as the tag must parse and must not promise more than there is. */
    private static String quantity(String name, long amount) {
        if (!name.equals(Resources.MEMORY) && !name.equals(Resources.EPHEMERAL_STORAGE)) {
            return name.equals(Resources.CPU) ? amount + "m" : Long.toString(amount);
        }
        return amount % (1L << 30) == 0 ? (amount >> 30) + "Gi" : (amount >> 20) + "Mi";
    }

    /** Azure allows no slash in a tag's name, so it writes {@code _} for one, and {@code ~2} for an underscore. */
    private static Optional<String> tag(String prefix, String name, String value) {
        String spelt = prefix.endsWith("_") ? name.replace("_", "~2").replace('/', '_') : name;
        return prefix.isEmpty() ? Optional.empty() : Optional.of(prefix + spelt + "=" + value);
    }
}
