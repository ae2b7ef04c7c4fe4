package dev.bellows.scenarios;

import dev.bellows.simulator.history.FleetHistory;
import dev.bellows.simulator.history.Simulation;
import java.util.List;

/** A Fleet named arena whose servers take a core each, on nodes of eight cores that come in 90 s. */
final class Games {
    private Games() {}

    /** {@code matches} is the entry's keys; none for no matches. */
    static String scenario(String duration, int nodes, String matches) {
        return Examples.HEAD
                + "  nodeGroups: [{name: pool, size: " + nodes
                + ", provisionTime: 90s, hourlyPrice: 1, capacity: {cpu: 8, memory: 32Gi}}]\n"
                + "  duration: " + duration + "\n"
                + (matches.isEmpty() ? "" : "  matches: [{fleet: arena, " + matches + "}]\n");
    }

    /** Each argument is fields of a flow mapping, each followed by a comma. */
    static String fleet(String spec, String server) {
        return "{apiVersion: agones.dev/v1, kind: Fleet, metadata: {name: arena}, spec: {" + spec
                + " template: {spec: {" + server
                + " template: {spec: {containers: [{name: game, image: v1, resources: {requests: {cpu: 970m}}}]}}}}}}";
    }

    static String autoscaler(String policy) {
        return "{apiVersion: autoscaling.agones.dev/v1, kind: FleetAutoscaler, metadata: {name: arena}, spec:"
                + " {fleetName: arena, policy: {" + policy + "}}}";
    }

    static String buffer(int size) {
        return autoscaler("type: Buffer, buffer: {bufferSize: " + size + ", maxReplicas: 100}");
    }

    static Simulation simulate(String... documents) {
        return Examples.load(documents).simulate();
    }

    static FleetHistory history(String... documents) {
        return simulate(documents).activity().fleets().get(0);
    }

    /** Each scaling as {@code second replicas}. */
    static List<String> scalings(FleetHistory history) {
        return history.scalings().stream()
                .map(one -> one.atSeconds() + " " + one.pods())
                .toList();
    }
}
