package dev.bellows.scenarios;

import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.pricing.PriceBasis;
import dev.bellows.pricing.PricingModel;
import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Overrides;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.loader.ChangeSide;
import dev.bellows.scenarios.loader.ControllerInputs;
import dev.bellows.scenarios.loader.FilesRead;
import dev.bellows.scenarios.loader.InputFiles;
import dev.bellows.scenarios.loader.InputLoader;
import dev.bellows.scenarios.loader.LoadRequest;
import dev.bellows.scenarios.loader.LoadedInputs;
import dev.bellows.scenarios.loader.ServeInputs;
import dev.bellows.scenarios.optimize.AutoscalerHost;
import dev.bellows.scenarios.optimize.KeptObjects;
import dev.bellows.scenarios.serve.ExpanderService;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Internal;
import dev.bellows.simulator.engine.nodeautoscaler.Settlement;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.plan.SettledCluster;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.ControllerSpecs;
import dev.bellows.simulator.timeline.Timeline;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A cluster and the settings of its autoscaler, ready to be asked what will happen. Immutable.
 *
 * <pre>{@code
 * Plan plan = Scenario.load(Path.of("scenario.yaml"), Path.of("manifests")).plan();
 * }</pre>
 */
public final class Scenario {
    private static final String DEFAULT_NAME = "scenario";
    private static final long DEFAULT_SEED = 1;

    private final String name;
    private final ScenarioInputs inputs;
    private final long seed;
    private final Optional<Timeline> timeline;

    private Scenario(String name, ScenarioInputs inputs, long seed, Optional<Timeline> timeline) {
        this.name = name;
        this.inputs = inputs;
        this.seed = seed;
        this.timeline = timeline;
    }

    /**
     * Reads files and folders that hold Kubernetes objects and at most one {@code Scenario} document. Node groups,
     * flags and the cloud are inferred from the objects where no Scenario gives them.
     *
     * @throws InputException if they cannot be used
     */
    public static Scenario load(Path... paths) {
        Loader loader = loader();
        for (Path path : paths) {
            loader.path(path);
        }
        return loader.load();
    }

    /** As {@link #load}, with options and with inputs other than files. */
    public static Loader loader() {
        return new Loader();
    }

    /** Starts a scenario in code, with the autoscaler's default flags. */
    public static Builder builder(Cluster cluster) {
        return new Builder(cluster);
    }

    /**
     * What the autoscaler asks for before any new node is ready. The same scenario gives the same plan, whose warnings
     * begin with {@link #warnings()}.
     *
     * @throws InputException if an expander or the pricing model lacks what it needs, such as any price at all
     */
    public Plan plan() {
        return inputs.plan(timeline, seed);
    }

    /** The plan, and what is left after it once scale-down has removed all that it would. */
    @Internal
    public SettledCluster settle() {
        return inputs.settle(timeline, seed);
    }

    /** As {@link #settle()}, with the nodes and pods that are left. */
    @Internal
    public Settlement settlement() {
        return inputs.settlement(timeline, seed);
    }

    /** The cluster that a plan starts from, once HPAs have applied their bounds and the other controllers have acted. */
    @Internal
    public Cluster plannedCluster() {
        return inputs.planInput(timeline).cluster();
    }

    /** This scenario with other pods and workloads. */
    @Internal
    public Scenario withCluster(Cluster value) {
        return new Scenario(name, inputs.withCluster(value), seed, timeline);
    }

    /** As {@link #simulate(LongConsumer)}, with no one following its progress. */
    public Simulation simulate() {
        return simulate(secondsDone -> {});
    }

    /**
     * The cluster over the course of its {@link #timeline()}. The same scenario gives the same result, whose warnings
     * begin with {@link #warnings()}. Several threads may simulate one scenario at once.
     *
     * @param secondsDone is told now and then, on the calling thread, how much simulated time has passed
     * @throws InputException if there is no timeline, or an autoscaler, policy server, expander or pricing model fails
     * @throws java.util.concurrent.CancellationException if the thread is interrupted, which it then stays
     */
    public Simulation simulate(LongConsumer secondsDone) {
        return inputs.simulate(timeline, seed, secondsDone);
    }

