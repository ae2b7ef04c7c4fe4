package dev.bellows.simulator.agones;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToIntFunction;

/**
 * One pass of a GameServerSet towards its target. A pass is capped, so another may have more to do.
 *
 * @param delete in order
 */
public record Reconciliation(int add, List<Server> delete) {
    private static final int MOST_IN_A_PASS = 64;
    private static final int MOST_STARTING = 5000;
    private static final long ERROR_SECONDS = 30;

    public Reconciliation {
        delete = List.copyOf(delete);
    }

    /**
     * Decides for a set with these servers.
     *
     * @param onNode as for {@link RemovalOrder#of}
     */
    public static Reconciliation of(Fleet fleet, int target, List<Server> servers, ToIntFunction<String> onNode) {
        List<Server> delete = new ArrayList<>();
        List<Server> removable = new ArrayList<>();
        int held = 0;
        int starting = 0;
        for (Server server : servers) {
            if (isBroken(server)) {
                delete.add(server);
            } else if (server.state().isHeld()) {
                held++;
            } else if (server.state() != Server.State.SHUTDOWN) {
                removable.add(server);
                starting += server.state().compareTo(Server.State.REQUEST_READY) < 0 ? 1 : 0;
            }
        }
        int up = held + removable.size();
        int surplus = Math.min(Math.min(up - target, removable.size()), MOST_IN_A_PASS) - delete.size();
        delete.addAll(first(surplus, removable, RemovalOrder.of(fleet, onNode)));
        return new Reconciliation(
                toAdd(target, up, starting), delete.subList(0, Math.min(delete.size(), MOST_IN_A_PASS)));
    }

    /** How many a pass adds to a set that has so many servers up, of which so many have yet to call Ready. */
    public static int toAdd(int target, int up, int starting) {
        return Math.max(0, Math.min(Math.min(target - up, MOST_IN_A_PASS), MOST_STARTING - starting));
    }

    private static boolean isBroken(Server server) {
        return server.state() == Server.State.UNHEALTHY
                || (server.state() == Server.State.ERROR && server.errorAge() >= ERROR_SECONDS);
    }

    /** A few are wanted of many, so the rest is never sorted. */
    private static List<Server> first(int count, List<Server> servers, Comparator<Server> order) {
        if (count <= 0) {
            return List.of();
        }
        PriorityQueue<Server> kept = new PriorityQueue<>(order.reversed());
        for (Server server : servers) {
            if (kept.size() < count) {
                kept.add(server);
            } else if (order.compare(server, kept.element()) < 0) {
                kept.remove();
                kept.add(server);
            }
        }
        return kept.stream().sorted(order).toList();
    }
}
