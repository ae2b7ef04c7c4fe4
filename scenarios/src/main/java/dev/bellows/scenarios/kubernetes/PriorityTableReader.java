package dev.bellows.scenarios.kubernetes;

import dev.bellows.expanders.PriorityTable;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.input.InputException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the priority expander's ConfigMap. As in the autoscaler, a bad table is set aside and stops nothing. */
final class PriorityTableReader {
    private PriorityTableReader() {}

    static PriorityTable read(Value configMap) {
        try {
            Value text = configMap.at("data", PriorityTable.KEY);
            if (!text.isPresent()) {
                return PriorityTable.invalid("it has no key \"" + PriorityTable.KEY + "\"");
            }
            if (text.isMapping()) {
                return PriorityTable.invalid(
                        PriorityTable.KEY + " must be YAML inside a string; write \"" + PriorityTable.KEY + ": |-\"");
            }
            if (text.text().isEmpty()) {
                return PriorityTable.invalid(PriorityTable.KEY + " is empty");
            }
            return PriorityTable.of(
                    patterns(Source.text(PriorityTable.KEY, text.text()).value()));
        } catch (InputException e) {
            return PriorityTable.invalid(e.location().prefix(e.problem()));
        }
    }

    private static Map<Long, List<String>> patterns(Value table) {
        Map<Long, List<String>> patterns = new TreeMap<>();
        for (Value entry : table.entries()) {
            patterns.put(priority(entry), entry.textList());
        }
        return patterns;
    }

    /** The key is a YAML scalar like any other, so {@code 010} is eight. */
    private static long priority(Value entry) {
        Value key = Source.text(PriorityTable.KEY, entry.key()).value();
        if (!key.isNumber()) {
            throw entry.error("a priority must be a whole number");
        }
        return key.longValue(Long.MIN_VALUE, Long.MAX_VALUE);
    }
}
