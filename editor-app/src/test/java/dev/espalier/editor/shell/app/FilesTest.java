package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.toggle.Toggles;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.tasks.UserNotice;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.Test;

class FilesTest extends EditorWindowTest {
    @Test
    void aFileIsEditedSavedAndSavedAgainAsAPack() throws IOException {
        Path scene = write("room.scene.json", ROOM);
        open(scene);
        rename("/Rock", "Pierre taillée");
        seen("room.scene.json •");
        command("Save");
        told("Saved 5 entities to room.scene.json");
        assertThat(Files.readString(scene)).contains("Pierre taillée");
        assertThat(Fx.get(session().history()::mayBeDirty)).isFalse();

        Path pack = folder.resolve("room.pack");
        prompts.files.add(pack);
        command("Save As…");
        told("to room.pack");
        assertThat(load(pack).format()).isEqualTo("pack");
        assertThat(titles()).containsExactly("room.pack");
        assertThat(Fx.get(() -> List.copyOf(services.settings.recent())))
                .containsExactly(pack.toRealPath(), scene.toRealPath());
        assertThat(prompts.asked).isEmpty();
    }

    @Test
    void openingAnOpenFileBringsItsTabToTheFrontAndNoOtherTabMayReplaceIt() throws IOException {
        Path scene = write("room.scene.json", ROOM);
        open(scene);
        command("New Scene");
        prompts.files.add(scene);
        command("Save");
        told("because it is open");
        assertThat(scene).hasContent(ROOM);

        open(folder.resolve(".").resolve("room.scene.json"));
        assertThat(titles()).containsExactly("room.scene.json", "Untitled");
    }

