package dev.bellows.pricing;

import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;

/** A plug-in's model over a catalogue, which gives the prices that the plug-in leaves open. */
record LayeredModel(PricingModel catalog, PricingModel plugin) implements PricingModel {
    @Override
    public OptionalDouble nodePrice(NodeSpec node) {
        OptionalDouble own = plugin.nodePrice(node);
        return own.isPresent() ? own : catalog.nodePrice(node);
    }

    @Override
    public OptionalDouble podPrice(Resources requests) {
        OptionalDouble own = plugin.podPrice(requests);
        return own.isPresent() ? own : catalog.podPrice(requests);
    }

    @Override
    public List<Path> files() {
        return plugin.files();
    }
}
