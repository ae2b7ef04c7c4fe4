package dev.bellows.scenarios.controllers.knative;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.pod.PodTemplate;
import dev.bellows.scenarios.kubernetes.pod.PodTemplates;
import dev.bellows.scenarios.kubernetes.workload.CustomWorkload;
import dev.bellows.simulator.controllers.knative.kpa.KnativeService;
import dev.bellows.simulator.controllers.knative.kpa.KpaSettings;
import dev.bellows.simulator.model.Ref;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads one version of a Service under the ConfigMaps of the moment. */
final class ServiceReader {
    /** Of Bellows' own annotations. */
    static final String OWN_PREFIX = "bellows.dev/";

    private static final String SENSITIVITY = "peak-sensitivity";
    private static final Pattern DNS_LABEL = Pattern.compile("[a-z]([-a-z0-9]{0,61}[a-z0-9])?");

    /** What a Service comes to. */
    record Result(KnativeService service, CustomWorkload workload) {}

    private final FieldReaders fields;
    private final PodTemplates templates;
    private final ConfigMaps configMaps;
    private final ValidationErrors errors;

    ServiceReader(FieldReaders fields, PodTemplates templates, ConfigMaps configMaps, ValidationErrors errors) {
        this.fields = fields;
        this.templates = templates;
        this.configMaps = configMaps;
        this.errors = errors;
    }

    /** The revision of the Service's template. {@code percent} is absent if no route points at it. */
    Result read(ObjectIdentity id, Value root, OptionalInt percent) {
        Value template = fields.known().check(root.at("spec", "template").required(), PodTemplateSpec.class);
        template.get("spec").required();
        checkMetadata(root, template.at("metadata", "name"));
        checkTraffic(root.at("spec", "traffic"));
        return read(
                id.ref(KnativeService.KIND),
                id,
                Revisions.Template.of(template),
                percent,
                limits -> RevisionKey.of(template, limits),
                root.location());
    }

    /** An earlier revision of the Service. */
    Result readRevision(
            Ref ref, ObjectIdentity service, Revisions.Template template, OptionalInt percent, Location location) {
        return read(ref, service, template, percent, unused -> template.spec(), location);
    }

    private Result read(
            Ref ref,
            ObjectIdentity id,
            Revisions.Template template,
            OptionalInt percent,
            Function<RequestLimits, Value> key,
            Location location) {
        Value annotations = template.metadata().get("annotations");
        Value spec = template.spec();
        RequestLimits limits = RequestLimits.read(spec, configMaps, errors);
        ScalingReader scaling = new ScalingReader(configMaps, annotations, errors);
        KpaSettings settings = scaling.settings(limits.containerConcurrency())
                .reachable(percent.isPresent())
                .build();
        KnativeService service = new KnativeService(
                ref,
                settings,
                limits.containerConcurrency(),
                limits.timeoutSeconds(),
                peakSensitivity(annotations, settings),
                scaling.isKpa(),
                id.ref(KnativeService.KIND),
                percent.orElse(0));

        PodTemplate pods = templates
                .ofCustom(
                        ref,
                        template.metadata(),
                        spec.without(
                                "containerConcurrency",
                                "timeoutSeconds",
                                "responseStartTimeoutSeconds",
                                "idleTimeoutSeconds"))
                .withLabels(
                        Map.of(KnativeObjects.SERVICE_LABEL, id.name(), "serving.knative.dev/configuration", id.name()))
                .withLabels(ref.equals(service.service()) ? Map.of() : Map.of(Revisions.LABEL, ref.name()));
        new RevisionPodRules(configMaps, errors).check(spec);
        new RevisionPods(configMaps, annotations, errors).complete(pods.spec(), spec, limits.timeoutSeconds());
        // Only the KPA scales to zero.
        int minReplicas = Math.max(settings.minScale(), service.autoscaled() && settings.scaleToZero() ? 0 : 1);
        return new Result(service, new CustomWorkload(ref, id, pods, key.apply(limits), minReplicas, location));
    }

    private void checkMetadata(Value root, Value revisionName) {
        Value name = root.at("metadata", "name");
        for (Value stated : List.of(name, revisionName)) {
            if (!stated.textOr("").isEmpty()
                    && !DNS_LABEL.matcher(stated.text()).matches()) {
                errors.refuse(stated.expected(
                        "at most 63 lower-case letters, digits and inner dashes, starting with a letter"));
            }
        }
        String prefix = name.textOr("") + "-";
        if (!revisionName.textOr("").isEmpty() && !revisionName.text().startsWith(prefix)) {
            errors.refuse(revisionName, "a revision's name must start with its Service's, as in " + prefix + "v1");
        }
        for (Value annotation : root.at("metadata", "annotations").entries()) {
            if (annotation.key().startsWith(ScalingReader.GROUP)) {
                errors.refuse(
                        annotation,
                        "Knative takes autoscaling annotations only on the revision; move it to spec.template.metadata.annotations");
            } else if (annotation.key().equals(OWN_PREFIX + SENSITIVITY)) {
                errors.warn(annotation, "has no effect here; move it to spec.template.metadata.annotations");
            }
        }
        for (Value field : root.get("spec").without("template", "traffic").entries()) {
            errors.warn(field, "a Knative Service's spec has only template and traffic, so this is ignored");
        }
    }

    private void checkTraffic(Value traffic) {
        long sum = 0;
        for (Value target : traffic.items()) {
            sum += Revisions.percent(target);
            String pinned = target.get("revisionName").textOr("");
            if (target.get("latestRevision").booleanOr(pinned.isEmpty()) != pinned.isEmpty()) {
                errors.refuse(target.get("latestRevision"), "write either latestRevision: true or a revisionName");
            }
        }
        if (!traffic.items().isEmpty() && sum != 100) {
            errors.refuse(traffic, "the percentages add up to " + sum + ", and must make 100");
        }
    }

    private double peakSensitivity(Value annotations, KpaSettings settings) {
        Value stated = annotations.get(OWN_PREFIX + SENSITIVITY);
        for (Value other : annotations.without(stated.key()).entries()) {
            if (other.key().startsWith(OWN_PREFIX)) {
                errors.warn(other, "has no effect" + Suggestions.hint(other.key(), List.of(stated.key())));
            }
        }
        // No cluster has checked Bellows' own annotation, so a dump is no excuse.
        double sensitivity = NumberUtils.toDouble(stated.textOr("0"), Double.NaN);
        if (!(sensitivity >= 0 && sensitivity <= 1)) {
            throw stated.expected("a number from 0 to 1");
        }
        if (sensitivity > 0 && settings.metric() == KpaSettings.Metric.RPS) {
            errors.warn(stated, "has no effect with the metric rps, as it weighs peak concurrency");
            return 0;
        }
        return sensitivity;
    }
}
