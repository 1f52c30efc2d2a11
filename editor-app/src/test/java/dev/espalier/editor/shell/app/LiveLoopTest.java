package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.ProjectSettings.Os;
import dev.espalier.editor.game.play.KeepableChanges;
import dev.espalier.editor.game.play.PlayController;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The run commands here are written for a POSIX shell. */
@DisabledOnOs(OS.WINDOWS)
class LiveLoopTest extends EditorWindowTest {
    private static final String LEVEL = """
            {"format": "espalier.scene", "version": 1, "entities": [
              {"id": "bat", "name": "Bat", "components": {
                "Health": {"hp": 30, "max": 30}, "Position": {"x": 0, "y": 0}, "Velocity": {"dx": 1, "dy": 1}}},
              {"id": "rock", "name": "Rock"},
              {"id": "nest", "name": "Nest", "prefab": "nest.scene.json"},
              {"id": "floor", "name": "Floor", "components": {"TileLayer": {"cells": {"0,0": "1 1 1"}}}}
            ]}
            """;

    private void project(String command) throws IOException {
        ProjectFiles.update(
                folder.resolve("espalier.json"),
                settings -> settings.withRun(Os.DEFAULT, "exit 9").withRun(Os.current(), command));
    }

    private static Edit set(String entity, String component, String path, long value) {
        return Edit.set(entity, component, FieldPath.parse(path), Value.of(value));
    }

    private static String read(ClientSession world, String entity, String path) {
        return FieldPath.parse(path)
                .get(Fx.await(() -> world.call(new WorldGet(entity))).components())
                .toString();
    }

    private void edit(Edit... edits) {
        ClientSession session = session();
        Fx.await(() -> session.edit("Edit", List.of(edits)));
    }

    @Test
    void playsSyncsKeepsAndStopsAGameThatItsLauncherLeftBehind() throws IOException {
        // As under a build daemon, the game is no descendant of the command.
        project("('" + Path.of(System.getProperty("java.home"), "bin", "java") + "' -XX:TieredStopAtLevel=1 -cp '"
                + System.getProperty("java.class.path")
                + "' dev.espalier.samples.Samples swarm --entities 0 >/dev/null &); echo launched");
        write("nest.scene.json", """
                {"format": "espalier.scene", "version": 1, "entities": [
                  {"id": "n"}, {"id": "egg", "name": "Egg", "parent": "n", "components": {"Health": {"hp": 1}}}]}
                """);
        Path level = write("level.scene.json", LEVEL);
        open(level);
        EditorDocument file = front();
        prompts.answers.add(Answer.YES);
        command("Play");
        Fx.until(() -> services.workspace.active().get().orElse(null) instanceof LiveDocument);
        LiveDocument live = (LiveDocument) front();
        ClientSession game = live.session();
        Fx.until(() -> game.project().getValue().isPresent()
                && services.player.output().text().contains("launched"));

        Fx.run(() -> services.workspace.show(file));
        edit(set(handle("/Bat"), "Health", "max", 80));
        command("Save");
        told("sent 1 change");
        assertThat(read(game, "/Bat", "Health.max")).isEqualTo("80");
        assertThat(read(game, "/Bat", "Position.x")).isNotEqualTo("0.0");

        Fx.run(() -> services.workspace.show(live));
        String bat = handle("/Bat");
        edit(set(bat, "Health", "hp", 45));
        edit(Edit.rename(bat, "Vampire"));
        edit(Edit.destroySubtree(handle("/Rock")));
        edit(Edit.paint(
                handle("/Floor"),
                "TileLayer",
                JsonValueReader.parse("{\"1,0\": \"7\"}").asStruct()));
        edit(Edit.create(
                "pup",
                "Pup",
                bat,
                JsonValueReader.parse("{\"Health\": {\"hp\": 3}}").asStruct()));
        edit(set(handle("/Nest/Egg"), "Health", "hp", 2));
        edit(Edit.duplicate(List.of(handle("/Nest"))));
        edit(set(bat, "Velocity", "dx", 5));
        command("Undo");
        List<KeepableChanges> scenes = Fx.await(() -> services.keepChanges.list(live));
        assertThat(scenes.get(0).rows())
                .extracting(row -> row.subject() + " " + row.what())
                .containsExactly(
                        "/Vampire renamed from \"Bat\"",
                        "/Vampire Health.hp 30 -> 45",
                        "/Vampire/Pup added",
                        "/Nest/Egg Health.hp 1 -> 2",
                        "/Nest added",
                        "/Floor TileLayer 1 cell painted",
                        "/Rock removed");
        Fx.run(() -> scenes.get(0).rows().get(0).ticked().set(false));
        assertThat(Fx.await(() -> services.keepChanges.keep(live, scenes))).isTrue();
        told("sent 7 changes");
        assertThat(Files.readString(level).split("\"overrides\"", -1))
                .as("each nest is an instance")
                .hasSize(3);
        assertThat(Files.readString(level))
                .contains("\"Bat\"", "\"hp\": 45", "Pup", "1 7 1", "\"x\": 0,")
                .doesNotContain("Rock", "Egg");
        assertThat(entities()).as("the kept entity is not made a second time").isEqualTo(7);

        prompts.answers.add(Answer.NO);
        command("Stop");
        Fx.until(live::isGone);
        Fx.until(() -> !ProcessHandle.of(live.address().pid())
                .flatMap(it -> it.info().command())
                .isPresent());
        assertThat(prompts.asked).hasSize(2).endsWith("Keep the edits that you made in the game?");
    }

    @Test
    void aCommandRunsOnlyOnceItIsTrustedAndAFailureShowsItsOutput() throws IOException {
        project("echo \"$ESPALIER_SCENE\" | tee -a ran; exit 3");
        Path level = write("level.scene.json", LEVEL);
        open(level);
        command("Play");
        Fx.until(() -> prompts.asked.size() == 1);
        assertThat(folder.resolve("ran")).doesNotExist();

        prompts.answers.add(Answer.YES);
        for (int run = 0; run < 2; run++) {
            command("Play");
            told("ended with code 3");
            assertThat(Fx.get(() -> services.player.state().getValue())).isEqualTo(PlayController.State.IDLE);
        }
        seen(level.toRealPath().toString());
        assertThat(Files.readAllLines(folder.resolve("ran"))).hasSize(2);
        assertThat(prompts.asked).hasSize(2);

        project("echo another command");
        command("Play");
        Fx.until(() -> prompts.asked.size() == 3);
    }
}
