package dev.bellows.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.bellows.simulator.Internal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the modules and packages to docs/explanation/architecture.md, and the public API to docs/reference/library.md. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.bellows");

    private static final List<String> MODULES = List.of("simulator", "pricing", "expanders", "scenarios", "cli");

    private static final List<String> SIMULATOR_PACKAGES = List.of(
            "model",
            "settings",
            "podscaling",
            "expander",
            "decision",
            "timeline",
            "plan",
            "history",
            "engine",
            "controllers",
            "run",
            "optimum");

    /** The modules in which a controller has a folder. */
    private static final List<String> MODULES_WITH_CONTROLLERS = List.of("simulator", "scenarios", "cli");

    /** Parts of every run, which stand among the simulator's controllers but are in no list. */
    private static final Set<String> KUBERNETES_ITSELF = Set.of("scheduler", "workloads", "clusterautoscaler");

    private static final int MAX_SIBLINGS = 12;

    private static void assertOneLine(String parent, List<String> line) {
        for (int i = 0; i < line.size() - 1; i++) {
            String[] later = line.subList(i + 1, line.size()).stream()
                    .map(name -> parent + "." + name + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(parent + "." + line.get(i) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(PRODUCT);
        }
        assertEquals(
                Set.copyOf(line),
                PRODUCT.getPackage(parent).getSubpackages().stream()
                        .map(JavaPackage::getRelativeName)
                        .collect(Collectors.toSet()));
    }

    @Test
    void eachModuleDependsOnlyOnThoseBeforeIt() {
        assertOneLine("dev.bellows", MODULES);
    }

    @Test
    void eachPackageOfTheSimulatorDependsOnlyOnThoseBeforeIt() {
        assertOneLine("dev.bellows.simulator", SIMULATOR_PACKAGES);
    }

    private static List<JavaPackage> controllersOf(String module) {
        return PRODUCT.getPackage("dev.bellows." + module + ".controllers").getSubpackages().stream()
                .filter(folder -> !KUBERNETES_ITSELF.contains(folder.getRelativeName()))
                .toList();
    }

    @Test
    void aControllerHasAFolderOfOneNameInEachModule() {
        assertEquals(
                1,
                MODULES_WITH_CONTROLLERS.stream()
                        .map(module -> controllersOf(module).stream()
                                .map(JavaPackage::getRelativeName)
                                .collect(Collectors.toSet()))
                        .distinct()
                        .count());
    }

    @ParameterizedTest
    @CsvSource({"simulator, Controllers NodeAutoscalers", "scenarios, ControllerInputs", "cli, ControllerViews"})
    void onlyItsModulesListKnowsAController(String module, String allowed) {
        Set<String> users = new TreeSet<>();
        for (JavaPackage folder : controllersOf(module)) {
            String own = ".*\\.controllers\\." + folder.getRelativeName() + "(\\..*)?";
            folder.getClassesInPackageTree().stream()
                    .flatMap(type -> type.getDirectDependenciesToSelf().stream())
                    .map(Dependency::getOriginClass)
                    .filter(user -> !user.getPackageName().matches(own))
                    .forEach(user -> users.add(user.getName().replaceAll(".*\\.|\\$.*", "")));
        }
        assertEquals(Set.of(allowed.split(" ")), users);
    }

    @Test
    void noPackageHoldsMoreThanADozenOthers() {
        for (JavaPackage one : PRODUCT.getPackage("dev.bellows").getSubpackagesInTree()) {
            assertTrue(one.getSubpackages().size() <= MAX_SIBLINGS, one.getName());
        }
    }

    /** The manual promises both of the two that remain. */
    @Test
    void aClassNameMeansOneThing() {
        Set<String> seen = new HashSet<>();
        assertEquals(
                List.of("Recommendation"),
                PRODUCT.stream()
                        .filter(type ->
                                type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !seen.add(name))
                        .toList());
    }

    @Test
    void noPackagesDependOnEachOtherInACircle() {
        slices().matching("dev.bellows.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @ParameterizedTest(name = "{0} stays in {1}")
    @CsvSource({
        "io.fabric8.., scenarios",
        "io.fabric8.kubernetes.client.., scenarios.remote.apiserver",
        "org.snakeyaml.., scenarios",
        "tools.jackson.., pricing scenarios cli",
        "java.nio.file.., pricing scenarios cli",
        "picocli.., cli",
        "com.google.re2j.., expanders"
    })
    void librariesStayAtTheEdges(String library, String modules) {
        String[] allowed = Stream.of(modules.split(" "))
                .map(name -> "dev.bellows." + name + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideOutsideOfPackages(allowed)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }

    @Test
    void onlyTheCommandLineAndTheWebhooksTimeLimitPrintOrReadTheWallClock() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.bellows.cli..", "dev.bellows.scenarios.controllers.agones.webhook")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(LocalDate.class, "now")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .callConstructor(SplittableRandom.class)
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Clock.class, ThreadLocalRandom.class)
                .check(PRODUCT);
    }

    @Test
    void theCommandLineKeepsOutOfTheSimulatorsInternals() {
        PRODUCT.stream()
                .filter(type -> type.getPackageName().startsWith("dev.bellows.cli"))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith("dev.bellows.simulator."))
                .forEach(use -> assertFalse(isInternal(use.getTargetClass()), use.getDescription()));
    }

    @Test
    void everyPackageIsEitherInternalOrNamedInTheDocs() throws IOException {
        String docs = Files.readString(Path.of(System.getProperty("bellows.root"), "docs/reference/library.md"));
        for (JavaPackage one :
                PRODUCT.stream().map(JavaClass::getPackage).distinct().toList()) {
            assertTrue(one.isAnnotatedWith(NullMarked.class), one.getName() + " needs a package-info.java");
            assertEquals(
                    !one.isAnnotatedWith(Internal.class), docs.contains("| `" + one.getName() + "` |"), one.getName());
        }
    }

    @Test
    void thePublicApiShowsNoInternalOrThirdPartyType() {
        for (JavaClass type : PRODUCT) {
            for (JavaMember member : isInternal(type) ? Set.<JavaMember>of() : type.getMembers()) {
                if (member.getModifiers().contains(JavaModifier.PUBLIC) && !member.isAnnotatedWith(Internal.class)) {
                    member.getAllInvolvedRawTypes()
                            .forEach(shown -> assertTrue(
                                    shown.isPrimitive()
                                            || shown.getName().startsWith("java.")
                                            || (shown.getName().startsWith("dev.bellows.") && !isInternal(shown)),
                                    member.getFullName() + " shows " + shown.getName()));
                }
            }
        }
    }

    @Test
    void theManualNamesEachPublicTypeOrOneThatLeadsToIt() throws IOException {
        String docs = Files.readString(Path.of(System.getProperty("bellows.root"), "docs/reference/library.md"));
        Set<String> named = Pattern.compile("`[^`\\n]+`")
                .matcher(docs)
                .results()
                .flatMap(code -> Stream.of(code.group().split("\\W+")))
                .collect(Collectors.toSet());
        Set<JavaClass> unreached =
                PRODUCT.stream().filter(type -> !isInternal(type)).collect(Collectors.toCollection(HashSet::new));
        for (JavaClass type : PRODUCT) {
            if (named.contains(type.getSimpleName())) {
                reach(type, unreached);
            }
        }
        assertEquals(
                List.of(),
                unreached.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getName)
                        .sorted()
                        .toList());
    }

    private static void reach(JavaClass type, Set<JavaClass> unreached) {
        if (unreached.remove(type)) {
            type.getEnclosingClass().ifPresent(outer -> reach(outer, unreached));
            type.getSubclasses().forEach(subclass -> reach(subclass, unreached));
            type.getMembers().stream()
                    .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                    .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                    .forEach(shown -> reach(shown, unreached));
        }
    }

    private static boolean isInternal(JavaClass type) {
        return !type.getModifiers().contains(JavaModifier.PUBLIC)
                || type.isAnnotatedWith(Internal.class)
                || type.getPackage().isAnnotatedWith(Internal.class)
                || type.getEnclosingClass().map(ArchitectureTest::isInternal).orElse(false);
    }
}
