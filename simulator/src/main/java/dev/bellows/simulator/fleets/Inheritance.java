package dev.bellows.simulator.fleets;

import dev.bellows.simulator.agones.Server;
import dev.bellows.simulator.clock.ControlPlane;
import dev.bellows.simulator.clock.LivePod;
import dev.bellows.simulator.drivers.FleetDriver;
import java.util.Optional;

/** Puts the servers of a dump in the states in which they were found. */
final class Inheritance {
    private Inheritance() {}

    /**
     * Without GameServer objects, the first of the Ready servers make up the number that the Fleet's status gives.
     *
     * @param source says what is being played on the Allocated ones; without one, they stay Allocated
     */
    static void resume(
            FleetController fleet, FleetDriver.Found found, Optional<MatchSource> source, ControlPlane plane) {
        int unnamed = found.servers().isEmpty() ? found.allocated() : 0;
        for (GameServer server : fleet.servers()) {
            Server was = found.servers().get(server.name);
            Server.State state = was == null ? server.state : was.state();
            if (state == Server.State.SHUTDOWN || state == Server.State.UNHEALTHY || state == Server.State.ERROR) {
                plane.end(server.pod, LivePod.Fate.DELETED);
            } else if (server.pod.isInherited()
                    && server.state != Server.State.SHUTDOWN
                    && (state == Server.State.ALLOCATED || (state == Server.State.READY && unnamed-- > 0))) {
                source.ifPresentOrElse(
                        matches -> matches.resume(fleet.roster, server, was),
                        () -> fleet.roster.join(server, Optional.empty()));
            }
        }
    }
}
