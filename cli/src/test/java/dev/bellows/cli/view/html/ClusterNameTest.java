package dev.bellows.cli.view.html;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cluster's name, as each platform leaves it on a node. */
class ClusterNameTest {
    @ParameterizedTest
    @CsvSource({
        "ip-10-0-1-17, alpha.eksctl.io/cluster-name, prod, prod",
        "aks-pool-1, kubernetes.azure.com/cluster, MC_shop_prod_westeurope, prod",
        "aks-pool-1, kubernetes.azure.com/cluster, MC_my_shop_prod_westeurope, MC_my_shop_prod_westeurope",
        "gke-prod-eu-default-pool-1a2b3c4d-x9z1, cloud.google.com/gke-nodepool, default-pool, prod-eu",
        "worker-1, cloud.google.com/gke-nodepool, default-pool,",
        "worker-1, team, shop,"
    })
    void readsItFromANode(String node, String label, String value, @Nullable String name) {
        assertEquals(Optional.ofNullable(name), ClusterName.onNode(node, Map.of(label, value)));
    }
}
