package dev.bellows.expanders;

import dev.bellows.pricing.Providers;
import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.expander.ExpanderException;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Selection;
import dev.bellows.simulator.expander.Shortlist;
import dev.bellows.simulator.expander.Strategy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Expanders in a row: each keeps the best of what the one before it left. As in the real autoscaler, the first always
 * decides and the rest only while several options are left. Unlike there, each also scores every option, so that a
 * result can show them side by side. Safe for use from several threads.
 */
public final class ExpanderChain implements Strategy {
    /** An expander and the name that results know it by. */
    record Link(String name, Expander expander) {}

    private final List<Link> links;

    ExpanderChain(List<Link> links) {
        this.links = List.copyOf(links);
    }

    /** As {@link #of(List, ExpanderSettings, ClassLoader)}, with the expanders on Bellows' own class path. */
    public static ExpanderChain of(List<String> names, ExpanderSettings settings) {
        return of(names, settings, ExpanderChain.class.getClassLoader());
    }

    /**
     * The chain of these expanders, built in or on {@code plugins}.
     *
     * @throws ExpanderException for a chain that the autoscaler would not start with: an unknown name, one given twice,
     *     or one after {@code random}
     */
    public static ExpanderChain of(List<String> names, ExpanderSettings settings, ClassLoader plugins) {
        Providers<ExpanderProvider> providers = providers(plugins);
        if (names.isEmpty()) {
            throw new ExpanderException("name at least one expander of " + String.join(", ", providers.names()));
        }
        settings.statedOptions().forEach(stated -> check(stated, providers.named(stated.expander()), settings));
        List<Link> links = new ArrayList<>();
        for (String name : names) {
            ExpanderProvider provider = providers.named(name);
            if (names.indexOf(name) != names.lastIndexOf(name)) {
                throw new ExpanderException(
                        "the expander \"" + name + "\" is named more than once, which the autoscaler refuses");
            }
            if (provider.endsChain() && links.size() + 1 < names.size()) {
                throw new ExpanderException("the expander \"" + name + "\" settles every choice, so the autoscaler"
                        + " refuses \"" + names.get(links.size() + 1) + "\" after it; put \"" + name + "\" last");
            }
            links.add(new Link(name, provider.create(settings)));
        }
        return new ExpanderChain(links);
    }

    private static void check(
            ExpanderSettings.StatedOption stated, ExpanderProvider provider, ExpanderSettings settings) {
        settings.get(provider.options().stream()
                .filter(option -> option.name().equals(stated.name()))
                .findFirst()
                .orElseThrow(() -> new ExpanderException(
                        "the " + stated.expander() + " expander has no option " + stated.name())));
    }

    /**
     * The options that one expander takes.
     *
     * @throws ExpanderException if there is no such expander
     */
    public static List<ExpanderOption<?>> optionsOf(String name, ClassLoader plugins) {
        return List.copyOf(providers(plugins).named(name).options());
    }

    /** The names that a chain may use, sorted. */
    public static List<String> available(ClassLoader plugins) {
        return providers(plugins).names();
    }

    private static Providers<ExpanderProvider> providers(ClassLoader plugins) {
        return new Providers<>(
                "expander",
                ExpanderProvider.class,
                ExpanderProvider::name,
                plugins,
                (message, cause) ->
                        cause == null ? new ExpanderException(message) : new ExpanderException(message, cause));
    }

    @Override
    public Selection select(List<ScaleUpOption> options, ExpansionContext context) {
        List<ScaleUpOption> all = List.copyOf(options);
        List<ScaleUpOption> left = all;
        List<Selection.Step> steps = new ArrayList<>();
        Set<String> warnings = new LinkedHashSet<>();
        Set<String> assumptions = new LinkedHashSet<>();
        for (Link link : links) {
            Map<String, Score> scores = new LinkedHashMap<>();
            boolean decides = steps.isEmpty() || left.size() > 1;
            if (!decides || left.size() < all.size()) {
                Shortlist scored = scoreOnly(link, all, context);
                scores.putAll(scored.scores());
                warnings.addAll(scored.warnings());
                assumptions.addAll(scored.assumptions());
            }
            if (decides) {
                Shortlist decided = link.expander().narrow(left, context);
                decided.scores().forEach(scores::putIfAbsent);
                warnings.addAll(decided.warnings());
                assumptions.addAll(decided.assumptions());
                left = kept(link, left, decided);
            }
            steps.add(new Selection.Step(link.name(), scores, names(left)));
        }
        return new Selection(steps, List.copyOf(warnings), List.copyOf(assumptions));
    }

    /** The real autoscaler never makes this call, so nothing that goes wrong in it may change the outcome. */
    private static Shortlist scoreOnly(Link link, List<ScaleUpOption> options, ExpansionContext context) {
        try {
            return Objects.requireNonNull(link.expander().narrow(options, context), "it returned null");
        } catch (RuntimeException | LinkageError e) {
            String why = e instanceof ExpanderException ? e.getMessage() : e.toString();
            String warning = "scores of the " + link.name() + " expander are left out where it had no say: " + why;
            return new Shortlist(options, Map.of(), List.of(warning));
        }
    }

    /** What the link kept, in the order in which it was offered, whatever a plug-in did to the list. */
    private static List<ScaleUpOption> kept(Link link, List<ScaleUpOption> offered, Shortlist answer) {
        Set<String> wanted = new LinkedHashSet<>(names(answer.kept()));
        List<ScaleUpOption> kept = new ArrayList<>();
        for (ScaleUpOption option : offered) {
            if (wanted.remove(option.name())) {
                kept.add(option);
            }
        }
        if (!wanted.isEmpty()) {
            throw new ExpanderException("the " + link.name() + " expander kept " + String.join(", ", wanted)
                    + ", which it was not offered");
        }
        return List.copyOf(kept);
    }

    private static List<String> names(List<ScaleUpOption> options) {
        return options.stream().map(ScaleUpOption::name).toList();
    }
}
