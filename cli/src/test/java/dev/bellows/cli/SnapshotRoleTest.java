package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.loader.snapshot.ApiKind;
import dev.bellows.scenarios.loader.snapshot.ConfigMapName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the shipped roles, the manual's kubectl command and the list of kept fields, to the readers' list of kinds. */
class SnapshotRoleTest {
    private static final Path ROLES = Path.of(System.getProperty("bellows.root"), "cli/deploy/snapshot/rbac.yaml");
    private static final Path MANUAL = Path.of(System.getProperty("bellows.root"), "docs/reference/clusters.md");

    @Test
    void theRolesGrantWhatIsReadAndNoMore() {
        Set<String> wanted = new TreeSet<>();
        SnapshotFiles.CONTENTS.kinds().forEach(kind -> wanted.add("list " + kind.group() + "/" + plural(kind.kind())));
        SnapshotFiles.CONTENTS.usualConfigMaps().forEach(name -> wanted.add("get /configmaps " + name.name()));
        Set<String> granted = new TreeSet<>();
        Source.file(ROLES).read(role -> role.root().get("rules").items().forEach(rule -> granted.addAll(grants(rule))));
        granted.removeIf(grant -> grant.matches("list infrastructure.cluster.x-k8s.io/\\w+machine(templates|pools)"));
        // The cluster-proportional-autoscalers', which their flags name.
        granted.removeIf(grant -> grant.matches("get /configmaps .*(dns|agent)-autoscaler.*"));
        assertEquals(wanted, granted);
    }

    @Test
    void theManualsKubectlCommandDumpsWhatIsReadAndNoSecrets() throws IOException {
        Matcher command = Pattern.compile("grep -xE '([^']+)'").matcher(Files.readString(MANUAL));
        assertTrue(command.find());
        Predicate<String> isDumped =
                Pattern.compile(command.group(1).replace('\n', '|')).asMatchPredicate();

        for (ApiKind kind : SnapshotFiles.CONTENTS.kinds()) {
            assertTrue(isDumped.test(new ApiKind(kind.group(), plural(kind.kind())).toString()), kind.toString());
        }
        assertTrue(isDumped.test("configmaps"));
        assertFalse(isDumped.test("secrets"));
    }

    @Test
    void theRolesAreEnoughOnARealServer(@TempDir Path folder) throws Exception {
        assumeTrue(
                ApiServer.isInstalled(), "needs etcd, kube-apiserver and kubectl on the PATH; .ci/run installs them");
        try (ApiServer server = new ApiServer(folder)) {
            server.start();
            server.apply(Files.readString(ROLES)
                    .replace("kind: Group, name: bellows-snapshot", "kind: Group, name: 'system:serviceaccounts'"));
            Run snapshot = Run.bellows(
                    "snapshot", "--kubeconfig", server.kubeconfigOf("reader").toString());
            assertEquals(0, snapshot.code(), snapshot.err());
            Run plan = Run.plan(snapshot.out(), "--node-group", "m6i.xlarge", "--fail-on", "unschedulable");
            assertEquals(0, plan.code(), plan.err());
        }
    }

    /** A kind that kept-fields.txt does not name would be listed, and then lost without a word. */
    @Test
    void everyKindThatIsListedHasItsFieldsKept() {
        for (ApiKind kind : SnapshotFiles.CONTENTS.kinds()) {
            String apiVersion = kind.group().isEmpty() ? "v1" : kind.group() + "/v1";
            String snapshot = SnapshotFiles.of(
                    "{apiVersion: %s, kind: %s, metadata: {name: some-name}}".formatted(apiVersion, kind.kind()));
            assertTrue(snapshot.contains("some-name") && !snapshot.contains("\"Unmodelled\":"), kind.toString());
        }
    }

    @Test
    void everyConfigMapThatIsGotIsKept() {
        for (ConfigMapName name : SnapshotFiles.CONTENTS.usualConfigMaps()) {
            String snapshot = SnapshotFiles.of(
                    "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, uid: some-uid}}".formatted(name.name()));
            assertTrue(snapshot.contains("some-uid"), name.toString());
        }
    }

    private static List<String> grants(Value rule) {
        List<String> names = rule.get("resourceNames").textList();
        List<String> grants = new ArrayList<>();
        for (String verb : rule.get("verbs").textList()) {
            for (String group : rule.get("apiGroups").textList()) {
                for (String resource : rule.get("resources").textList()) {
                    String grant = verb + " " + group + "/" + resource;
                    grants.addAll(
                            names.isEmpty()
                                    ? List.of(grant)
                                    : names.stream()
                                            .map(name -> grant + " " + name)
                                            .toList());
                }
            }
        }
        return grants;
    }

    private static String plural(String kind) {
        return kind.toLowerCase(Locale.ROOT).replaceFirst("(s|ch)$", "$1e").replaceFirst("(?<![aeiou])y$", "ie") + "s";
    }
}
