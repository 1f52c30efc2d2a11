package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.game.launch.SampleProcess;
import dev.espalier.editor.game.launch.SampleProject;
import dev.espalier.editor.game.reload.GameScenes;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.SchemaFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyncAndSchemaTest {
    @TempDir
    Path folder;

    @Test
    void syncAppliesAnEditMadeAfterTheLoadAndWatchFollowsUntilTheGameEnds() throws Exception {
        String text =
                "{\"format\": \"espalier.scene\", \"version\": 1, \"entities\": [{\"id\": \"b\", \"name\": \"Bat\", \"components\": {\"Health\": {\"hp\": 30}}}]}";
        Path scene = Files.writeString(folder.resolve("a.scene.json"), text);
        String formerHome = System.setProperty("espalier.home", folder.toString());
        CompletableFuture<Run> watching;
        try (SampleProcess game =
                SampleProcess.start("swarm", List.of("--entities", "0", "--scene", scene.toString()))) {
            long pid = game.ready().get(2, TimeUnit.MINUTES);
            espalier("graft", pid, scene).succeeds();
            Files.writeString(scene, text.replace("30", "45"));
            assertThat(espalier("sync", pid, scene).succeeds().out())
                    .contains("/Bat Health.hp 30 -> 45", "to 2 instances");
            espalier("sync", pid, Files.writeString(folder.resolve("b.scene.json"), text))
                    .fails(1, "has not loaded", "a.scene.json");
            Files.writeString(scene, "{\"format\": ");
            espalier("sync", pid, scene).fails(1, "a.scene.json:1:");

            watching = CompletableFuture.supplyAsync(
                    () -> espalier("sync", pid, scene, "--watch"), work -> new Thread(work).start());
            for (String hp : List.of("50", "60")) {
                Files.writeString(scene, text.replace("30", hp));
                Fx.patiently()
                        .until(() -> espalier("query", pid, "Health.hp == " + hp, "--json")
                                        .json()
                                        .asList()
                                        .size()
                                == 2);
            }
            espalier("schema", pid, "-o", folder.resolve("types.json")).succeeds();
            assertThat(SchemaFiles.read(folder.resolve("types.json")).find("Velocity"))
                    .isNotNull();
        } finally {
            Optional.ofNullable(formerHome)
                    .ifPresentOrElse(
                            it -> System.setProperty("espalier.home", it), () -> System.clearProperty("espalier.home"));
        }
        assertThat(watching.get(2, TimeUnit.MINUTES).succeeds().out()).contains("45 -> 50");
    }

    @Test
    void theDungeonsSchemaIsWhatItsClassesGive() throws IOException {
        SampleProject.copyTo(folder);
        String classPath = System.getProperty("java.class.path");
        assertThat(espalier("schema", "--classpath", classPath, "--package", "dev.espalier.samples.dungeon.data")
                        .succeeds()
                        .out())
                .as("docs/maintainers/testing.md says how to write it again")
                .isEqualToNormalizingNewlines(Files.readString(folder.resolve("game.schema.json")));
        espalier("schema", "--classpath", folder, "--package", "no.such").fails(1, "no class in the package no.such");
        espalier("schema").fails(2, "missing TARGET or --classpath");
    }

    @Test
    void theSchemaListsSubclassesOutsideThePackageAndInitialisesNoOtherClass() throws IOException {
        Map<String, String> sources = Map.of(
                "Bag", "package game.data; public class Bag { java.util.List<game.Item> items; Object note; }",
                "Item", "package game; public interface Item { class Wand implements Item { Spell spell; } }",
                "Spell",
                        "package game; public abstract class Spell { static class Fire extends Spell { int heat = 4; } }",
                "Launcher", "package game; class Launcher { int size; static { Runtime.getRuntime().halt(7); } }");
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", folder.toString()));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            arguments.add(Files.writeString(folder.resolve(source.getKey() + ".java"), source.getValue())
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();

        Schema schema = Schema.fromValue(
                JsonValueReader.parse(espalier("schema", "--classpath", folder, "--package", "game.data")
                                .succeeds()
                                .out())
                        .asStruct()
                        .get("types"));
        assertThat(schema.find("Item").subtypes()).containsExactly("game.Item.Wand");
        assertThat(schema.find("Spell").subtypes()).containsExactly("game.Spell.Fire");
        assertThat(schema.find("Launcher")).isNull();
    }

    @Test
    void aBuildsCopyOfASceneLeadsBackToItsOriginal() throws IOException {
        Path original = folder.resolve("src/main/resources/levels/one.scene.json");
        Path copy = folder.resolve("build/resources/main/levels/one.scene.json");
        for (Path file : List.of(original, copy)) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, "");
        }
        URI packed = URI.create("jar:" + folder.resolve("game.jar").toUri() + "!/levels/one.scene.json");
        URI namesake = folder.resolve("other/one.scene.json").toUri();
        assertThat(GameScenes.matching(List.of(copy.toUri(), packed, namesake), original))
                .containsExactly(copy.toUri(), packed);
        assertThat(GameScenes.original(packed, Optional.of(folder))).contains(original.toRealPath());
    }
}
