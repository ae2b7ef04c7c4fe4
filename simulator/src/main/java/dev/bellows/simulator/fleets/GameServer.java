package dev.bellows.simulator.fleets;

import dev.bellows.simulator.agones.Places;
import dev.bellows.simulator.agones.Server;
import dev.bellows.simulator.clock.Clock;
import dev.bellows.simulator.clock.LivePod;
import dev.bellows.simulator.cluster.Member;
import dev.bellows.simulator.drivers.Matches;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One game server with its pod. Only its {@link Roster} changes it. */
final class GameServer {
    final String name;
    final GameServerSet set;
    final LivePod pod;

    /** Starting until its pod is ready, then Ready or Allocated, and Shutdown until its pod has gone. */
    Server.State state = Server.State.STARTING;

    /** Null until it has been Ready. */
    Hosts.@Nullable Host host;

    /** The matches that are being played on it. */
    int matches;

    /** Those of them that began before the run, and so count in none of its figures. */
    int resumed;

    /** Whether one match has all of it. */
    boolean exclusive;

    private Map<String, Places> counters;
    private Map<String, Places> lists;
    private @Nullable Server view;

    GameServer(String name, GameServerSet set, LivePod pod) {
        this.name = name;
        this.set = set;
        this.pod = pod;
        counters = set.revision.fleet().counters();
        lists = set.revision.fleet().lists();
    }

    String node() {
        Member node = pod.boundAt() == Clock.NEVER ? null : pod.node();
        return node == null ? "" : node.name();
    }

    Map<String, Places> places(Places.Kind kind) {
        return kind == Places.Kind.COUNTER ? counters : lists;
    }

    /** The free places of that Counter or List; 0 if it has none such. */
    long free(Matches.Seats seats) {
        Places places = places(seats.kind()).get(seats.key());
        return places == null ? 0 : places.free();
    }

    /** Takes the seats for {@code sign} 1, and gives them back for -1. */
    void seat(Matches.Seats seats, int sign) {
        Map<String, Places> changed = new TreeMap<>(places(seats.kind()));
        changed.computeIfPresent(
                seats.key(), (key, was) -> new Places(was.count() + (long) sign * seats.size(), was.capacity()));
        if (seats.kind() == Places.Kind.COUNTER) {
            counters = changed;
        } else {
            lists = changed;
        }
        view = null;
    }

    /** As Agones' decisions take it. */
    Server view() {
        if (view == null || view.state() != state || (view.node().isEmpty() && pod.node() != null)) {
            view = new Server(name, state, node(), pod.createdAt(), counters, lists, 0);
        }
        return view;
    }
}
