package dev.espalier.editor.manual;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.espalier.ecs.BoundEntity;
import dev.espalier.ecs.Commands;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Holds what {@code docs/maintainers/architecture.md} says of the modules. */
class ArchitectureTest {
    static final List<String> PUBLIC_PACKAGES = Stream.of(
                    "ecs",
                    "ecs.archive",
                    "ecs.arrays",
                    "ecs.bulk",
                    "ecs.clusters",
                    "ecs.diagnostics",
                    "ecs.autotile",
                    "ecs.draw",
                    "ecs.error",
                    "ecs.events",
                    "ecs.hooks",
                    "ecs.kinds",
                    "ecs.level",
                    "ecs.patch",
                    "ecs.prefabs",
                    "ecs.relations",
                    "ecs.toggle",
                    "ecs.tracking",
                    "inspector",
                    "inspector.levels",
                    "reflect",
                    "reflect.annotation",
                    "reflect.index",
                    "reflect.schema",
                    "reflect.value")
            .map(name -> "dev.espalier." + name)
            .toList();

    private static final String[] LIBRARIES = {
        "dev.espalier.reflect..", "dev.espalier.ecs..", "dev.espalier.inspector.."
    };
    private static final Pattern TESTS = Pattern.compile(".*/target/(\\w+/)?test[^/]*/.*");
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.matches(TESTS))
            .importPackages("dev.espalier");

    @Test
    void modulesUseOnlyThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("reflection")
                .definedBy("dev.espalier.reflect..")
                .layer("runtime")
                .definedBy("dev.espalier.ecs..")
                .layer("agent")
                .definedBy("dev.espalier.inspector..")
                .layer("samples")
                .definedBy("dev.espalier.samples..")
                .layer("editor")
                .definedBy("dev.espalier.editor..")
                .whereLayer("reflection")
                .mayNotAccessAnyLayer()
                .whereLayer("runtime")
                .mayOnlyAccessLayers("reflection")
                .whereLayer("agent")
                .mayOnlyAccessLayers("reflection", "runtime")
                .whereLayer("samples")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("editor")
                .mayNotBeAccessedByAnyLayer()
                .check(CLASSES);
    }

    @Test
    void theTopLevelPackagesAreThoseOfTheMap() {
        assertThat(packagesUnder("reflect.internal"))
                .containsOnly("access", "catalog", "io", "json", "mapping", "migration", "values");
        assertThat(packagesUnder("ecs.internal"))
                .containsOnly("access", "archive", "bridge", "core", "feature", "inspect", "level", "patch");
        assertThat(packagesUnder("inspector.internal"))
                .containsOnly("agent", "client", "discovery", "engines", "gdx", "server");
        assertThat(packagesUnder("editor")).containsOnly("cli", "document", "game", "panels", "scene", "shell", "ui");
    }

    @Test
    void theRuntimeReachesInspectionOnlyThroughTheBridge() {
        noClasses()
                .that()
                .resideInAPackage("dev.espalier.ecs..")
                .and()
                .resideOutsideOfPackages("..internal.inspect..", "..internal.bridge..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..internal.inspect..")
                .check(CLASSES);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(CLASSES.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void thePageNamesOnlyClassesThatExist() throws IOException {
        Set<String> files;
        try (Stream<Path> modules = Files.list(Path.of(".."))) {
            files = modules.map(module -> module.resolve("src"))
                    .filter(Files::isDirectory)
                    .flatMap(ArchitectureTest::fileNames)
                    .collect(Collectors.toSet());
        }
        String page = Files.readString(Path.of("../docs/maintainers/architecture.md"));

        assertThat(Pattern.compile("`([A-Z]\\w+)").matcher(page).results().map(name -> name.group(1) + ".java"))
                .isNotEmpty()
                .filteredOn(name -> !files.contains(name))
                .isEmpty();
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.espalier.(**)")
                .should()
                .beFreeOfCycles()
                // These two offer the verbs of every feature.
                .ignoreDependency(
                        belongToAnyOf(BoundEntity.class, Commands.class),
                        resideInAnyPackage("..ecs.relations", "..ecs.toggle", "..ecs.prefabs"))
                .check(CLASSES);
    }

    @Test
    void theLibrariesNeedNoJavaFx() {
        noClasses()
                .that()
                .resideInAnyPackage(LIBRARIES)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(CLASSES);
    }

    @Test
    void theSamplesUseOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage("dev.espalier.samples..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.espalier..internal..")
                .check(CLASSES);
    }

    @Test
    void onlyTheListedPackagesArePublic() {
        assertThat(exported().map(JavaClass::getPackageName).distinct())
                .containsExactlyInAnyOrderElementsOf(PUBLIC_PACKAGES);
    }

    @Test
    void noPublicSignatureShowsJacksonOrAnInternalType() {
        Stream<String> leaks = exported()
                .flatMap(type -> Stream.concat(
                        type.getAllClassesSelfIsAssignableTo().stream()
                                .filter(ArchitectureTest::isHidden)
                                .map(parent -> type.getName() + " extends " + parent.getName()),
                        type.getMembers().stream()
                                .filter(member -> isVisible(member)
                                        && !member.getModifiers().contains(JavaModifier.SYNTHETIC))
                                .filter(member ->
                                        member.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isHidden))
                                .map(JavaMember::getFullName)));
        assertThat(leaks).isEmpty();
    }

    @Test
    void theNullCheckerSeesEveryPackage() {
        assertThat(CLASSES.stream()
                        .filter(type -> !type.getPackage().isAnnotatedWith(NullMarked.class))
                        .map(JavaClass::getPackageName)
                        .distinct())
                .isEmpty();
    }

    private static Stream<String> packagesUnder(String parent) {
        return CLASSES.getPackage("dev.espalier." + parent).getSubpackages().stream()
                .map(JavaPackage::getRelativeName);
    }

    private static Stream<String> fileNames(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.map(file -> file.getFileName().toString()).toList().stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Stream<JavaClass> exported() {
        return CLASSES.that(JavaClass.Predicates.resideInAnyPackage(LIBRARIES)).stream()
                .filter(type -> !isHidden(type) && isVisible(type))
                .filter(type -> type.getEnclosingClass()
                        .map(ArchitectureTest::isVisible)
                        .orElse(true));
    }

    private static boolean isVisible(HasModifiers part) {
        return part.getModifiers().contains(JavaModifier.PUBLIC)
                || part.getModifiers().contains(JavaModifier.PROTECTED);
    }

    private static boolean isHidden(JavaClass type) {
        return type.getName().contains(".internal.") || type.getName().startsWith("com.fasterxml.");
    }
}
