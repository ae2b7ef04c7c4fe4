package dev.bellows.simulator.packing;

import java.util.List;

/** One node and its pods, with a lot standing once for each. */
record Layout(Machine machine, List<Lot> pods) {}
