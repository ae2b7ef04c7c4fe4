package dev.bellows.expanders.testkit;

import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModels;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.model.NodeGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Copies of an option that differ from it in one respect. */
final class OptionEdits {
    private OptionEdits() {}

    /** The same pods in the same order, with each run cut at random places. */
    static ScaleUpOption split(ScaleUpOption option, Random random) {
        List<ScaleUpOption.Pods> pieces = new ArrayList<>();
        for (ScaleUpOption.Pods run : option.pods()) {
            int left = run.count();
            while (left > 0) {
                int piece = 1 + random.nextInt(left);
                pieces.add(run.withCount(piece));
                left -= piece;
            }
        }
        return with(option, option.group(), pieces);
    }

    /** An option without a price stays as it is. */
    static ScaleUpOption dearer(ScaleUpOption option, PricingModel pricing, double rise) {
        NodeGroup.Builder group = option.group().toBuilder();
        PricingModels.nodePrice(option.group(), pricing).ifPresent(price -> group.hourlyPrice(price + rise));
        return with(option, group.build(), option.pods());
    }

    private static ScaleUpOption with(ScaleUpOption option, NodeGroup group, List<ScaleUpOption.Pods> pods) {
        return new ScaleUpOption(group, option.nodeCount(), pods, option.groupSize(), option.daemonSetLoad());
    }
}
