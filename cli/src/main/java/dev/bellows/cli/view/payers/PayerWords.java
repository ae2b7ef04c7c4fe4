package dev.bellows.cli.view.payers;

import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.decision.CostBy;

/** The names of the tables and rows of a split. No payer's name can have brackets. */
final class PayerWords {
    static final String IDLE = "(idle)";
    static final String UNUSED_COMMITMENT = "(unused commitment)";
    static final String TOTAL = "(total)";
    static final String UNKNOWN = "Unknown, as a node has no price.";

    private PayerWords() {}

    /** Such as "namespace" or "label team". */
    static String noun(CostBy by) {
        return by.labelKey().map(key -> "label " + key).orElse(by.toString());
    }

    static String header(CostBy by) {
        return by.labelKey().orElse(by.equals(CostBy.NAMESPACE) ? "Namespace" : "Workload");
    }

    static String unlabelled(CostBy by) {
        return "(no " + noun(by) + ")";
    }

    static String more(int payers) {
        return "(" + Words.number(payers) + " more)";
    }
}
