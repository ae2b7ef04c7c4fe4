package dev.bellows.simulator.fleets;

import dev.bellows.simulator.agones.FleetStatus;
import dev.bellows.simulator.agones.Places;
import dev.bellows.simulator.agones.Server;
import dev.bellows.simulator.agones.SetCounts;
import dev.bellows.simulator.drivers.FleetDriver;
import dev.bellows.simulator.drivers.Matches;
import dev.bellows.simulator.model.PodShape;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** The servers of one template, with counts that the {@link Roster} keeps up to date. */
final class GameServerSet {
    final FleetDriver.Revision revision;
    final PodShape shape;

    /** Those that are starting or Ready, by name: all that the Fleet may remove. */
    final Map<String, GameServer> removable = new LinkedHashMap<>();

    int spec;

    private final Map<Matches.Seats, Long> seated = new LinkedHashMap<>();
    private final Map<Server.State, Integer> counts = new EnumMap<>(Server.State.class);

    GameServerSet(FleetDriver.Revision revision, PodShape shape) {
        this.revision = revision;
        this.shape = shape;
    }

    boolean isOf(FleetDriver.Revision other, PodShape otherShape) {
        return revision.template().equals(other.template()) && shape.equals(otherShape);
    }

    int count(Server.State state) {
        return counts.getOrDefault(state, 0);
    }

    int replicas() {
        return removable.size() + count(Server.State.ALLOCATED);
    }

    SetCounts counts() {
        return new SetCounts(
                spec,
                replicas(),
                count(Server.State.READY),
                count(Server.State.ALLOCATED),
                0,
                count(Server.State.SHUTDOWN));
    }

    /** Counts a server in its present state for {@code sign} 1, and no longer for -1. */
    void tally(GameServer server, int sign) {
        counts.merge(server.state, sign, Integer::sum);
        if (server.state == Server.State.ALLOCATED && !server.exclusive) {
            tallySeats(server, Places.Kind.COUNTER, sign);
            tallySeats(server, Places.Kind.LIST, sign);
        } else if (server.state == Server.State.STARTING || server.state == Server.State.READY) {
            if (sign > 0) {
                removable.put(server.name, server);
            } else {
                removable.remove(server.name);
            }
        }
    }

    private void tallySeats(GameServer server, Places.Kind kind, int sign) {
        revision.fleet().places(kind).forEach((key, fresh) -> {
            long taken = Objects.requireNonNull(server.places(kind).get(key)).count() - fresh.count();
            seated.merge(new Matches.Seats(kind, key, 1), sign * taken, Long::sum);
        });
    }

    /** Adds its counters or its lists to the Fleet's, without a look at any server. */
    void addTotals(Places.Kind kind, Map<String, FleetStatus.Totals> sums) {
        int allocated = count(Server.State.ALLOCATED);
        revision.fleet().places(kind).forEach((key, fresh) -> {
            long taken = seated.getOrDefault(new Matches.Seats(kind, key, 1), 0L);
            FleetStatus.Totals unused = new FleetStatus.Totals(
                    times(allocated, fresh.count()),
                    times(allocated, fresh.capacity()),
                    times(replicas(), fresh.count()),
                    times(replicas(), fresh.capacity()));
            sums.merge(key, unused.plus(new FleetStatus.Totals(taken, 0, taken, 0)), FleetStatus.Totals::plus);
        });
    }

    private static long times(int servers, long each) {
        return servers > 0 && each > Long.MAX_VALUE / servers ? Long.MAX_VALUE : servers * each;
    }
}
