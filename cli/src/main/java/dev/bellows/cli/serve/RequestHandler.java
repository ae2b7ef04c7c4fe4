package dev.bellows.cli.serve;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnsafeByteOperations;
import dev.bellows.cli.serve.wire.Wire;
import dev.bellows.pricing.PricingException;
import dev.bellows.scenarios.serve.ExpanderService;
import dev.bellows.scenarios.serve.LastRealNodes;
import dev.bellows.scenarios.serve.OfferedOption;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.expander.ExpanderException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Answers requests. An empty answer would mean "scale nothing", so whatever goes wrong, every option is returned. */
public final class RequestHandler {
    private final Supplier<ExpanderService> service;
    private final ClusterSource cluster;
    private final boolean shadow;

    /** Kept here, so that it outlasts a reload. */
    private final LastRealNodes realNodes = new LastRealNodes();

    /**
     * Takes a supplier, as the service is replaced when its files change.
     *
     * @param shadow whether to return every option, whatever was chosen
     */
    public RequestHandler(Supplier<ExpanderService> service, ClusterSource cluster, boolean shadow) {
        this.service = service;
        this.cluster = cluster;
        this.shadow = shadow;
    }

    ServedDecision decide(byte[] bytes) {
        Wire.BestOptionsRequest request;
        try {
            // The pods stay slices of the one array, which nothing changes.
            CodedInputStream input = UnsafeByteOperations.unsafeWrap(bytes).newCodedInput();
            input.enableAliasing(true);
            request = Wire.BestOptionsRequest.parseFrom(input);
        } catch (IOException e) {
            return ServedDecision.undecided(
                    RequestOutcome.UNREADABLE, List.of(), "the request is no BestOptionsRequest: " + e.getMessage());
        }
        List<String> offered = request.getOptionsList().stream()
                .map(Wire.Option::getNodeGroupId)
                .toList();
        if (offered.isEmpty() || offered.contains("")) {
            return ServedDecision.undecided(
                    RequestOutcome.UNREADABLE, List.of(), "the request has no options, or one without an id");
        }
        try {
            RequestOptions options = new RequestOptions(request);
            List<OfferedOption> offers = options.read(realNodes);
            ExpanderService current = service.get();
            ServedDecision decision =
                    choose(current, offers, options.groupIds()).withUnpriced(current.unpriced(offers));
            return shadow ? decision.withLeastWaste(current.leastWaste(offers)) : decision;
        } catch (CannotDecide e) {
            return ServedDecision.undecided(e.outcome(), offered, String.valueOf(e.getMessage()));
        } catch (ExpanderException | PricingException e) {
            return ServedDecision.undecided(RequestOutcome.UNDECIDED, offered, String.valueOf(e.getMessage()));
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            return ServedDecision.undecided(RequestOutcome.FAILED, offered, e.toString());
        }
    }

    private ServedDecision choose(ExpanderService current, List<OfferedOption> offers, Set<String> groupIds) {
        List<String> offered = offers.stream().map(OfferedOption::id).toList();
        try {
            // Taken first, so that a state which arrives in between is not vouched for too early.
            List<Diagnostic> doubts = cluster.doubts();
            ExpanderService.Advice advice = current.advise(offers, groupIds, cluster.knowledge(current, offers))
                    .withDoubts(doubts);
            return advice.selection().tied().isEmpty()
                    ? ServedDecision.undecided(RequestOutcome.UNDECIDED, offered, "the expanders kept no option")
                    : ServedDecision.decided(offered, advice, shadow);
        } catch (ExpanderException e) {
            return ServedDecision.undecided(RequestOutcome.UNDECIDED, offered, String.valueOf(e.getMessage()));
        }
    }
}
