package dev.bellows.cli.serve;

import dev.bellows.scenarios.serve.ExpanderService;
import java.util.List;
import java.util.Optional;

/**
 * One request's answer, and how it came about.
 *
 * @param offered the ids of its options
 * @param chosen those that the expanders left, or could not judge for want of a price; all that were offered unless it was decided
 * @param returned as {@code chosen}, or in shadow mode all
 * @param why for an outcome other than a decision
 * @param unpriced those that have no price, under a chain that goes by prices
 * @param leastWaste in shadow mode, those that {@code least-waste} would have left, if the options could be read
 */
record ServedDecision(
        RequestOutcome outcome,
        List<String> offered,
        List<String> chosen,
        List<String> returned,
        Optional<ExpanderService.Advice> advice,
        Optional<String> why,
        List<String> unpriced,
        Optional<List<String>> leastWaste) {

    static ServedDecision undecided(RequestOutcome outcome, List<String> offered, String why) {
        return new ServedDecision(
                outcome, offered, offered, offered, Optional.empty(), Optional.of(why), List.of(), Optional.empty());
    }

    static ServedDecision decided(List<String> offered, ExpanderService.Advice advice, boolean shadow) {
        List<String> chosen = advice.chosen();
        return new ServedDecision(
                RequestOutcome.DECIDED,
                offered,
                chosen,
                shadow ? offered : chosen,
                Optional.of(advice),
                Optional.empty(),
                List.of(),
                Optional.empty());
    }

    ServedDecision withUnpriced(List<String> ids) {
        return new ServedDecision(outcome, offered, chosen, returned, advice, why, ids, leastWaste);
    }

    ServedDecision withLeastWaste(List<String> ids) {
        return new ServedDecision(outcome, offered, chosen, returned, advice, why, unpriced, Optional.of(ids));
    }
}
