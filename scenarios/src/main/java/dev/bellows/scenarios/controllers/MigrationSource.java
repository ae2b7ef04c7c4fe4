package dev.bellows.scenarios.controllers;

import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.ScenarioPrices;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.simulator.model.Cluster;

/** The inferred cluster, whose node groups another node autoscaler is to take over. */
public record MigrationSource(ScenarioSpec scenario, Cluster cluster, ScenarioPrices prices, Warnings warnings) {}
