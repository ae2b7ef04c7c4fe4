package dev.bellows.simulator.controllers.karpenter.provisioning;

import static dev.bellows.simulator.controllers.karpenter.provisioning.PassFixture.ZONES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.AssumedClaim;
import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.SpreadConstraint;
import dev.bellows.simulator.model.VolumeLimits;
import dev.bellows.simulator.model.VolumeResource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProvisionerTest {
    private static final Resources AGENT = Resources.of("300m", "200Mi");

    @Property(seed = "1", tries = 150)
    void noNodeClaimIsOverfilledOrOutsideItsPool(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        long cpuLimit = 1000L * random.nextInt(4, 80);
        NodePool pool = PassFixture.pool(
                NodeClass.of(PassFixture.TYPES),
                Resources.NONE.with(Resources.CPU, cpuLimit),
                List.of(),
                PassFixture.in(Labels.ZONE, "a", ZONES.get(random.nextInt(3))),
                PassFixture.in("team", "web", "ml"));
        KarpenterCluster cluster = PassFixture.emptyCluster();
        cluster.setDaemonSets(
                List.of(DaemonSet.of("agent", PodShape.builder(AGENT).build())));
        PassFixture fixture = new PassFixture();
        List<PodsToPlace> pods = IntStream.range(0, 6)
                .mapToObj(i -> fixture.pending(anyPod(random), random.nextInt(1, 9)))
                .toList();

        PassResult result = PassFixture.provisioner(cluster, pool).schedule(pods, random);

        int accounted =
                result.unplaced().stream().mapToInt(left -> left.pods().count()).sum();
        long launchedCpu = 0;
        for (NewNodeClaim claim : result.nodeClaims()) {
            NodeSpec node = claim.launch(random).orElseThrow().spec();
            launchedCpu += node.capacity().cpuMillis();
            assertTrue(Requirements.ofLabels(node.labels()).accepts(Requirements.of(pool)));
            Resources requested = AGENT.with(Resources.PODS, 1);
            for (PodsToPlace some : claim.pods()) {
                PodShape pod = some.batch().shape().spec();
                assertTrue(LabelSelector.of(pod.nodeSelector()).matches(node.labels()));
                requested =
                        requested.plus(pod.requests().with(Resources.PODS, 1).times(some.count()));
                accounted += some.count();
            }
            for (InstanceType option : claim.instanceTypes()) {
                assertEquals(option.allocatable(), option.allocatable().max(requested));
            }
        }
        assertTrue(launchedCpu <= cpuLimit);
        assertEquals(pods.stream().mapToInt(PodsToPlace::count).sum(), accounted);
    }

    @Property(seed = "2", tries = 100)
    void whatItRemembersChangesNoAnswer(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        PassFixture fixture = new PassFixture();
        List<PodBatch> shapes = IntStream.range(0, 5)
                .mapToObj(i -> fixture.batch(anyPod(random), 1))
                .toList();
        KarpenterCluster cluster = PassFixture.emptyCluster();
        Provisioner kept = PassFixture.provisioner(cluster, PassFixture.pool());
        List<StateNode> nodes = new ArrayList<>();
        for (int step = 0; step < 12; step++) {
            if (nodes.size() < 3 || random.nextInt(3) == 0) {
                nodes.add(PassFixture.node("n" + random.nextInt(), ZONES.get(random.nextInt(3)), new ArrayList<>()));
                cluster.add(nodes.get(nodes.size() - 1));
            } else if (random.nextInt(4) == 0) {
                cluster.remove(nodes.remove(0));
            }
            StateNode changed = nodes.get(random.nextInt(nodes.size()));
            changed.pods().add(shapes.get(random.nextInt(shapes.size())));
            changed.setDeleting(random.nextInt(6) == 0);
            if (random.nextInt(4) == 0) {
                cluster.markChanged();
            } else {
                cluster.markChanged(changed);
            }
            for (StateNode without : nodes) {
                List<PodsToPlace> pods = PodsToPlace.leaving(without);
                Provisioner fresh = PassFixture.provisioner(cluster, PassFixture.pool());
                assertEquals(
                        outline(fresh.scheduleWithout(List.of(without), pods, new SplittableRandom(step))),
                        outline(kept.scheduleWithout(List.of(without), pods, new SplittableRandom(step))));
            }
        }
    }

    @Test
    void anExistingNodeTakesNoMoreVolumesThanItCanAttach() {
        VolumeResource disks = VolumeResource.attachments("ebs.csi.aws.com");
        VolumeLimits limits = new VolumeLimits(Map.of("n1", new VolumeLimits.OfNode("", 0, Map.of(disks, 2L))));
        KarpenterCluster cluster =
                new KarpenterCluster(Cluster.builder().volumeLimits(limits).build());
        PodShape.Builder pod = PassFixture.pod("100m")
                .volumes(List.of(new BoundVolume(
                        "data",
                        NodeAffinity.ANY,
                        Optional.empty(),
                        Optional.of(new BoundVolume.Use(disks, 1)),
                        BoundVolume.Sharing.PER_POD)));
        PassFixture fixture = new PassFixture();
        cluster.add(PassFixture.node("n1", "a", List.of(fixture.batch(pod, 1))));
        Provisioner provisioner = PassFixture.provisioner(cluster, PassFixture.pool());
        for (int pass = 0; pass < 2; pass++) {
            PassResult result = provisioner.schedule(List.of(fixture.pending(pod, 3)), new SplittableRandom(1));
            assertEquals(1, result.nominations().get(0).pods().count());
            assertEquals(2, result.nodeClaims().get(0).pods().get(0).count());
        }
    }

    @ParameterizedTest
    @EnumSource(AssumedClaim.class)
    void aClaimWithoutAVolumeHoldsAPodBackOnlyWhereClaimsAreTakenAsGiven(AssumedClaim claim) {
        Provisioner provisioner = PassFixture.provisioner(PassFixture.emptyCluster(), PassFixture.pool());
        List<PodsToPlace> pods =
                List.of(new PassFixture().pending(PassFixture.pod("1").assumedClaim(claim), 1));
        assertEquals(
                List.of(), provisioner.schedule(pods, new SplittableRandom(1)).unplaced());
        provisioner.takeClaimsAsGiven();
        assertTrue(provisioner
                .schedule(pods, new SplittableRandom(1))
                .unplaced()
                .get(0)
                .ignored());
    }

    private static List<Object> outline(PassResult result) {
        return List.of(
                result.nominations(),
                result.unplaced(),
                result.nodeClaims().stream()
                        .map(claim -> List.of(claim.requirements(), claim.pods(), claim.instanceTypes()))
                        .toList());
    }

    private static PodShape.Builder anyPod(SplittableRandom random) {
        PodShape.Builder pod =
                PassFixture.pod(100 * random.nextInt(1, 25) + "m").labels(Map.of("app", "app" + random.nextInt(2)));
        LabelSelector peers = LabelSelector.of(Map.of("app", "app" + random.nextInt(2)));
        String key = random.nextBoolean() ? Labels.ZONE : Labels.HOSTNAME;
        return switch (random.nextInt(7)) {
            case 0 -> pod.nodeSelector(Map.of(Labels.ARCH, "arm64"));
            case 1 -> pod.nodeSelector(Map.of(Labels.ZONE, ZONES.get(random.nextInt(3))));
            case 2 -> pod.nodeSelector(Map.of("team", random.nextBoolean() ? "web" : "ml"));
            case 3 -> pod.spread(List.of(SpreadConstraint.required(key, 1, peers)));
            case 4 -> pod.antiAffinity(List.of(PodAffinityTerm.of(key, peers)));
            case 5 -> pod.affinity(List.of(PodAffinityTerm.of(key, peers)));
            default -> pod;
        };
    }
}
