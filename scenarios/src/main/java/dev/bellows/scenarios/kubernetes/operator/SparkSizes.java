package dev.bellows.scenarios.kubernetes.operator;

import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.model.Quantities;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Spark asks of Kubernetes for a driver or an executor. Its sizes are the JVM's, and memory has an overhead. */
final class SparkSizes {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,12})(?:([kmgt])(?:i?b|i)?|(b))?");
    private static final long MIB = 1 << 20;
    private static final long DEFAULT_HEAP_MIB = 1024;
    private static final long MIN_OVERHEAD_MIB = 384;
    private static final double JVM_FACTOR = 0.1;
    private static final double NON_JVM_FACTOR = 0.4;

    /** Where each setting may stand, the strongest first. A % is the driver or the executor. */
    private enum Setting {
        CPU(
                "spec.%.coreRequest",
                "spec.sparkConf[spark.kubernetes.%.request.cores]", "spec.%.cores", "spec.sparkConf[spark.%.cores]"),
        CPU_LIMIT("spec.%.coreLimit", "spec.sparkConf[spark.kubernetes.%.limit.cores]"),
        MEMORY_LIMIT("spec.%.memoryLimit"),
        HEAP("spec.%.memory", "spec.sparkConf[spark.%.memory]"),
        OVERHEAD("spec.%.memoryOverhead", "spec.sparkConf[spark.%.memoryOverhead]"),
        MIN_OVERHEAD("spec.sparkConf[spark.%.minMemoryOverhead]"),
        FACTOR(
                "spec.sparkConf[spark.%.memoryOverheadFactor]",
                "spec.memoryOverheadFactor", "spec.sparkConf[spark.kubernetes.memoryOverheadFactor]"),
        LANGUAGE("spec.type"),
        PYTHON("spec.sparkConf[spark.executor.pyspark.memory]"),
        HAS_OFF_HEAP("spec.sparkConf[spark.memory.offHeap.enabled]"),
        OFF_HEAP("spec.sparkConf[spark.memory.offHeap.size]"),
        GPU_NAME("spec.%.gpu.name"),
        GPUS("spec.%.gpu.quantity");

        private final String paths;

        Setting(String... paths) {
            this.paths = String.join(" ", paths);
        }

        Stream<String> paths(String part) {
            return Stream.of(paths.replace("%", part).split(" ", -1)).map(path -> "$." + path);
        }
    }

    private final RoleScope scope;
    private final String part;

    SparkSizes(RoleScope scope, String part) {
        this.scope = scope;
        this.part = part;
    }

    static List<String> paths(String part) {
        return Stream.of(Setting.values())
                .flatMap(setting -> setting.paths(part))
                .toList();
    }

    Map<String, String> requests() {
        Map<String, String> requests = new TreeMap<>();
        find(Setting.CPU).ifPresent(cpu -> cpu.parseNumber(text -> Quantities.exact("cpu", text)));
        requests.put("cpu", text(Setting.CPU, "1"));
        requests.put("memory", memoryMib() + "Mi");
        find(Setting.GPU_NAME)
                .ifPresent(name -> requests.put(
                        name.text(),
                        find(Setting.GPUS)
                                .map(count -> count.intValue(0))
                                .orElse(0)
                                .toString()));
        return requests;
    }

    /** Only cpu is without one, unless it is stated. */
    Map<String, String> limits() {
        Map<String, String> limits = requests();
        limits.remove("cpu");
        find(Setting.CPU_LIMIT).ifPresent(cpu -> {
            cpu.parseNumber(text -> Quantities.exact("cpu", text));
            limits.put("cpu", cpu.text());
        });
        limits.put("memory", Math.max(memoryMib(), mib(Setting.MEMORY_LIMIT, 1).orElse(0L)) + "Mi");
        return limits;
    }

    private long memoryMib() {
        String language = text(Setting.LANGUAGE, "");
        long heap = mib(Setting.HEAP, MIB).orElse(DEFAULT_HEAP_MIB);
        double factor = find(Setting.FACTOR)
                .map(value -> value.parse(SparkSizes::factor))
                .orElse(language.equals("Python") || language.equals("R") ? NON_JVM_FACTOR : JVM_FACTOR);
        long total = heap
                + mib(Setting.OVERHEAD, MIB)
                        .orElseGet(() -> Math.max(
                                (long) (factor * heap),
                                mib(Setting.MIN_OVERHEAD, MIB).orElse(MIN_OVERHEAD_MIB)));
        if (part.equals("executor")) {
            total += language.equals("Python") ? mib(Setting.PYTHON, MIB).orElse(0L) : 0;
            total += text(Setting.HAS_OFF_HEAP, "").equalsIgnoreCase("true")
                    ? mib(Setting.OFF_HEAP, 1).orElse(0L)
                    : 0;
        }
        return total;
    }

    private static double factor(String text) {
        if (!text.matches("\\d{1,3}(\\.\\d*)?|\\.\\d+")) {
            throw new IllegalArgumentException("expected a factor such as 0.1, found \"" + text + "\"");
        }
        return Double.parseDouble(text);
    }

    /** {@code bareUnit} is the bytes that a number without a suffix counts. */
    private Optional<Long> mib(Setting setting, long bareUnit) {
        return find(setting).map(value -> {
            Matcher size = SIZE.matcher(value.text().strip().toLowerCase(Locale.ROOT));
            if (!size.matches()) {
                throw value.expected("a size as Spark writes it, such as 512m or 4g");
            }
            double unit = size.group(2) != null
                    ? Math.pow(1024, "kmgt".indexOf(size.group(2)) + 1)
                    : size.group(3) != null ? 1 : bareUnit;
            return (long) (Long.parseLong(size.group(1)) * unit / MIB);
        });
    }

    private String text(Setting setting, String fallback) {
        return find(setting).map(Value::text).orElse(fallback);
    }

    private Optional<Value> find(Setting setting) {
        return setting.paths(part).flatMap(path -> scope.find(path).stream()).findFirst();
    }
}
