package dev.bellows.scenarios.controllers.karpenter.machines;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.FieldTrimmer;
import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Ec2MachinesTest {
    /** The rows are those of the AWS provider's reference of instance types, for 1.13. */
    @ParameterizedTest
    @CsvSource({
        "t3.medium, 1930m, 3246Mi, 17, vpc.amazonaws.com/pod-eni, 0",
        "m5.large, 1930m, 6903Mi, 29, vpc.amazonaws.com/pod-eni, 9",
        "m6g.large, 1930m, 6844Mi, 29, vpc.amazonaws.com/efa, 0",
        "m6i.8xlarge, 31850m, 118312Mi, 234, vpc.amazonaws.com/pod-eni, 84",
        "m7i-flex.large, 1930m, 6903Mi, 29, vpc.amazonaws.com/pod-eni, 3",
        "c7g.medium, 940m, 1392Mi, 8, vpc.amazonaws.com/pod-eni, 4",
        "m7i.48xlarge, 191450m, 718987Mi, 737, vpc.amazonaws.com/efa, 1",
        "g5.xlarge, 3920m, 14162Mi, 58, nvidia.com/gpu, 1",
        "g4ad.xlarge, 3920m, 14712Mi, 8, amd.com/gpu, 1",
        "g6f.large, 1930m, 7002Mi, 20, nvidia.com/gpu, 0",
        "inf2.xlarge, 3920m, 14162Mi, 58, aws.amazon.com/neuroncore, 2"
    })
    void agreesWithTheProvidersReference(
            String name, String cpu, String memory, long pods, String device, long devices) {
        Resources allocatable = MachinesOfInput.ec2().type(name).allocatable();

        assertEquals(Resources.of(cpu, memory), Resources.of(allocatable.cpuMillis(), allocatable.memoryBytes()));
        assertEquals(pods, allocatable.get(Resources.PODS));
        assertEquals(17L << 30, allocatable.get(Resources.EPHEMERAL_STORAGE));
        assertEquals(devices, allocatable.get(device));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            m5.large  | kubelet: {maxPods: 110}                                  | pods   | 110
            m5.large  | kubelet: {maxPods: 110}                                  | memory | 6903Mi
            m5.large  | amiFamily: Bottlerocket, kubelet: {maxPods: 110}         | memory | 6012Mi
            m5.large  | kubelet: {podsPerCore: 4}                                | pods   | 8
            m5.large  | amiFamily: Bottlerocket, kubelet: {podsPerCore: 4}       | pods   | 29
            m5.large  | amiSelectorTerms: [{alias: windows2022@latest}]          | pods   | 110
            m5.large  | amiFamily: Windows2022                | vpc.amazonaws.com/PrivateIPv4Address | 9
            m5.large  | kubelet: {kubeReserved: {cpu: 200m, pid: "1000"}}        | cpu    | 1800m
            m5.large  | kubelet: {kubeReserved: {cpu: 200m}}                     | memory | 6903Mi
            m5.large  | kubelet: {systemReserved: {cpu: 200m}}                   | cpu    | 1730m
            m5.large  | kubelet: {systemReserved: {memory: 1Ti}}                 | memory | 0
            m5.large  | kubelet: {evictionHard: {memory.available: 500Mi}}       | memory | 6503Mi
            m5.large  | kubelet: {evictionSoft: {memory.available: 500Mi}}       | memory | 6903Mi
            m5.large  | kubelet: {evictionHard: {nodefs.available: 25%}}         | ephemeral-storage | 14Gi
            m5.large  | blockDeviceMappings: [{deviceName: /dev/xvda, ebs: {volumeSize: 100Gi}}] | ephemeral-storage | 89Gi
            m5.large  | blockDeviceMappings: [{deviceName: /dev/xvdb, ebs: {volumeSize: 100Gi}}] | ephemeral-storage | 17Gi
            m5.large  | blockDeviceMappings: [{rootVolume: true, ebs: {volumeSize: 100Gi}}]      | ephemeral-storage | 89Gi
            m5.large  | amiSelectorTerms: [{id: a}], blockDeviceMappings: [{}, {ebs: {volumeSize: 50Gi}}] | ephemeral-storage | 44Gi
            m5.large  | instanceStorePolicy: RAID0                               | ephemeral-storage | 17Gi
            m5d.large | instanceStorePolicy: RAID0                               | ephemeral-storage | 66426258176
            """)
    void followsTheNodeClass(String name, String spec, String resource, String amount) {
        assertEquals(
                Quantities.parse(resource, amount),
                MachinesOfInput.ec2().spec(spec).type(name).allocatable().get(resource));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            m5.large     | RESERVED_ENIS: "1"                 | pods   | 20
            m5.large     | RESERVED_ENIS: "1"                 | memory | 6903Mi
            m5.large     | RESERVED_ENIS: "3"                 | pods   | 0
            c8a.12xlarge | RESERVED_ENIS: "1"                 | pods   | 695
            m5.large     | VM_MEMORY_OVERHEAD_PERCENT: "0"    | memory | 7518Mi
            """)
    void followsTheProvidersSettings(String name, String settings, String resource, String amount) {
        assertEquals(
                Quantities.parse(resource, amount),
                MachinesOfInput.ec2()
                        .settings(settings)
                        .type(name)
                        .allocatable()
                        .get(resource));
    }

    @Test
    void takesTheLeastMemoryThatARunningNodeReports() {
        MachinesOfInput input =
                MachinesOfInput.ec2().node("m5.large", "us-east-1a", "7800Mi").node("m5.large", "us-east-1a", "7700Mi");

        assertEquals(7026L << 20, input.type("m5.large").allocatable().memoryBytes());
        assertEquals(6903L << 20, input.type("m5a.large").allocatable().memoryBytes());
    }

    @ParameterizedTest
    @CsvSource({
        "m7i-flex.large, category, m",
        "m7i-flex.large, generation, 7",
        "m7i-flex.large, capability-flex, true",
        "u-6tb1.56xlarge, category, u",
        "c6gd.large, family, c6gd",
        "c6gd.large, local-nvme, 118",
        "c6gd.large, memory, 4096",
        "g5.xlarge, gpu-name, a10g",
        "m5.large, gpu-name,"
    })
    void hasKarpentersLabels(String name, String label, @Nullable String value) {
        assertEquals(value, MachinesOfInput.ec2().type(name).labels().get("karpenter.k8s.aws/instance-" + label));
    }

    @ParameterizedTest
    @CsvSource({
        "AL2023, a1.large, false",
        "AL2, a1.large, true",
        "Windows2022, m6g.large, false",
        "AL2, p2.xlarge, false"
    })
    void leavesOutWhatCannotBeLaunched(String family, String name, boolean offered) {
        assertEquals(
                offered,
                MachinesOfInput.ec2().spec("amiFamily: " + family).find(name).isPresent());
    }

    @Test
    void launchesAsTheProviderDoesAndSaysOnceThatFleetMayDiffer() {
        MachinesOfInput input = MachinesOfInput.ec2();
        input.load();
        NodeClass machines = input.load();

        assertTrue(machines.prefersSpot());
        assertEquals(60, machines.maxLaunchTypes());
        assertTrue(
                machines.lastResortTypes().containsAll(List.of("m5.metal", "g5.xlarge", "g4ad.xlarge", "inf1.xlarge")));
        assertFalse(machines.lastResortTypes().contains("m5.large"));
        assertEquals(1, input.count(MachineWarning.FLEET_CHOICE_ASSUMED));
    }

    @Test
    void autoModeHasItsOwnLabelsAndLimits() {
        MachinesOfInput input = new MachinesOfInput(NodeClassKind.AUTO_MODE);
        InstanceType type = input.type("m6i.4xlarge");

        assertEquals("m", type.labels().get("eks.amazonaws.com/instance-category"));
        assertEquals(110, type.capacity().get(Resources.PODS));
        assertEquals(80L << 30, type.capacity().get(Resources.EPHEMERAL_STORAGE));
        assertEquals(Optional.empty(), input.find("t3.small"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kubelet: {maxpods: 20}                                                   | 1
            blockDeviceMapping: []                                                   | 1
            placementGroupSelector: {name: a}                                        | 1
            role: a, tags: {}, userData: b, metadataOptions: {}, context: c, kubelet: {clusterDNS: [], cpuCFSQuota: true} | 0
            """)
    void doubtsOnlyFieldsThatItShouldHaveRead(String spec, long doubts) {
        MachinesOfInput input = MachinesOfInput.ec2().spec(spec);
        input.load();

        assertEquals(doubts, input.count(MachineWarning.NODE_CLASS_FIELD_IGNORED));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            amiFamily: Ubuntu                                    | ''                              | spec.amiFamily
            amiSelectorTerms: [{alias: al2023}]                  | ''                              | amiSelectorTerms[0].alias
            kubelet: {maxPods: -1}                               | ''                              | spec.kubelet.maxPods
            kubelet: {kubeReserved: {memory: lots}}              | ''                              | kubeReserved.memory
            blockDeviceMappings: [{rootVolume: true, ebs: {volumeSize: 100}}] | ''                 | ebs.volumeSize
            ''                                                   | VM_MEMORY_OVERHEAD_PERCENT: 7.5 | 0.075
            """)
    void refusesBadFields(String spec, String settings, String named) {
        String message = assertThrows(
                        InputException.class, MachinesOfInput.ec2().spec(spec).settings(settings)::load)
                .getMessage();

        assertTrue(String.valueOf(message).contains(named), message);
    }

    @Test
    void namesAVersionThatIsNoLongerServed() {
        Document old = MachinesOfInput.document("karpenter.k8s.aws/v1beta1", "EC2NodeClass", "default", "spec: {}");

        assertTrue(
                assertThrows(InputException.class, () -> MachinesOfInput.ec2().load(old))
                        .problem()
                        .contains("v1beta1"));
    }

    @Test
    void aTrimmedClassHasTheSameMachinesAndNoUserData() {
        MachinesOfInput input = MachinesOfInput.ec2()
                .spec(
                        "userData: secret, amiSelectorTerms: [{alias: bottlerocket@latest}], instanceStorePolicy: RAID0, blockDeviceMappings: [{deviceName: /dev/xvdb, ebs: {volumeSize: 99Gi}}], kubelet: {maxPods: 50, kubeReserved: {cpu: 1}, systemReserved: {cpu: 1}, evictionHard: {memory.available: 5%}}")
                .status("subnets: [{zone: eu-west-1a, zoneID: euw1-az3}]");
        Document trimmed = new FieldTrimmer(container -> Map.of())
                .trim(input.classDocument())
                .orElseThrow();

        assertFalse(trimmed.root().at("spec", "userData").isPresent());
        assertEquals(input.load(), input.load(trimmed));
    }

    @Test
    void autoModeAddsTheSameFeeToSpotAndOnDemand() {
        List<InstanceOffering> plain = MachinesOfInput.ec2().type("m5.large").offerings();
        List<InstanceOffering> auto =
                new MachinesOfInput(NodeClassKind.AUTO_MODE).type("m5.large").offerings();

        for (int i = 0; i < plain.size(); i++) {
            assertEquals(0.01152, auto.get(i).hourlyPrice() - plain.get(i).hourlyPrice(), 1e-9);
        }
    }

    @ParameterizedTest
    @CsvSource({"m6i.large, true", "m6g.large, false", "g5.xlarge, false"})
    void launchesOnlyWhatAnImageInTheStatusSuits(String type, boolean launched) {
        MachinesOfInput input = MachinesOfInput.ec2()
                .status("amis: [{id: ami-1, requirements: [{key: kubernetes.io/arch, operator: In, values: [amd64]},"
                        + " {key: karpenter.k8s.aws/instance-gpu-count, operator: DoesNotExist}]}]");

        assertEquals(launched, input.find(type).isPresent());
    }
}
