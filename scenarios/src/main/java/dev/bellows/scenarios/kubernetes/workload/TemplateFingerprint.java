package dev.bellows.scenarios.kubernetes.workload;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.ResourceListReader;
import dev.bellows.simulator.model.Workload;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Tells whether two pod templates are the same to the API server. Every field counts, since a new image replaces pods
 * as surely as a new request does; defaults, key order and the spelling of numbers do not.
 */
public final class TemplateFingerprint {
    /** What the API server fills in, or leaves out as Go's zero value, as {@code key=value} or {@code parent.key=value}. */
    private static final Set<String> DEFAULTS = Set.of("""
            spec.dnsPolicy=ClusterFirst spec.restartPolicy=Always spec.schedulerName=default-scheduler
            spec.terminationGracePeriodSeconds=30 spec.hostNetwork=false spec.hostPID=false spec.hostIPC=false
            spec.volumeMode=Filesystem terminationMessagePath=/dev/termination-log terminationMessagePolicy=File
            stdin=false stdinOnce=false tty=false ports.protocol=TCP ports.hostPort=0 tolerations.operator=Equal
            initialDelaySeconds=0 timeoutSeconds=0 timeoutSeconds=1 periodSeconds=0 periodSeconds=10
            successThreshold=0 successThreshold=1 failureThreshold=0 failureThreshold=3 httpGet.path=/
            httpGet.scheme=HTTP fieldRef.apiVersion=v1 resourceFieldRef.divisor=0 fileKeyRef.optional=false
            defaultMode=420 readOnly=false partition=0 serviceAccountToken.expirationSeconds=3600
            iscsi.iscsiInterface=default rbd.pool=rbd rbd.user=admin rbd.keyring=/etc/ceph/keyring
            azureDisk.cachingMode=ReadWrite azureDisk.fsType=ext4 azureDisk.kind=Shared
            spec.immutableReplicas=1 count=0 capacity=1000""".split("\\s"));

    /** Labels and annotations that the cluster adds to a template, and that applying a manifest leaves in place. */
    private static final Set<String> ADDED = Set.of(
            Workload.TEMPLATE_HASH,
            "rollouts-pod-template-hash",
            "controller-uid",
            "job-name",
            "batch.kubernetes.io/controller-uid",
            "batch.kubernetes.io/job-name",
            "kubectl.kubernetes.io/restartedAt");

    private static final Set<String> TEXT_MAPS = Set.of("labels", "annotations", "nodeSelector", "matchLabels");
    private static final Set<String> QUANTITY_MAPS = Set.of("requests", "limits", "overhead");
    private static final Set<String> QUANTITIES = Set.of("sizeLimit", "divisor");

    /** Empty, these select everything; absent, nothing. */
    private static final Set<String> SELECTORS = Set.of("labelSelector", "namespaceSelector");

    private final boolean hostNetwork;

    private TemplateFingerprint(boolean hostNetwork) {
        this.hostNetwork = hostNetwork;
    }

    /** 32 hexadecimal digits. */
    public static String of(Value template) {
        String text = new TemplateFingerprint(template.at("spec", "hostNetwork").booleanOr(false))
                .canonical(template, "", "");
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "");
    }

    /** The empty text for a value that is as good as absent. The items of a list go by the list's key. */
    private String canonical(Value value, String parent, String key) {
        if (value.isMapping()) {
            String fields = fields(value, key);
            return fields.isEmpty() && !SELECTORS.contains(key) ? "" : "{" + fields + "}";
        }
        if (value.isList()) {
            StringBuilder items = new StringBuilder();
            value.items()
                    .forEach(item -> items.append(canonical(item, parent, key)).append(','));
            return items.isEmpty() ? "" : "[" + items + "]";
        }
        String text = value.isPresent() ? scalar(value, parent, key) : "";
        boolean absent = !TEXT_MAPS.contains(parent)
                && (text.isEmpty()
                        || DEFAULTS.contains(key + "=" + text)
                        || DEFAULTS.contains(parent + "." + key + "=" + text));
        // The length keeps a text from running into what follows it.
        return absent ? "" : text.length() + ":" + text;
    }

    private String fields(Value mapping, String key) {
        Map<String, String> sorted = new TreeMap<>();
        for (Value entry : mapping.entries()) {
            String text = isImplied(mapping, key, entry) ? "" : canonical(entry, key, entry.key());
            if (!text.isEmpty()) {
                // The API server copies each of these two to the other.
                sorted.put(entry.key().equals("serviceAccount") ? "serviceAccountName" : entry.key(), text);
            }
        }
        StringBuilder fields = new StringBuilder();
        sorted.forEach((name, text) -> fields.append(name).append('=').append(text));
        return fields.toString();
    }

    /** The defaults that depend on another field. */
    private boolean isImplied(Value mapping, String key, Value entry) {
        if (TEXT_MAPS.contains(key)) {
            return (key.equals("labels") || key.equals("annotations")) && ADDED.contains(entry.key());
        }
        return switch (entry.key()) {
            case "imagePullPolicy" -> entry.textOr("").equals(pullPolicy(mapping.get("image")));
            case "pullPolicy" -> entry.textOr("").equals(pullPolicy(mapping.get("reference")));
            // Before Kubernetes 1.28, templates too got their host ports from hostNetwork.
            case "hostPort" ->
                hostNetwork
                        && entry.textOr("").equals(mapping.get("containerPort").textOr(""));
            case "serviceAccount" ->
                !mapping.get("serviceAccountName").textOr("").isEmpty();
            default -> false;
        };
    }

    private static String pullPolicy(Value image) {
        String reference = image.textOr("");
        String name = reference.substring(reference.lastIndexOf('/') + 1);
        boolean latest = name.endsWith(":latest") || name.contains(":latest@") || !name.contains(":");
        return latest ? "Always" : "IfNotPresent";
    }

    private static String scalar(Value value, String parent, String key) {
        if (TEXT_MAPS.contains(parent)) {
            return value.text();
        }
        if (QUANTITY_MAPS.contains(parent) || QUANTITIES.contains(key)) {
            return ResourceListReader.exact(value).toPlainString();
        }
        if (value.isBoolean()) {
            return Boolean.toString(value.booleanValue());
        }
        return value.parseNumber(text -> text);
    }
}