    @Test
    void closingAsksBeforeChangesAreLost() throws IOException {
        Path scene = write("room.scene.json", ROOM);
        open(scene);
        rename("/Rock", "Boulder");
        command("Close Tab");
        Fx.run(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
        assertThat(prompts.asked).hasSize(2).containsOnly("Save the changes to room.scene.json?");
        assertThat(titles()).hasSize(1);

        prompts.answers.add(Answer.NO);
        command("Close Tab");
        assertThat(titles()).isEmpty();
        assertThat(scene).hasContent(ROOM);

        open(scene);
        rename("/Rock", "Boulder");
        prompts.answers.add(Answer.YES);
        command("Quit");
        Fx.await(window::closed);
        assertThat(Files.readString(scene)).contains("Boulder");
    }

    @Test
    void aSaveThatFailsKeepsTheTabAndItsChanges() throws IOException {
        Path inner = Files.createDirectory(folder.resolve("levels"));
        Path scene = Files.writeString(inner.resolve("room.scene.json"), ROOM);
        open(scene);
        rename("/Rock", "Boulder");
        Files.delete(scene);
        Files.delete(inner);
        Files.writeString(inner, "a file where the folder was");
        prompts.answers.add(Answer.YES);
        command("Close Tab");
        assertThat(told("Saving room.scene.json failed").level()).isEqualTo(UserNotice.Level.ERROR);
        seen("room.scene.json •");
    }

    @Test
    void commentsAreKeptAndNothingElseIsLostUnasked() throws IOException {
        String commented = """
// the first room
{"format": "espalier.scene", "version": 1, "entities": [
  {"id": "a", "components": {"Follow": {"target": {"$entity": "gone"}}}}]}
""";
        Path scene = write("room.scene.json", commented);
        open(scene);
        command("Save");
        Fx.until(() -> prompts.asked.contains("Saving drops what could not be loaded from room.scene.json"));
        assertThat(scene).hasContent(commented);

        prompts.answers.add(Answer.YES);
        command("Save");
        told("Saved");
        assertThat(Files.readString(scene)).startsWith("// the first room").doesNotContain("gone");

        // A tab with nothing unsaved would reload the file, if the watcher came before the save.
        Fx.run(session().history()::markUnsaved);
        Files.setLastModifiedTime(Files.writeString(scene, ROOM), FileTime.fromMillis(0));
        command("Save");
        Fx.until(() -> prompts.asked.contains("room.scene.json has changed on disk"));
        assertThat(scene).hasContent(ROOM);
    }

    @Test
    void aMapIsSavedInPlaceAndAsksBeforeAnythingIsLost() throws IOException {
        String map = """
                <map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
                  <tileset firstgid="1" source="rock.tsx"/>
                  <objectgroup id="1" name="Things"><object id="1" name="Chest" x="4" y="4"/></objectgroup>
                </map>""";
        Path tileset = write("rock.tsx", "<tileset name='Rock' tilewidth='8' tileheight='8'/>");
        Path cave = write("cave.tmx", map);
        open(cave);
        assertThat(titles()).containsExactly("cave.tmx");
        assertThat(Fx.get(session().history()::mayBeDirty)).isFalse();
        rename("/cave/Things/Chest", "Coffer");
        command("Save");
        told("Saved cave.tmx");
        assertThat(cave).hasContent(map.replace("Chest", "Coffer"));

        rename("/cave/Tilesets/Rock", "Stone");
        rename("/cave", "Grotto");
        told("cave.tmx cannot hold this. Grotto: a map has no name");
        // The watcher goes by a file's size and time, so only the save can notice this.
        FileTime written = Files.getLastModifiedTime(tileset);
        String theirs = Files.readString(tileset).replace("Rock", "Sand");
        Files.move(
                Files.setLastModifiedTime(write("theirs.tsx", theirs), written),
                tileset,
                StandardCopyOption.ATOMIC_MOVE);
        command("Save");
        Fx.until(() -> prompts.asked.contains("rock.tsx has changed on disk"));
        assertThat(tileset).hasContent(theirs);
        assertThat(Fx.get(session().history()::mayBeDirty)).isTrue();

        prompts.answers.addAll(List.of(Answer.YES, Answer.YES));
        command("Save");
        told("Saved cave.tmx and rock.tsx");
        assertThat(prompts.asked).endsWith("cave.tmx cannot hold everything");
        assertThat(tileset).hasContent(theirs.replace("Sand", "Stone"));

        prompts.files.add(folder.resolve("cave.scene.json"));
        command("Save As…");
        told("to cave.scene.json");
        assertThat(Files.readString(folder.resolve("cave.scene.json"))).contains("Coffer", "Grotto");

        Fx.get(() -> ((FileDocument) services.workspace.documents().get(0))
                .onWorld(world ->
                        Toggles.of(world).disable(world.hierarchy().roots().get(0))));
        prompts.files.add(cave);
        prompts.answers.add(Answer.YES);
        prompts.whileAsking = () -> assertThat(cave.toFile().setLastModified(0)).isTrue();
        command("Export as Tiled Map…");
        told("another program has just written cave.tmx");
        assertThat(cave).hasContent(map.replace("Chest", "Coffer"));
    }

    @Test
    void aProjectExportsEachSavedSceneAndKeepsAMapThatWasEditedElsewhere() throws IOException {
        write(
                "espalier.json",
                "{\"format\": \"espalier.project\", \"version\": 1, \"tiledExport\": \"maps/{name}.tmx\"}");
        open(write("room.scene.json", """
                {"format": "espalier.scene", "version": 1, "entities": [{"id": "a", "name": "Rock"}]}"""));
        Path map = folder.resolve("maps/room.tmx");
        rename("/Rock", "Boulder");
        command("Save");
        told("Exported room.tmx");
        assertThat(Files.readString(map)).contains("name=\"Boulder\"");

        Files.writeString(map, Files.readString(map).replace("Boulder", "Theirs"));
        rename("/Boulder", "Pebble");
        command("Save");
        Fx.until(() -> prompts.asked.contains("room.tmx has changed on disk"));
        assertThat(Files.readString(map)).contains("Theirs");
        assertThat(Files.readString(folder.resolve("room.scene.json"))).contains("Pebble");
    }

    @Test
    void anEntityThatArrivesBehindAnotherTabIsDrawnInItsHierarchy() {
        command("New Scene");
        EditorDocument first = front();
        seen("This world has no entities");
        command("New Scene");
        Fx.await(() -> first.session()
                .edit(
                        "Add",
                        List.of(Edit.create("a", "Thing", null, Value.struct().build()))));
        Fx.run(() -> services.workspace.show(first));
        Fx.until(() -> stage.getScene().getRoot().lookupAll(".row > .entity-name").stream()
                .anyMatch(name -> name.getLayoutBounds().getWidth() > 0));
    }

    @Test
    void savingASelectionOffersToTakeAlongWhatItRefersTo() throws IOException {
        open(write("room.scene.json", ROOM));
        select("/Room");
        Path part = folder.resolve("part.scene.json");
        prompts.files.add(part);
        prompts.answers.add(Answer.YES);
        command("Save Selection…");
        told("Saved 4 entities");
        assertThat(prompts.asked).containsExactly("The selection refers to 1 entity outside it");
        assertThat(Files.readString(part)).contains("Hero", "Key", "Door").doesNotContain("Rock");

        prompts.files.add(part);
        prompts.answers.add(Answer.NO);
        command("Save Selection…");
        told("Saved 2 entities");
        assertThat(load(part).problems()).isEmpty();
    }

    @Test
    void aGraftLandsUnderTheSelectionAsOneStepAndIsSelected() throws IOException {
        Path scene = write("room.scene.json", ROOM);
        open(scene);
        select("/Rock");
        prompts.files.add(scene);
        command("Graft Under Selection…");
        told("Grafted 5 entities");
        ClientSession session = session();
        assertThat(Fx.get(session.selection()::get)).hasSize(4).contains(handle("/Rock/Room"));
        command("Undo");
        told("Undid Graft room.scene.json");
        assertThat(entities()).isEqualTo(5);
        Fx.until(() -> session.selection().get().isEmpty());
    }

    @Test
    void badFilesGetAClearErrorAndChangeNothing() throws IOException {
        open(write("room.scene.json", ROOM));
        Path pack = folder.resolve("whole.pack");
        prompts.files.add(pack);
        command("Save As…");
        told("Saved");
        byte[] bytes = Files.readAllBytes(pack);
        List<Path> bad = List.of(
                Files.write(folder.resolve("cut.pack"), Arrays.copyOf(bytes, bytes.length / 2)),
                write("broken.scene.json", ROOM.substring(0, 120)),
                write("new.scene.json", ROOM.replace("\"version\": 1", "\"version\": 99")),
                folder.resolve("missing.pack"));
        for (Path file : bad) {
            prompts.files.addAll(List.of(file, file));
            command("Open…");
            assertThat(told("Opening " + file.getFileName() + " failed: ").text())
                    .doesNotContain("Exception", "failed: " + file.getFileName());
            command("Graft Under Selection…");
            told("Grafting " + file.getFileName() + " failed: ");
        }
        assertThat(titles()).containsExactly("whole.pack");
        assertThat(entities()).isEqualTo(5);
        assertThat(Fx.get(session().history()::mayBeDirty)).isFalse();
        seen(node -> node.getStyleClass().contains("toast-error"));
    }

    @Test
    void aLoadWarningIsListedAndLeadsToItsEntity() throws IOException {
        open(write("room.scene.json", ROOM.replace("{\"$entity\": \"door\"}", "{\"$entity\": \"nowhere\"}")));
        clickOn(seen("room.scene.json:4"));
        String key = handle("/Key");
        ClientSession session = session();
        Fx.until(() -> session.selection().get().equals(List.of(key)));
    }

    private static ArchiveFiles.Opened load(Path file) throws IOException {
        return ArchiveFiles.open(Files.readAllBytes(file), null, file.toString());
    }
}
