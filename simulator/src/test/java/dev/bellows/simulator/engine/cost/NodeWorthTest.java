package dev.bellows.simulator.engine.cost;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.timeline.Timeline;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeWorthTest {
    /** The node's 10 cores and 50 GiB are worth 2 an hour. */
    private static final Timeline.Weights RATES = new Timeline.Weights(0.1, 0.02, 0.25);

    private static Resources with(Resources base, String amounts) {
        Resources all = base;
        for (String amount : amounts.split(" ", -1)) {
            int at = amount.indexOf('=');
            all = all.with(amount.substring(0, at), Long.parseLong(amount.substring(at + 1)));
        }
        return all;
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            all GPUs,              20, nvidia.com/gpu=8,        nvidia.com/gpu=8,        0.9
            two GPUs,              20, nvidia.com/gpu=8,        nvidia.com/gpu=2,        0.225
            no GPU of a GPU node,  20, nvidia.com/gpu=8,        cpu=10000,               0.05
            spot,                  1,  nvidia.com/gpu=8,        nvidia.com/gpu=8,        0.6
            more by the GPU rate,  1,  nvidia.com/gpu=32,       nvidia.com/gpu=32,       0.8
            time slices,           20, nvidia.com/gpu.shared=4, nvidia.com/gpu.shared=1, 0.225
            MIG,                   20, nvidia.com/mig-1g.10gb=3 nvidia.com/mig-3g.40gb=1, nvidia.com/mig-3g.40gb=1, 0.45
            TPUs,                  20, google.com/tpu=4,        google.com/tpu=4,        0.9
            Neuron devices,        20, aws.amazon.com/neuron=2 aws.amazon.com/neuroncore=4, aws.amazon.com/neuron=2, 0.9
            Neuron cores,          20, aws.amazon.com/neuron=2 aws.amazon.com/neuroncore=4, aws.amazon.com/neuroncore=2, 0.45
            network cards,         20, nvidia.com/rdma_shared=4 vpc.amazonaws.com/efa=1, cpu=10000, 0.5
            GPUs listed at none,   20, nvidia.com/gpu=0,        cpu=10000,               0.5
            """)
    void dividesThePrice(String name, double price, String offered, String requested, double share) {
        NodeSpec node =
                NodeSpec.builder(with(Resources.of("10", "50Gi"), offered)).build();

        assertEquals(share, new NodeWorth(node, price, RATES).shareOf(with(Resources.NONE, requested)), 1e-9);
    }
}
