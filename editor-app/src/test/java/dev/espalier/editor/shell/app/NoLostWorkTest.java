package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class NoLostWorkTest extends EditorWindowTest {
    private List<Path> copies() throws IOException {
        try (Stream<Path> files = Files.walk(home)) {
            return files.filter(file -> file.getParent().endsWith("recovery")
                            && file.toString().matches(".*\\.(pack|json)"))
                    .toList();
        } catch (UncheckedIOException deletedMeanwhile) {
            return copies();
        }
    }

    @Test
    void whatACrashLeavesIsOfferedAndWhatARunningEditorHoldsIsNot() throws IOException {
        Path scene = write("room.scene.json", ROOM);
        open(scene);
        rename("/Rock", "Boulder");
        Fx.patiently().until(() -> copies().size() == 2);
        Fx.await(services.autosaver::offerRecovery);
        assertThat(prompts.asked).isEmpty();

        // A crash leaves the same files, with nobody holding their lock.
        for (Path copy : copies()) {
            Files.copy(copy, copy.resolveSibling("crashed" + copy.getFileName()));
        }
        EditorDocument first = front();
        Fx.run(() -> services.workspace.discard(first));
        prompts.answers.add(Answer.YES);
        Fx.await(services.autosaver::offerRecovery);
        assertThat(scene).hasContent(ROOM);
        command("Save");
        told("Saved");
        assertThat(Files.readString(scene)).contains("Boulder", "\"id\": \"rock\"");
        assertThat(prompts.asked).containsExactly("Recover the unsaved changes to room.scene.json?");
        Fx.patiently().until(() -> copies().isEmpty());
    }

    @Test
    void aFileThatChangesOnDiskReloadsOrAsks() throws IOException {
        open(write("room.scene.json", ROOM));
        select("/Rock");
        write("room.scene.json", ROOM.replace("{\"id\": \"door\"", "{\"id\": \"bell\"}, {\"id\": \"door\""));
        told("Reloaded");
        ClientSession session = session();
        assertThat(Fx.get(() -> session.selection().get())).containsExactly(handle("/Rock"));
        assertThat(entities()).isEqualTo(6);

        write("room.scene.json", "{ half typed");
        told("cannot be read");
        rename("/Rock", "Boulder");
        prompts.answers.add(Answer.NO);
        write("room.scene.json", ROOM);
        Fx.until(() -> prompts.asked.contains("Reload room.scene.json?"));
        assertThat(handle("/Boulder")).isNotEmpty();
    }

    @Test
    void problemsFollowEditsAndTheProjectsTypesAndJumpToTheEntity() throws IOException {
        Path project = folder.resolve("espalier.json");
        ProjectFiles.update(project, settings -> settings);
        open(write("room.scene.json", ROOM));
        EditorDocument document = front();
        ClientSession session = session();
        String rock = handle("/Rock");
        defineTrap(project, "{'name': 'damage', 'kind': 'int'}");
        Fx.until(() -> session.schema().getValue().find("Trap") != null);
        Fx.await(() -> session.edit("Delete", List.of(Edit.destroy("/Door"))));
        Fx.await(() -> session.edit(
                "Add",
                List.of(
                        Edit.put(rock, "Trap", JsonValueReader.parse("{\"damage\": 50}")),
                        Edit.put(rock, "Sprite", JsonValueReader.parse("{\"image\": \"rock.png\"}")))));
        defineTrap(project, "{'name': 'harm', 'kind': 'int', 'max': 9, 'formerNames': ['damage']}");

        Fx.eventually(() -> assertThat(document.findings())
                .extracting(finding -> finding.place() + " " + finding.message())
                .containsExactlyInAnyOrder(
                        "/Key Opens.door refers to an entity that is gone",
                        "/Rock Trap.harm is 50, above its greatest value, 9",
                        "/Rock Sprite.image names rock.png, which does not exist"));
        command("Show > Problems");
        clickOn(seen("Trap.harm"));
        Fx.until(() -> session.selection().get().equals(List.of(rock)));

        ImageIO.write(
                new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB),
                "png",
                folder.resolve("rock.png").toFile());
        Fx.await(() -> session.call(
                new WorldPatch(List.of(Edit.put(rock, "Trap", Value.struct().build())))));
        rename("/Rock", "Boulder");
        Fx.eventually(() -> assertThat(document.findings())
                .extracting(DocumentFinding::place)
                .containsExactly("/Key"));
    }

    private static void defineTrap(Path project, String field) throws IOException {
        Value type = JsonValueReader.parse(("{'form': 'struct', 'fields': [" + field + "]}").replace('\'', '"'));
        ProjectFiles.writeType(ProjectFiles.read(project), TypeDef.of("Trap", type));
    }
}
