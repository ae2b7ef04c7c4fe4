package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.Identity;
import dev.bellows.scenarios.kubernetes.field.Interner;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import dev.bellows.simulator.model.Ref;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads pods and pod templates. Those that differ only in what does not matter come back as one instance. */
public final class PodTemplates {
    private final FieldReaders fields;
    private final PodSpecReader specReader;
    private final Map<PodTemplate, PodTemplate> templates = new HashMap<>();
    private final Interner<PodSpec> specs = new Interner<>();
    private final Interner<String> texts = new Interner<>();

    public PodTemplates(FieldReaders fields) {
        this.fields = fields;
        specReader = new PodSpecReader(fields);
    }

    /** Of a Pod object. */
    public PodTemplate ofPod(Identity id, Value pod) {
        Value spec = pod.get("spec").required();
        Value status = pod.get("status");
        boolean ofDaemonSet =
                id.owner().filter(owner -> owner.kind().equals(Ref.DAEMON_SET)).isPresent();
        PodSpec read = specReader.read(spec, status);
        if (ofDaemonSet && !spec.get("nodeName").textOr("").isEmpty()) {
            PlacementReader.unpin(read);
        }
        return shared(
                new PodTemplate(
                        id.namespace(),
                        pod.at("metadata", "labels").textMap(),
                        PodAnnotations.read(fields.known(), pod.at("metadata", "annotations")),
                        read,
                        claims(spec, id.name(), List.of()),
                        ofDaemonSet,
                        id.stored() || status.get("phase").isPresent(),
                        Location.NOWHERE),
                spec);
    }

    /** Of a controller. A StatefulSet's claim templates take the place of the volumes that have their names. */
    public PodTemplate ofController(Ref controller, Value root, List<String> claimTemplates) {
        Value template = fields.known().check(root.at("spec", "template").required(), PodTemplateSpec.class);
        Value metadata = fields.known().check(template.get("metadata"), ObjectMeta.class);
        Value spec = template.get("spec").required();
        PodAnnotations.warnIfMisplaced(
                fields.warnings(), root.at("metadata", "annotations"), metadata.get("annotations"));
        return new PodTemplate(
                controller.namespace(),
                metadata.get("labels").textMap(),
                PodAnnotations.read(fields.known(), metadata.get("annotations")),
                specs.intern(specReader.read(spec, template.get("status"))),
                claims(spec, controller.name(), claimTemplates),
                controller.kind().equals(Ref.DAEMON_SET),
                false,
                spec.location());
    }

    private PodTemplate shared(PodTemplate read, Value spec) {
        PodTemplate known = templates.get(read);
        if (known != null) {
            return known;
        }
        Map<String, String> labels = new TreeMap<>();
        read.labels().forEach((key, value) -> labels.put(texts.intern(key), texts.intern(value)));
        PodSpec sharedSpec = specs.intern(read.spec());
        PodTemplate located = read.sharing(labels, sharedSpec, spec.location());
        templates.put(read.sharing(labels, sharedSpec, Location.NOWHERE), located);
        return located;
    }

    private static List<String> claims(Value spec, String podName, List<String> replaced) {
        List<String> claims = new ArrayList<>();
        for (Value volume : spec.get("volumes").items()) {
            String name = volume.get("name").textOr("");
            if (replaced.contains(name)) {
                continue;
            }
            if (volume.get("persistentVolumeClaim").isPresent()) {
                claims.add(KnownFields.requiredText(volume.at("persistentVolumeClaim", "claimName")));
            } else if (volume.get("ephemeral").isPresent()) {
                claims.add(podName + "-" + name);
            }
        }
        return List.copyOf(claims);
    }
}
