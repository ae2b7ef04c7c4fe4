package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.controllers.karpenter.disruption.DisruptionCommand;
import dev.bellows.simulator.controllers.karpenter.disruption.DisruptionLoop;
import dev.bellows.simulator.controllers.karpenter.disruption.DisruptionMoment;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.history.Change;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs Karpenter's disruption loop when it is due, has each command checked after a wait, and starts those that hold. */
final class DisruptionPolling {
    private static final long PERIOD_SECONDS = 10;
    private static final long VALIDATION_SECONDS = 15;

    /** Karpenter looks again after so long even if it has seen no change. */
    private static final long MAX_IDLE_SECONDS = 300;

    private final Clock clock;
    private final KarpenterParts parts;
    private final DisruptionLoop loop;
    private final DisruptionQueue queue;
    private final ProvisioningLoop provisioning;

    /** The next look, or the check of {@link #proposed}. */
    private long dueAt;

    private @Nullable DisruptionCommand proposed;

    /** Looks are skipped until that second, unless the cluster leaves that version. */
    private long idleUntil;

    private long idleIn = -1;

    DisruptionPolling(
            ControlPlane plane,
            KarpenterParts parts,
            DisruptionLoop loop,
            DisruptionQueue queue,
            ProvisioningLoop provisioning) {
        clock = plane.clock();
        this.parts = parts;
        this.loop = loop;
        this.queue = queue;
        this.provisioning = provisioning;
        // The run begins anywhere between two looks, but the first comes after the first pass has nominated its nodes.
        dueAt = 2 + plane.chance().at("karpenter-polling", 0).nextLong(PERIOD_SECONDS);
    }

    long nextTickMillis() {
        if (proposed != null) {
            return Clock.millisOf(dueAt);
        }
        long earliest =
                Math.max(clock.nowMillis(), idleIn == parts.cluster().version() ? Clock.millisOf(idleUntil) : 0);
        return PollingTimes.first(Clock.millisOf(dueAt), Clock.millisOf(PERIOD_SECONDS), earliest);
    }

    void tick() {
        if (clock.nowMillis() < nextTickMillis()) {
            return;
        }
        DisruptionMoment now = moment();
        DisruptionCommand checked = proposed;
        Optional<DisruptionCommand> next = checked == null ? loop.propose(now) : check(checked, now);
        while (next.isPresent() && !next.get().needsConfirmation()) {
            next = startAndLookAgain(next.get());
        }
        proposed = next.orElse(null);
        dueAt = clock.now() + (next.isPresent() ? VALIDATION_SECONDS : PERIOD_SECONDS);
        // After a check that failed, the earlier methods have yet to see what changed during the wait.
        idleIn = checked == null ? parts.cluster().version() : -1;
        if (next.isEmpty()) {
            idleUntil = Math.min(
                    clock.now() + MAX_IDLE_SECONDS,
                    loop.nextChangeAfter(now).map(clock::secondOf).orElse(Clock.NEVER));
            for (LiveNodeClaim claim : parts.lifecycle().all()) {
                idleUntil = claim.nominatedUntil > clock.now() ? Math.min(idleUntil, claim.nominatedUntil) : idleUntil;
            }
        }
    }

    private DisruptionMoment moment() {
        parts.cluster().refresh();
        return new DisruptionMoment(
                clock.instantOf(clock.now()),
                clock.now(),
                parts.pools().current(),
                provisioning.pendingPods(),
                this::isNominated,
                pod -> pod instanceof LivePod live && !live.isReady());
    }

    private boolean isNominated(StateNode node) {
        LiveNodeClaim claim = parts.lifecycle().of(node);
        return claim != null && clock.now() < claim.nominatedUntil;
    }

    private Optional<DisruptionCommand> check(DisruptionCommand command, DisruptionMoment now) {
        Optional<DisruptionCommand> confirmed = loop.confirm(command, now);
        return confirmed.isPresent() ? startAndLookAgain(confirmed.get()) : loop.proposeAfter(command, now);
    }

    /** A command whose replacement the cloud refuses is dropped, and the next look comes in its time. */
    private Optional<DisruptionCommand> startAndLookAgain(DisruptionCommand command) {
        List<LiveNodeClaim> nodes = command.nodes().stream()
                .map(node -> Objects.requireNonNull(parts.lifecycle().of(node)))
                .toList();
        Change.Reason reason = switch (command.reason()) {
            case EMPTY -> Change.Reason.EMPTY;
            case DRIFTED -> Change.Reason.DRIFTED;
            case UNDERUTILIZED -> Change.Reason.UNDERUTILIZED;
        };
        List<LiveNodeClaim> replacements = List.copyOf(parts.launcher()
                .launch(command.replacements(), Change.Reason.REPLACEMENT, "for " + describe(nodes, reason))
                .values());
        if (replacements.size() < command.replacements().size()) {

            return Optional.empty();
        }
        command.moves().forEach(one -> provisioning.nominate(one.node()));
        queue.add(
                nodes,
                replacements,
                new LiveNodeClaim.Removal(
                        reason, command.drift().map(why -> why + "; ").orElse("") + outcome(reason, replacements)));
        return loop.propose(moment());
    }

    private static String describe(List<LiveNodeClaim> nodes, Change.Reason reason) {
        String state = reason.toString().toLowerCase(Locale.ROOT);
        return nodes.size() == 1
                ? "the " + state + " " + types(nodes) + " " + nodes.get(0).state.name()
                : nodes.size() + " " + state + " nodes";
    }

    private static String outcome(Change.Reason reason, List<LiveNodeClaim> replacements) {
        if (!replacements.isEmpty()) {
            return "replaced by " + types(replacements);
        }
        return reason == Change.Reason.EMPTY ? "no pod to move" : "the other nodes have room for its pods";
    }

    private static String types(List<LiveNodeClaim> claims) {
        return claims.stream().map(claim -> claim.key().instanceType()).collect(Collectors.joining(" and "));
    }
}
