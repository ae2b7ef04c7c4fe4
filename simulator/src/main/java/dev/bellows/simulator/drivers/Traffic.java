package dev.bellows.simulator.drivers;

import dev.bellows.simulator.arrivals.Visits;
import dev.bellows.simulator.knative.KnativeService;
import dev.bellows.simulator.model.Ref;
import java.util.List;

/**
 * The requests for one Knative Service.
 *
 * @param lives the Service, more than once if events delete it and make it again; in order of time, and not empty
 */
public record Traffic(List<Versions<KnativeService>> lives, Visits requests) {
    public Traffic {
        lives = List.copyOf(lives);
    }

    public Ref service() {
        return lives.get(0).first().ref();
    }
}
