#!/usr/bin/env python3
"""Print the dump of an EKS cluster that Karpenter runs: make_karpenter_dump.py NODES. The same bytes on every run.

Three NodePools (on demand, spot, and a tainted one on Graviton) have nodes of many types in three zones, each with its NodeClaim, three
DaemonSet pods and about ten others. Most nodes are nearly full, and one in six is half empty. The services have 2 to 60 replicas.
Most spread over zones, some keep off each other's nodes, half have a budget, and a few ask not to be disrupted. Every pod runs.
"""
import json
import random
import sys

from make_dump import HASH, HOST, NOW, READY, YESTERDAY, ZONE, ZONES, add, items

CAPACITY_TYPE, POOL, ARCH = "karpenter.sh/capacity-type", "karpenter.sh/nodepool", "kubernetes.io/arch"
CLASS = {"group": "karpenter.k8s.aws", "kind": "EC2NodeClass", "name": "default"}
GIB_PER_CORE, SIZES = {"c": 2, "m": 4, "r": 8}, {"xlarge": 4, "2xlarge": 8, "4xlarge": 16}
TAINT = {"key": "dedicated", "value": "graviton", "effect": "NoSchedule"}
POOLS = {"general": {"share": 6, "capacity": "on-demand", "arch": "amd64", "families": ["c6a", "c6i", "m6a", "m6i", "m7i", "r6a"], "taints": []},
         "spot": {"share": 3, "capacity": "spot", "arch": "amd64", "families": ["c5", "c6a", "m5", "m6a", "r5"], "taints": []},
         "graviton": {"share": 1, "capacity": "on-demand", "arch": "arm64", "families": ["c7g", "m6g", "m7g"], "taints": [TAINT]}}
AGENTS = {"aws-node": (50, 64), "kube-proxy": (100, 64), "logs": (100, 256)}


def containers(millicores, mib):
    return [{"name": "app", "image": "app", "resources": {"requests": {"cpu": f"{millicores}m", "memory": f"{mib}Mi"}}}]


def requirements(pool):
    wanted = {CAPACITY_TYPE: [pool["capacity"]], ARCH: [pool["arch"]], "karpenter.k8s.aws/instance-category": list(GIB_PER_CORE)}
    return [{"key": key, "operator": "In", "values": values} for key, values in wanted.items()] + [
        {"key": "karpenter.k8s.aws/instance-generation", "operator": "Gt", "values": ["4"]},
        {"key": "karpenter.k8s.aws/instance-cpu", "operator": "Lt", "values": ["33"]}]


def node_pool(name, pool):
    template = {"nodeClassRef": CLASS, "requirements": requirements(pool), "taints": pool["taints"], "expireAfter": "720h"}
    add("karpenter.sh/v1", "NodePool", name, spec={
        "template": {"spec": template}, "limits": {"cpu": "100000"},
        "disruption": {"consolidationPolicy": "WhenEmptyOrUnderutilized", "consolidateAfter": "5m", "budgets": [{"nodes": "10%"}]}})


def workload(kind, name, namespace, spec, annotations=None, **rest):
    """Adds the workload, and gives a function that adds one of its pods to a node."""
    labels, pods = {"app": name}, []
    meta = {"labels": labels} | ({"annotations": annotations} if annotations else {})
    add("apps/v1", kind, name, {"namespace": namespace}, spec=rest | {"selector": {"matchLabels": labels}, "template": {"metadata": meta, "spec": spec}})
    owner = {"apiVersion": "apps/v1", "uid": f"o{name}", "controller": True, "kind": kind, "name": name}
    if kind == "Deployment":
        owner, meta = owner | {"kind": "ReplicaSet", "name": f"{name}-{HASH}"}, meta | {"labels": labels | {"pod-template-hash": HASH}}

    def run_on(node):
        pods.append(node)
        add("v1", "Pod", f"{owner['name']}-{len(pods)}", meta | {"namespace": namespace, "ownerReferences": [owner]},
            spec=spec | {"nodeName": node["name"]}, status={"phase": "Running", "conditions": READY})
    return run_on


