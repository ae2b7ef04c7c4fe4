package dev.bellows.scenarios.loader.snapshot;

/** A ConfigMap that a snapshot gets by its name. */
public record ConfigMapName(String namespace, String name) {
    @Override
    public String toString() {
        return namespace + "/" + name;
    }
}
