package dev.bellows.scenarios.loader.snapshot;

import dev.bellows.scenarios.document.Document;

/** A kind in its API group, of whatever version. The core group is the empty text. */
public record ApiKind(String group, String kind) implements Comparable<ApiKind> {
    static ApiKind of(Document object) {
        return new ApiKind(object.group(), object.kind());
    }

    /** Reads what {@link #toString()} writes. */
    static ApiKind parse(String text) {
        String[] parts = text.split("\\.", 2);
        return new ApiKind(parts.length > 1 ? parts[1] : "", parts[0]);
    }

    @Override
    public int compareTo(ApiKind other) {
        return toString().compareTo(other.toString());
    }

    /** As kubectl takes it: {@code Pod}, {@code Deployment.apps}. */
    @Override
    public String toString() {
        return group.isEmpty() ? kind : kind + "." + group;
    }
}