def machine(rng, i, pool_name):
    """Adds a node and its NodeClaim, and gives the room that services may fill on it."""
    pool, name, zone = POOLS[pool_name], f"ip-10-{rng.randrange(256)}-{i // 256}-{i % 256}.ec2.internal", ZONES[i % 3]
    family, size = rng.choice(pool["families"]), rng.choice(list(SIZES))
    cores, slots = SIZES[size], 234 if size == "4xlarge" else 58
    mib = int(cores * GIB_PER_CORE[family[0]] * 1024 * 0.925)
    free = {"cpu": cores * 1000 - 70 - cores * 5 // 2, "memory": mib - 355 - 11 * slots}
    labels = {ZONE: zone, "topology.kubernetes.io/region": "us-east-1", "kubernetes.io/os": "linux", ARCH: pool["arch"], POOL: pool_name,
              CAPACITY_TYPE: pool["capacity"], "node.kubernetes.io/instance-type": f"{family}.{size}"} | {
        f"karpenter.k8s.aws/instance-{key}": value
        for key, value in {"category": family[0], "family": family, "generation": family[1], "size": size, "cpu": str(cores)}.items()}
    provider = {"providerID": f"aws:///{zone}/i-{i:017x}"}
    room = {"capacity": {"cpu": str(cores), "memory": f"{mib}Mi", "pods": str(slots)},
            "allocatable": {"cpu": f"{free['cpu']}m", "memory": f"{free['memory']}Mi", "pods": str(slots)}}
    born = {"creationTimestamp": f"2026-02-{rng.randrange(8, 28):02}T{rng.randrange(24):02}:00:00Z"}
    stages = [{"type": stage, "status": "True", "lastTransitionTime": born["creationTimestamp"]} for stage in ("Launched", "Registered", "Initialized")]
    add("karpenter.sh/v1", "NodeClaim", f"{pool_name}-{i:05}", born | {"labels": labels},
        spec={"nodeClassRef": CLASS, "requirements": requirements(pool), "taints": pool["taints"], "expireAfter": "720h"},
        status=provider | room | {"nodeName": name, "conditions": stages, "lastPodEventTime": YESTERDAY})
    add("v1", "Node", name, born | {"labels": labels | {HOST: name, "karpenter.sh/registered": "true", "karpenter.sh/initialized": "true"}},
        spec=provider | {"taints": pool["taints"]}, status=room | {"conditions": [READY[0] | {"lastHeartbeatTime": NOW}]})
    share = rng.uniform(0.3, 0.6) if rng.random() < 1 / 6 else rng.uniform(0.9, 1)
    return {"name": name, "pool": pool_name, "zone": zone, "cpu": (free["cpu"] - sum(cpu for cpu, _ in AGENTS.values())) * share,
            "memory": (free["memory"] - sum(memory for _, memory in AGENTS.values())) * share}


def service(rng, i, pool_name, by_zone):
    """Adds a service whose pods go round the zones, each on a node of its own, if a short search finds them room."""
    name, namespace, millicores = f"app-{i}", f"ns-{i // 10}", rng.choice([100, 200, 250, 500, 500, 1000, 1000, 2000])
    mib, homes = int(millicores * rng.uniform(1.5, 5)), []
    for k in range(rng.choice([2, 2, 3, 3, 3, 4, 6, 6, 9, 12, 24, 60])):
        nodes = by_zone[(i + k) % 3]
        home = next((node for node in rng.sample(nodes, min(40, len(nodes))) if node["cpu"] >= millicores and node["memory"] >= mib and node not in homes), None)
        if not home:
            break
        home["cpu"], home["memory"] = home["cpu"] - millicores, home["memory"] - mib
        homes.append(home)
    if not homes:
        return False
    peers = {"labelSelector": {"matchLabels": {"app": name}}}
    spec = {"containers": containers(millicores, mib), "nodeSelector": {CAPACITY_TYPE: POOLS[pool_name]["capacity"]}}
    if POOLS[pool_name]["taints"]:
        spec |= {"nodeSelector": {POOL: pool_name}, "tolerations": [TAINT]}
    if strictness := rng.choice(["DoNotSchedule", "ScheduleAnyway", None]):
        spec["topologySpreadConstraints"] = [peers | {"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": strictness}]
    if rng.random() < 0.25:
        spec["affinity"] = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [peers | {"topologyKey": HOST}]}}
    protected = {"karpenter.sh/do-not-disrupt": "true"} if rng.random() < 0.01 else None
    run_on = workload("Deployment", name, namespace, spec, protected, replicas=len(homes))
    for home in homes:
        run_on(home)
    if rng.random() < 0.5:
        add("policy/v1", "PodDisruptionBudget", name, {"namespace": namespace},
            spec={"selector": peers["labelSelector"], "maxUnavailable": 1}, status={"disruptionsAllowed": 1})
    return True


def cluster(size):
    items.clear()
    rng, services = random.Random(1), 0
    add("karpenter.k8s.aws/v1", "EC2NodeClass", "default", {"creationTimestamp": NOW}, spec={"amiSelectorTerms": [{"alias": "al2023@latest"}]})
    for name, pool in POOLS.items():
        node_pool(name, pool)
    nodes = [machine(rng, i, name) for i, name in enumerate(rng.choices(list(POOLS), [pool["share"] for pool in POOLS.values()], k=size))]
    for name, requests in AGENTS.items():
        run_on = workload("DaemonSet", name, "kube-system", {"containers": containers(*requests), "tolerations": [{"operator": "Exists"}]})
        for node in nodes:
            run_on(node)
    for name in POOLS:
        by_zone, misses = [[node for node in nodes if node["pool"] == name and node["zone"] == zone] for zone in ZONES], 0
        while misses < 6 + size // 250:
            added = service(rng, services, name, by_zone)
            services, misses = services + added, 0 if added else misses + 1
    return {"apiVersion": "v1", "items": items, "kind": "List"}


if __name__ == "__main__":
    print(json.dumps(cluster(int(sys.argv[1]))))
