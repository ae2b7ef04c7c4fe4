package dev.bellows.scenarios.controllers.resourcequota;

import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.controllers.SpecFactory;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.ObjectStore;
import dev.bellows.scenarios.timeline.TimelineContext;
import dev.bellows.simulator.controllers.resourcequota.ResourceQuota;
import dev.bellows.simulator.controllers.resourcequota.ResourceQuotaSpec;
import dev.bellows.simulator.model.Ref;
import java.util.List;
import java.util.Map;

/** Collects the ResourceQuotas of one input. A malformed one stops a plan too, since leaving it out would buy nodes. */
final class ResourceQuotaObjects implements ControllerObjects {
    private final FieldReaders fields;
    private final ObjectStore<ResourceQuota> quotas = new ObjectStore<>();
    private final ReplicaFailures failures = new ReplicaFailures();

    ResourceQuotaObjects(FieldReaders fields) {
        this.fields = fields;
    }

    @Override
    public void observe(Document document) {
        failures.observe(document, fields.identities().namespaceOr(document.namespace()));
    }

    @Override
    public boolean takes(Document document) {
        return ResourceQuotaInput.KIND.matches(document)
                && document.apiVersion().equals("v1");
    }

    @Override
    public void add(Document document, long second) {
        document.warnOfRepeatedKeys(fields.warnings());
        Value root = document.root().allowOnly(List.of("apiVersion", "kind", "metadata", "spec", "status"));
        Ref ref = fields.identities().read(root).ref(ResourceQuota.KIND);
        quotas.put(ref, second, ResourceQuotaReader.read(ref, root.get("spec")), document.location());
    }

    @Override
    public void finishBatch(Batch batch) {
        failures.warn(quotas.names(), fields.warnings());
    }

    @Override
    public void delete(Ref ref, long second) {
        quotas.delete(ref, second);
    }

    @Override
    public List<Ref> names() {
        return List.copyOf(quotas.names());
    }

    @Override
    public Map<Ref, InputException> faults() {
        return Map.of();
    }

    @Override
    public SpecFactory read(TimelineContext context) {
        return (events, warnings, refusals) -> SpecFactory.unlessEmpty(
                new ResourceQuotaSpec(quotas.entries(events).stream()
                        .map(ObjectStore.Entry::versions)
                        .toList()),
                ResourceQuotaSpec.NONE);
    }
}
