#!/usr/bin/env python3
"""Print the dump of a company's GKE cluster: make_company.py NODES. The same bytes on every run.

Five pools span three zones, one of them on spot and one with GPUs. Each node runs three DaemonSets and is about two thirds full. Teams
have quotas, and half of them a mesh's sidecar. Services have from 2 to 200 replicas, with budgets and spread; they are Deployments under
HPAs or ScaledObjects, Argo Rollouts, or StatefulSets with zonal volumes. It is in mid-scaling: some nodes are starting and some pods pending.
"""
import json
import random
import sys

HOST, ZONE, POOL = "kubernetes.io/hostname", "topology.kubernetes.io/zone", "cloud.google.com/gke-nodepool"
ZONES, HASH = ["us-central1-a", "us-central1-b", "us-central1-c"], "7c6b5d4f89"
LAST_WEEK, JUST_NOW, NOW = "2026-02-22T10:00:00Z", "2026-03-01T09:59:30Z", "2026-03-01T10:00:00Z"
READY = [{"type": "Ready", "status": "True", "lastTransitionTime": LAST_WEEK}]
CLAIM = {"storageClassName": "standard-rwo", "accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "50Gi"}}}
# Each pool's share of the nodes, its machine type, cores, GiB and GPUs, and the taint that keeps other pods off it.
POOLS = {"general": (0.45, "n2-standard-8", 8, 32, 0, None), "compute": (0.2, "c2-standard-16", 16, 64, 0, None),
         "spot": (0.2, "e2-standard-8", 8, 32, 0, "spot"), "data": (0.12, "n2-highmem-8", 8, 64, 0, "data"),
         "gpu": (0.03, "g2-standard-8", 8, 32, 1, "nvidia.com/gpu")}
DAEMONSETS = {"fluentbit": (100, 200), "node-exporter": (50, 64), "netd": (10, 32)}
SIDECAR = (100, 128)


def container(name, millicores, mib, gpus=0):
    device = {"nvidia.com/gpu": str(gpus)} if gpus else {}
    return {"name": name, "image": f"registry.example/{name}:1.4.2", "env": [{"name": "LOG_LEVEL", "value": "info"}],
            "resources": {"requests": {"cpu": f"{millicores}m", "memory": f"{mib}Mi"} | device, "limits": {"memory": f"{mib * 2}Mi"} | device}}


class Company:
    def __init__(self, size):
        self.items, self.rng, self.free = [], random.Random(1), {}
        # The nodes of each pool and zone that still take pods.
        self.open = {(pool, zone): [] for pool in POOLS for zone in ZONES}
        self.teams = [f"team-{i}" for i in range(max(2, size // 25))]
        for name in ["kube-system", *self.teams]:
            self.namespace(name)
        self.add("storage.k8s.io/v1", "StorageClass", "standard-rwo", provisioner="pd.csi.storage.gke.io", volumeBindingMode="WaitForFirstConsumer")
        for name, requests in DAEMONSETS.items():
            self.add("apps/v1", "DaemonSet", name, {"namespace": "kube-system"},
                     spec={"selector": {"matchLabels": {"app": name}}, "template": {"metadata": {"labels": {"app": name}}, "spec": self.daemon(name, requests)}})
        for pool, (share, *_) in POOLS.items():
            for i in range(max(1, round(size * share))):
                self.node(pool, i)
        for pool in POOLS:
            count = 0
            while any(self.open[pool, zone] for zone in ZONES):
                self.service(f"{pool}-app-{count}", pool, count, min(200, max(3, size // 4)))
                count += 1

    def add(self, api, kind, name, meta=None, **rest):
        metadata = {"name": name, "uid": f"u{len(self.items)}", "resourceVersion": "1", "creationTimestamp": LAST_WEEK} | (meta or {})
        self.items.append({"apiVersion": api, "kind": kind, "metadata": metadata} | rest)
        return {"apiVersion": api, "kind": kind, "name": name, "uid": metadata["uid"], "controller": True}

    def meshed(self, team):
        return team in self.teams and self.teams.index(team) % 2 == 0

    def namespace(self, name):
        self.add("v1", "Namespace", name, {"labels": {"istio-injection": "enabled"} if self.meshed(name) else {}})
        if name in self.teams:
            self.add("v1", "ResourceQuota", "compute", {"namespace": name}, spec={"hard": {"requests.cpu": "1500", "pods": "4000"}})

    @staticmethod
    def daemon(name, requests):
        return {"containers": [container(name, *requests)], "tolerations": [{"operator": "Exists"}]}

    def node(self, pool, i):
        _, machine, cores, gib, gpus, taint = POOLS[pool]
        name, zone, starting = f"gke-prod-{pool}-{i:05}", ZONES[i % 3], i % 50 == 7
        labels = {HOST: name, ZONE: zone, "topology.gke.io/zone": zone, "topology.kubernetes.io/region": "us-central1", "kubernetes.io/os": "linux",
                  "kubernetes.io/arch": "amd64", POOL: pool, "node.kubernetes.io/instance-type": machine}
        labels |= {"cloud.google.com/gke-spot": "true"} if pool == "spot" else {"cloud.google.com/gke-accelerator": "nvidia-l4"} if gpus else {}
        taints = [{"key": taint, "value": "present", "effect": "NoSchedule"}] if taint else []
        others = {"pods": "110"} | ({"nvidia.com/gpu": str(gpus)} if gpus else {})
        ready = {"type": "Ready", "status": "False", "lastTransitionTime": JUST_NOW} if starting else READY[0]
        self.add("v1", "Node", name, {"labels": labels, "creationTimestamp": JUST_NOW if starting else LAST_WEEK},
                 spec={"providerID": f"gce://company/{zone}/{name}", "taints": taints + [{"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"}] * starting},
                 status={"capacity": {"cpu": str(cores), "memory": f"{gib}Gi"} | others, "conditions": [ready | {"lastHeartbeatTime": NOW}],
                         "allocatable": {"cpu": f"{cores * 1000 - 100}m", "memory": f"{gib * 900}Mi"} | others})
        for daemon, requests in DAEMONSETS.items():
            owner = {"apiVersion": "apps/v1", "kind": "DaemonSet", "name": daemon, "uid": daemon, "controller": True}
            self.pod(f"{daemon}-{pool}-{i}", "kube-system", {"app": daemon}, owner, self.daemon(daemon, requests), name)
        if not starting:
            fill = self.rng.uniform(0.35, 0.95)
            self.free[name] = [fill * (cores * 1000 - 300), fill * (gib * 900 - 300)]
            self.open[pool, zone].append(name)

    def pod(self, name, team, labels, owner, spec, node):
        waiting = [{"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "lastTransitionTime": JUST_NOW}]
        meta = {"namespace": team, "labels": labels, "ownerReferences": [owner]} | ({} if node else {"creationTimestamp": JUST_NOW})
        self.add("v1", "Pod", name, meta, spec=spec | ({"nodeName": node} if node else {}),
                 status={"phase": "Running", "conditions": READY} if node else {"phase": "Pending", "conditions": waiting})

    def place(self, pool, zone, millicores, mib):
        """A node with room, or None. A node that turns a pod away takes no more."""
        nodes = self.open[pool, zone]
        while nodes:
            at = self.rng.randrange(len(nodes))
            name, free = nodes[at], self.free[nodes[at]]
            fits = free[0] >= millicores and free[1] >= mib
            if fits:
                free[0], free[1] = free[0] - millicores, free[1] - mib
            if not fits or pool == "gpu":
                nodes[at] = nodes[-1]
                nodes.pop()
            if fits:
                return name
        return None

    def volume(self, pod, home, zone):
        self.add("v1", "PersistentVolumeClaim", f"data-{pod}", home, spec=CLAIM | {"volumeName": f"pv-{pod}"}, status={"phase": "Bound"})
        self.add("v1", "PersistentVolume", f"pv-{pod}", spec={
            "accessModes": CLAIM["accessModes"], "capacity": CLAIM["resources"]["requests"], "csi": {"driver": "pd.csi.storage.gke.io", "volumeHandle": pod},
            "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [{"key": "topology.gke.io/zone", "operator": "In", "values": [zone]}]}]}}})
        return [{"name": "data", "persistentVolumeClaim": {"claimName": f"data-{pod}"}}]

    def scaler(self, name, home, target, replicas, i):
        if i % 3 == 0:
            cpu = {"type": "Resource", "resource": {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 60}}}
            self.add("autoscaling/v2", "HorizontalPodAutoscaler", name, home,
                     spec={"scaleTargetRef": target, "minReplicas": 2, "maxReplicas": replicas * 3, "metrics": [cpu]})
        elif i % 7 == 1:
            hours = {"timezone": "UTC", "start": "30 10 * * *", "end": "0 18 * * *", "desiredReplicas": str(replicas + replicas // 2)}
            self.add("keda.sh/v1alpha1", "ScaledObject", name, home, spec={
                "scaleTargetRef": target, "minReplicaCount": replicas, "maxReplicaCount": replicas * 3, "triggers": [{"type": "cron", "metadata": hours}]})

    def service(self, name, pool, i, most):
        rng, team, (*_, gpus, taint) = self.rng, self.teams[i % len(self.teams)], POOLS[pool]
        home, labels, stateful = {"namespace": team}, {"app": name, "team": team}, pool == "data"
        selector, replicas = {"matchLabels": {"app": name}}, 3 if stateful else min(most, int(2 + 5 * rng.paretovariate(1.2)))
        millicores, mib = rng.choice([50, 100, 100, 200, 250, 500, 1000]), rng.choice([128, 256, 512, 1024, 2048]) * (4 if stateful else 1)
        spec = {"containers": [container("app", millicores, mib, gpus)], "topologySpreadConstraints": [
            {"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule" if i % 4 == 1 else "ScheduleAnyway", "labelSelector": selector}]}
        spec |= {"nodeSelector": {POOL: pool}, "tolerations": [{"key": taint, "operator": "Exists"}]} if taint else {}
        spec |= {"volumes": [{"name": "scratch", "emptyDir": {}}]} if i % 40 == 5 and not stateful else {}
        whole = {"replicas": replicas, "selector": selector, "template": {"metadata": {"labels": labels}, "spec": spec}}
        if stateful:
            claims = {"serviceName": name, "volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": CLAIM}]}
            owner = self.add("apps/v1", "StatefulSet", name, home, spec=whole | claims)
        else:
            canary = {"strategy": {"canary": {"steps": [{"setWeight": 20}, {"pause": {"duration": "5m"}}]}}}
            top = (self.add("argoproj.io/v1alpha1", "Rollout", name, home, spec=whole | canary) if i % 10 == 2
                   else self.add("apps/v1", "Deployment", name, home, spec=whole))
            labels = labels | {"rollouts-pod-template-hash" if i % 10 == 2 else "pod-template-hash": HASH}
            owner = self.add("apps/v1", "ReplicaSet", f"{name}-{HASH}", home | {"labels": labels, "ownerReferences": [top]},
                             spec=whole | {"template": {"metadata": {"labels": labels}, "spec": spec}})
            self.scaler(name, home, {key: top[key] for key in ("apiVersion", "kind", "name")}, replicas, i)
        self.add("policy/v1", "PodDisruptionBudget", name, home, spec={"selector": selector, "maxUnavailable": 1}, status={"disruptionsAllowed": 1})
        if self.meshed(team):
            spec = spec | {"containers": spec["containers"] + [container("istio-proxy", *SIDECAR)]}
            millicores, mib = millicores + SIDECAR[0], mib + SIDECAR[1]
        for k in range(replicas):
            pod, zone = f"{owner['name']}-{k}", ZONES[(i + k) % 3]
            node = None if i % 100 == 3 and k > replicas // 2 else self.place(pool, zone, millicores, mib)
            self.pod(pod, team, labels, owner, spec | ({"volumes": self.volume(pod, home, zone)} if stateful else {}), node)


if __name__ == "__main__":
    print(json.dumps({"apiVersion": "v1", "items": Company(int(sys.argv[1])).items, "kind": "List"}))
