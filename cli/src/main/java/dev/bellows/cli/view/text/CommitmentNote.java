package dev.bellows.cli.view.text;

import dev.bellows.simulator.model.CommitmentUse;
import java.util.Optional;

/** Shows the commitments' part of a cost, and how much of it is unused. */
public final class CommitmentNote {
    private CommitmentNote() {}

    /** Adds a row if there are commitments; their amounts are those of so many hours. */
    public static void addTo(Table facts, Optional<CommitmentUse> commitments, double hours) {
        commitments.ifPresent(use -> facts.row(Style.PLAIN, "Committed:", words(use, hours)));
    }

    /** Such as "0.50 an hour of that cost, all of it used". */
    public static String words(CommitmentUse use, double hours) {
        return Money.perHour(use.paid() / hours) + " of that cost, "
                + (use.unused() > 0
                        ? "with " + Money.phrase(use.unused() / hours)
                                + " unused; on-demand nodes within it add and save nothing"
                        : "all of it used");
    }

    /** Adds a field with {@code paid} and {@code unused}, which is null without commitments. */
    public static void write(String name, Optional<CommitmentUse> commitments, JsonOutput json) {
        json.objectOrNull(name, commitments, use -> {
            json.number("paid", use.paid());
            json.number("unused", use.unused());
        });
    }
}
