package dev.bellows.simulator.fleets;

import dev.bellows.simulator.clock.Observer;
import dev.bellows.simulator.cluster.Member;
import java.util.HashMap;
import java.util.Map;

/** Counts the game servers of all fleets on each node, which Packed allocation and removal go by. */
final class Hosts implements Observer {
    /** One node's. */
    static final class Host {
        int ready;
        int allocated;
    }

    private final Map<String, Host> byName = new HashMap<>();

    Host of(String node) {
        return byName.computeIfAbsent(node, unused -> new Host());
    }

    int readyOrAllocated(String node) {
        Host host = byName.get(node);
        return host == null ? 0 : host.ready + host.allocated;
    }

    @Override
    public void nodeRemoved(Member node) {
        byName.remove(node.name());
    }
}
