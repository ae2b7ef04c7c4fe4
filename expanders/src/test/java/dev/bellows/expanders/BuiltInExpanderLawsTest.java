package dev.bellows.expanders;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.expanders.testkit.ExpanderLaws;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.Group;

/** The built-in expanders go through the same kit as a plug-in. */
class BuiltInExpanderLawsTest {
    private abstract static class BuiltIn implements ExpanderLaws {
        private final String name;

        BuiltIn(String name) {
            this.name = name;
        }

        @Override
        public ExpanderProvider expander() {
            return Options.provider(name);
        }
    }

    @Example
    void noneIsLeftOut() {
        assertEquals(
                ExpanderChain.available(getClass().getClassLoader()).size(),
                Stream.of(getClass().getDeclaredClasses())
                        .filter(type -> type.isAnnotationPresent(Group.class))
                        .count());
    }

    @Group
    class LeastWasteLaws extends BuiltIn {
        LeastWasteLaws() {
            super("least-waste");
        }

        @Override
        public double combineParts(Score score, ScaleUpOption option) {
            return part(score, "wastedCpu") + part(score, "wastedMemory");
        }
    }

    @Group
    class PriceLaws extends BuiltIn {
        PriceLaws() {
            super("price");
        }

        @Override
        public double combineParts(Score score, ScaleUpOption option) {
            return part(score, "suppressedUnfitness")
                    * part(score, "ratio")
                    * (option.group().exists() ? 1 : 2);
        }
    }

    @Group
    class CheapestLaws extends BuiltIn {
        CheapestLaws() {
            super("cheapest");
        }

        @Override
        public double combineParts(Score score, ScaleUpOption option) {
            return part(score, "ratio");
        }
    }

    @Group
    class LeastCostLaws extends BuiltIn {
        LeastCostLaws() {
            super("least-cost");
        }

        @Override
        public double combineParts(Score score, ScaleUpOption option) {
            double cost = part(score, "neededPrice") + part(score, "sparePrice");
            return cost / part(score, "podsPrice") * (option.group().exists() ? 1 : 1.05);
        }
    }

    @Group
    class LeastNodesLaws extends BuiltIn {
        LeastNodesLaws() {
            super("least-nodes");
        }
    }

    @Group
    class MostPodsLaws extends BuiltIn {
        MostPodsLaws() {
            super("most-pods");
        }

        @Override
        public boolean highestWins() {
            return true;
        }
    }

    @Group
    class PriorityLaws extends BuiltIn {
        PriorityLaws() {
            super("priority");
        }

        @Override
        public boolean highestWins() {
            return true;
        }

        @Override
        public ExpanderSettings expanderSettings() {
            return ExpanderSettings.defaults()
                    .withPriorities(PriorityTable.of(Map.of(20L, List.of("[ce]$"), 10L, List.of("[b-d]$"))));
        }
    }

    @Group
    class RandomLaws extends BuiltIn {
        RandomLaws() {
            super("random");
        }
    }

    private static double part(Score score, String name) {
        return score.parts().get(name);
    }
}