    /**
     * The cheapest packing of the pods that can be found, and the node groups and expanders with which the autoscaler
     * does best: in a plan or, where there is a {@link #timeline()}, in a simulation. It runs on all cores, and the same
     * scenario and search give the same answer.
     *
     * @throws InputException if no candidate has a price, or the scenario cannot be planned or simulated
     */
    public Optimization optimize(Search search) {
        Optimization result = inputs.optimize(timeline, seed, search);
        return Backtests.hasHistory(this) ? result.withBacktest(Backtests.of(this, simulate())) : result;
    }

    /** This scenario with another seed. Nothing is read again. */
    public Scenario withSeed(long value) {
        return new Scenario(name, inputs, value, timeline);
    }

    /**
     * This scenario with another timeline. Nothing is read again: its demand and its controllers' objects, such as HPAs,
     * stay. What its own events did to those objects holds only for the events that the new timeline has too.
     *
     * @throws InputException if one of those objects cannot be run without an event that is left out
     */
    public Scenario withTimeline(Timeline value) {
        return new Scenario(name, inputs, seed, Optional.of(inputs.controllers().attachTo(value, timeline)));
    }

    /** What {@link #simulate()} runs through; absent if the scenario has no {@code duration}. */
    public Optional<Timeline> timeline() {
        return timeline;
    }

    public String name() {
        return name;
    }

    /** The cluster as it was given: the pricing model's prices are not in it. */
    public Cluster cluster() {
        return inputs.cluster();
    }

    public AutoscalerSettings autoscaler() {
        return inputs.autoscaler();
    }

    /** Whether the autoscaler is GKE's own, which runs its expanders without {@code bellows serve}. */
    @Internal
    public boolean hasGkeAutoscaler() {
        return inputs.autoscalerHost() == AutoscalerHost.GKE;
    }

    public long seed() {
        return seed;
    }

    /** Where the prices come from, with their region, currency and date, and the pod rates. */
    public PriceBasis prices() {
        return inputs.diagnostics().prices();
    }

    /** What in the input is doubtful or not modelled. */
    public List<Diagnostic> diagnostics() {
        return inputs.diagnostics().warnings();
    }

    /** The {@link #diagnostics()} as text. */
    public List<String> warnings() {
        return Diagnostic.messages(diagnostics());
    }

    /** An error for each address that fits no policy, where {@link Loader#allowingUnusedWebhooks} let it pass. */
    @Internal
    public List<InputException> unusedWebhooks() {
        return inputs.diagnostics().webhooks().unused();
    }

    ScenarioInputs inputs() {
        return inputs;
    }

    Scenario breakingTies(TieBreak tieBreak) {
        return new Scenario(name, inputs.withExpanders(tieBreak.after(inputs.expanders())), seed, timeline);
    }

    /** Collects inputs and options. Inputs are read in the order given, and a later object replaces an earlier one. */
    public static final class Loader {
        private final List<Consumer<InputFiles>> sources = new ArrayList<>();
        private final List<Map.Entry<String, String>> settings = new ArrayList<>();
        private final List<String> instanceTypes = new ArrayList<>();
        private String namespace = "default";
        private boolean statesNamespace;
        private @Nullable Long seed;
        private ControllerInputs controllers = ControllerInputs.ALL;
        private boolean unusedWebhooksAllowed;
        private boolean keepsObjects;
        private Optional<Consumer<FilesRead>> fileCheck = Optional.empty();
        private boolean needsGroups = true;
        private ClassLoader plugins = Scenario.class.getClassLoader();

        private Loader() {}

        /** Adds a file, or a folder's YAML and JSON files at any depth. */
        public Loader path(Path path) {
            sources.add(reader -> reader.read(path));
            return this;
        }

