package dev.bellows.scenarios.remote.apiserver;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * Several kubeconfig files, merged as kubectl merges them: the first to set a name or the current context wins. The client's
 * own loader is not used, because it takes another context when the named one is missing, has a default address, and
 * reads no {@code tokenFile}.
 */
final class Kubeconfig {
    /** A cluster, user or context, with the folder that its relative paths start from. */
    record Entry(JsonNode fields, Path folder) {
        String text(String key) {
            return fields.path(key).asString("");
        }

        /** What {@code KEY-data} holds, or else the file that {@code KEY} names; empty if there is neither. */
        String pem(String key) {
            if (text(key + "-data").isEmpty()) {
                return fileText(key);
            }
            try {
                return new String(
                        Base64.getDecoder().decode(text(key + "-data").replaceAll("\\s", "")), StandardCharsets.UTF_8);
            } catch (IllegalArgumentException e) {
                throw new KubeconfigException("the kubeconfig's " + key + "-data is not base64");
            }
        }

        String fileText(String key) {
            if (text(key).isEmpty()) {
                return "";
            }
            Path file = folder.resolve(text(key));
            try {
                return Files.readString(file);
            } catch (IOException e) {
                throw new KubeconfigException("cannot read the " + key + " " + file);
            }
        }
    }

    private final Map<String, Map<String, Entry>> sections =
            Map.of("context", new TreeMap<>(), "cluster", new TreeMap<>(), "user", new TreeMap<>());
    private String currentContext = "";

    Kubeconfig(List<Path> files) {
        for (Path file : files) {
            JsonNode root = parse(file);
            Path folder = file.toAbsolutePath().resolveSibling("");
            if (currentContext.isEmpty()) {
                currentContext = root.path("current-context").asString("");
            }
            sections.forEach((section, entries) -> {
                for (JsonNode named : root.path(section + "s")) {
                    entries.putIfAbsent(named.path("name").asString(""), new Entry(named.path(section), folder));
                }
            });
        }
    }

    /** Empty if none is set. */
    String currentContext() {
        return currentContext;
    }

    /** The names of its contexts, clusters or users; {@code section} is the singular. */
    List<String> names(String section) {
        return List.copyOf(sections.getOrDefault(section, Map.of()).keySet());
    }

    Entry entry(String section, String name) {
        Entry entry = sections.getOrDefault(section, Map.of()).get(name);
        if (entry == null) {
            throw new KubeconfigException("the kubeconfig has no " + section + " \"" + name + "\""
                    + (names(section).isEmpty() ? "" : "; it has " + String.join(", ", names(section))));
        }
        return entry;
    }

    private static JsonNode parse(Path file) {
        try {
            return YAMLMapper.shared().readTree(Files.readAllBytes(file));
        } catch (IOException e) {
            throw new KubeconfigException("cannot read the kubeconfig " + file);
        } catch (JacksonException e) {
            // The parser's message quotes the line, which may hold a token.
            throw new KubeconfigException("the kubeconfig " + file + " is not valid YAML");
        }
    }
}
