package dev.bellows.scenarios.format;

import dev.bellows.expanders.ExpanderChain;
import dev.bellows.expanders.ExpanderOption;
import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.expander.BuiltInExpander;
import dev.bellows.simulator.expander.ExpanderException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads {@code expanderOptions}. Those of an expander outside the chain are checked too, as a comparison may run it. */
final class ExpanderOptionsReader {
    private ExpanderOptionsReader() {}

    static ExpanderSettings addTo(ExpanderSettings settings, Value byExpander, ClassLoader plugins) {
        ExpanderSettings result = settings;
        for (Value stated : byExpander.entries()) {
            if (!stated.isPresent()) {
                continue;
            }
            Map<String, ExpanderOption<?>> declared = declaredFor(stated, plugins);
            if (declared.isEmpty() && !stated.entries().isEmpty()) {
                throw stated.entries().get(0).error(takesNone(stated.key()));
            }
            stated.allowOnly(declared.keySet());
            for (ExpanderOption<?> option : declared.values()) {
                Value entry = stated.get(option.name());
                if (entry.isPresent()) {
                    entry.parse(option.parser());
                    result = result.withOption(stated.key(), option.name(), entry.text());
                }
            }
        }
        return result;
    }

    private static Map<String, ExpanderOption<?>> declaredFor(Value stated, ClassLoader plugins) {
        Map<String, ExpanderOption<?>> declared = new LinkedHashMap<>();
        try {
            ExpanderChain.optionsOf(stated.key(), plugins).forEach(option -> declared.put(option.name(), option));
        } catch (ExpanderException e) {
            throw stated.error(String.valueOf(e.getMessage()));
        }
        return declared;
    }

    private static String takesNone(String expander) {
        return "the " + expander + " expander takes no options"
                + (expander.equals(BuiltInExpander.PRICE.flagValue())
                        ? " here; its two constants go under priceExpander"
                        : "");
    }
}