        /** Adds a stream, which {@link #load()} reads to its end and leaves open. Messages call it {@code name}. */
        public Loader stream(String name, InputStream stream) {
            sources.add(reader -> reader.read(Source.stream(name, stream)));
            return this;
        }

        /** Adds YAML or JSON text. Messages call it {@code name}. */
        public Loader text(String name, String yaml) {
            sources.add(reader -> reader.read(Source.text(name, yaml)));
            return this;
        }

        /** The namespace of objects that name none; {@code default} unless set. */
        public Loader namespace(String value) {
            if (value.isBlank()) {
                throw new IllegalArgumentException("a namespace needs a name");
            }
            namespace = value;
            statesNamespace = true;
            return this;
        }

        /** Changes one value of the input, as {@code --set KEY=VALUE} does. */
        public Loader set(String key, String value) {
            settings.add(Map.entry(key, value));
            return this;
        }

        /** Adds an empty node group of this instance type, which is also its name, as {@code --node-group} does. */
        public Loader nodeGroup(String instanceType) {
            instanceTypes.add(instanceType);
            return this;
        }

        /** Replaces the scenario's own seed. */
        public Loader seed(long value) {
            seed = value;
            return this;
        }

        /** As {@link #webhook(String, String)}, for every Webhook policy that no name fits. */
        public Loader webhook(String url) {
            return webhook("", url);
        }

        /**
         * Has simulations call this server for an Agones Webhook policy, as {@code --webhook NAME=URL} does. They call no
         * other address. {@link #load()} fails if the name fits no policy.
         *
         * @param name {@code [NAMESPACE/]AUTOSCALER[:ENTRY]}
         * @throws InputException if the name or the URL is malformed, or the name has an address already
         */
        public Loader webhook(String name, String url) {
            controllers = controllers.withWebhook(name, url);
            return this;
        }

        /** For one setting of {@code bellows compare}, where another may have the policy. */
        @Internal
        public Loader allowingUnusedWebhooks() {
            unusedWebhooksAllowed = true;
            return this;
        }

        /** Shows the files that were read to a command that is going to write some, and that may refuse by throwing. */
        @Internal
        public Loader checkingFiles(Consumer<FilesRead> check) {
            fileCheck = Optional.of(check);
            return this;
        }

        /** Passes over a history file, so that a plan is of the input's own moment and not of the span's start. */
        public Loader ignoringHistory() {
            sources.add(reader -> reader.history().ignore());
            return this;
        }

        /** Takes an input that has neither nodes nor node groups, for a search of the catalogue. */
        public Loader allowingNoGroups() {
            needsGroups = false;
            return this;
        }

        /** Keeps the text of the input's objects in memory, which {@link Optimization#yaml()} needs. */
        public Loader keepingObjects() {
            keepsObjects = true;
            return this;
        }

        /** Where to look for expanders and pricing models. It must also see Bellows' own classes. */
        public Loader plugins(ClassLoader value) {
            plugins = value;
            return this;
        }

        /**
         * Reads the inputs.
         *
         * @throws InputException if they cannot be used
         */
        public Scenario load() {
            Optional<KeptObjects> objects =
                    keepsObjects ? Optional.of(new KeptObjects(namespace, controllers)) : Optional.empty();
            return load(objects.map(this::request).orElseGet(this::request), objects);
        }

        /**
         * Reads the inputs without and with a change, as {@code bellows diff} does.
         *
         * @throws InputException if they cannot be used, or a manifest with no namespace has a twin in another
         */
        public ChangedScenario loadChange(ProposedChange change) {
            Optional<String> stated = statesNamespace ? Optional.of(namespace) : Optional.empty();
            return new ChangeLoader(change, this::request, request -> load(request, Optional.empty()))
                    .load(ChangeSide.without(change.before, change.after, stated, controllers.kinds()));
        }

