package dev.bellows.scenarios.kubernetes.agones;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.Identity;
import dev.bellows.simulator.agones.Places;
import dev.bellows.simulator.agones.Server;
import dev.bellows.simulator.drivers.FleetDriver;
import dev.bellows.simulator.model.Ref;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** What a dump's GameServer objects say of the servers of each Fleet. */
final class FoundServers {
    private final Map<Ref, Map<String, Server>> byFleet = new HashMap<>();

    /** Takes a GameServer that is labelled with its Fleet. */
    void add(Identity id, Value root) {
        Value status = root.get("status");
        Map<String, Places> counters = new TreeMap<>();
        for (Value counter : status.get("counters").entries()) {
            counters.put(counter.key(), new Places(whole(counter.get("count")), whole(counter.get("capacity"))));
        }
        Map<String, Places> lists = new TreeMap<>();
        for (Value list : status.get("lists").entries()) {
            lists.put(list.key(), new Places(list.get("values").items().size(), whole(list.get("capacity"))));
        }
        Server.State state = Server.State.named(status.get("state").textOr("")).orElse(Server.State.CREATING);
        Ref fleet = new Ref(Ref.FLEET, id.namespace(), fleetOf(root).text());
        byFleet.computeIfAbsent(fleet, unused -> new TreeMap<>())
                .put(
                        id.name(),
                        new Server(id.name(), state, status.get("nodeName").textOr(""), 0, counters, lists, 0));
    }

    static Value fleetOf(Value gameServer) {
        return gameServer.at("metadata", "labels", GameServerPod.FLEET_LABEL);
    }

    /** With the number of Allocated servers that the Fleet's status gives, for want of any object. */
    FleetDriver.Found of(Ref fleet, int reported) {
        Map<String, Server> servers = byFleet.getOrDefault(fleet, Map.of());
        long allocated = servers.values().stream()
                .filter(server -> server.state() == Server.State.ALLOCATED)
                .count();
        return new FleetDriver.Found(servers, servers.isEmpty() ? reported : (int) allocated);
    }

    private static long whole(Value value) {
        return value.isPresent() ? value.longValue(0, Long.MAX_VALUE) : 0;
    }
}
