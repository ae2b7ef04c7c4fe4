package dev.bellows.simulator.podscaling;

import dev.bellows.simulator.model.Resources;
import java.util.List;

/**
 * How one container may be sized.
 *
 * @param container a name, or {@link #EVERY}
 * @param controlled {@code cpu}, {@code memory} or both; none for {@code mode: Off}
 * @param requestsOnly whether limits stay, rather than keeping their proportion to the requests
 */
public record ContainerPolicy(
        String container, List<String> controlled, Resources minAllowed, Resources maxAllowed, boolean requestsOnly) {
    /** Stands for the containers that no policy names. */
    public static final String EVERY = "*";

    /** What holds where nothing is stated. */
    public static final ContainerPolicy DEFAULT =
            new ContainerPolicy(EVERY, List.of(Resources.CPU, Resources.MEMORY), Resources.NONE, Resources.NONE, false);

    public ContainerPolicy {
        controlled = List.copyOf(controlled);
    }

    /** The policy with the container's name, else the one for every container. Policies are never merged. */
    public static ContainerPolicy of(String container, List<ContainerPolicy> policies) {
        ContainerPolicy general = DEFAULT;
        for (ContainerPolicy policy : policies) {
            if (policy.container.equals(container)) {
                return policy;
            }
            if (policy.container.equals(EVERY)) {
                general = policy;
            }
        }
        return general;
    }
}