        private Scenario load(LoadRequest request, Optional<KeptObjects> objects) {
            LoadedInputs loaded = InputLoader.load(request);
            objects.ifPresent(kept -> request.overrides().checkNoneReachedLaterObject());
            fileCheck.ifPresent(check -> check.accept(loaded.files().get()));
            List<InputException> unused = loaded.timeline().webhooks().unused();
            if (!unusedWebhooksAllowed && !unused.isEmpty()) {
                throw unused.get(0);
            }
            return new Scenario(
                    loaded.name().orElse(DEFAULT_NAME),
                    ScenarioInputs.ofFiles(loaded, plugins, objects),
                    Optional.ofNullable(seed).or(loaded.spec()::seed).orElse(DEFAULT_SEED),
                    loaded.timeline().timeline());
        }

        /**
         * Reads the inputs and writes the scenario that they imply, as {@code bellows init} does. A {@code Scenario}
         * among them adds only what it includes, and what {@link #set} gives is written into the result.
         *
         * @throws InputException if they cannot be used
         */
        public InferredScenario infer() {
            LoadedInputs loaded = InputLoader.infer(request());
            fileCheck.ifPresent(check -> check.accept(loaded.files().get()));
            return new InferredScenario(loaded.inferred(), loaded.warnings());
        }

        /** Reads the inputs for {@code bellows serve}. */
        @Internal
        public ExpanderService adviser() {
            return new ExpanderService(ServeInputs.read(request()), plugins);
        }

        private LoadRequest request() {
            return request(object -> {});
        }

        private LoadRequest request(Consumer<Document> objectListener) {
            Overrides overrides = new Overrides(namespace, controllers.kinds());
            settings.forEach(setting -> overrides.add(setting.getKey(), setting.getValue()));
            return new LoadRequest(
                    sources, overrides, instanceTypes, namespace, controllers, plugins, objectListener, needsGroups);
        }
    }

    /** Collects a scenario in code; each method replaces the setting of its name. */
    public static final class Builder {
        private final Cluster cluster;
        private String name = DEFAULT_NAME;
        private AutoscalerSettings autoscaler = AutoscalerSettings.defaults();
        private @Nullable PricingModel pricing;
        private ExpanderSettings expanderSettings = ExpanderSettings.defaults();
        private long seed = DEFAULT_SEED;
        private ClassLoader plugins = Scenario.class.getClassLoader();
        private @Nullable Timeline timeline;

        private Builder(Cluster cluster) {
            this.cluster = cluster;
        }

        public Builder name(String value) {
            name = value;
            return this;
        }

        public Builder autoscaler(AutoscalerSettings value) {
            autoscaler = value;
            return this;
        }

        /** Prices pods, and the groups and nodes that state no price. It wins over the model in the expander settings. */
        public Builder pricing(PricingModel value) {
            pricing = value;
            return this;
        }

        public Builder expanderSettings(ExpanderSettings value) {
            expanderSettings = value;
            return this;
        }

        /** Decides whatever the real autoscaler leaves to chance; 1 unless set. */
        public Builder seed(long value) {
            seed = value;
            return this;
        }

        /** What a simulation runs through; a plan needs none. */
        public Builder timeline(Timeline value) {
            timeline = value;
            return this;
        }

        /** Where to look for expanders. It must also see Bellows' own classes. */
        public Builder plugins(ClassLoader value) {
            plugins = value;
            return this;
        }

        /**
         * Makes the scenario.
         *
         * @throws InputException if the {@code expander} flag names a chain that cannot be set up
         */
        public Scenario build() {
            ExpanderSettings priced = pricing == null ? expanderSettings : expanderSettings.withPricing(pricing);
            ControllerSpecs controllers = timeline == null ? ControllerSpecs.NONE : timeline.controllers();
            return new Scenario(
                    name,
                    ScenarioInputs.ofValues(cluster, autoscaler, priced, controllers, plugins),
                    seed,
                    Optional.ofNullable(timeline));
        }
    }
}
