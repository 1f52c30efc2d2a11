package dev.espalier.editor.document.levels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.DocumentOpener;
import dev.espalier.editor.document.files.DocumentSaver;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectEditTest extends UiTest {
    private static final String TYPES = """
        "types": {"Door": {"form": "struct", "fields": [{"name": "to", "kind": "entity"}, {"name": "cost", "kind": "int"}]},
          "game.Key": {"form": "struct", "fields": [{"name": "opens", "kind": "entity"}]}}""";

    @TempDir
    Path folder;

    private final Workspace workspace = new Workspace();
    private Path hall;
    private Path cave;
    private Path tower;

    @BeforeEach
    void writeProject() throws IOException {
        folder = folder.toRealPath();
        Files.writeString(folder.resolve("espalier.json"), "{}");
        hall = level("hall.scene.json", """
            {"id": "out", "name": "Out", "components": {"Door": {"to": {"$link": "deep/cave.scene.json#in"}, "cost": 1}}},
            {"id": "knob", "parent": "out"},
            {"id": "lever", "components": {"Door": {"to": {"$entity": "knob"}, "cost": 1}}},
            {"id": "gate", "name": "Gate"},
            {"id": "key", "name": "Key", "components": {"Key": {"opens": {"$entity": "gate"}}}}""");
        cave = level("deep/cave.scene.json", """
            {"id": "in", "components": {"Door": {"to": {"$link": "../hall.scene.json#out"}, "cost": 1}}}, {"id": "knob"}""");
        tower = level("tower.scene.json", """
            {"id": "top", "components": {"Door": {"to": {"$link": "hall.scene.json#out"}, "cost": 1}}}""");
        afterwards(() -> List.copyOf(workspace.documents()).forEach(workspace::discard));
    }

    private Path level(String name, String entities) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(
                folder.resolve(name),
                "{\"format\": \"espalier.scene\", \"version\": 1, " + TYPES + ", \"entities\": [" + entities + "]}");
    }

    private FileDocument open(Path file) {
        Fx.await(() -> new DocumentOpener(workspace, null, feedback, EditorSettings.load(home)).open(file));
        return Fx.get(() -> workspace.at(file).orElseThrow());
    }

    private Value door(Path file, String id, String field) throws IOException {
        try (OpenedLevel level =
                Fx.get(() -> LevelFiles.of(workspace, Optional.empty())).open(file)) {
            Value value = level.call(new WorldGet(level.handleOf(id)))
                    .components()
                    .get("Door")
                    .asStruct()
                    .get(field);
            return value instanceof Value.Ref ref ? Value.of(level.idOf(ref.target())) : value;
        }
    }

    private List<Integer> costs() throws IOException {
        return List.of(
                door(hall, "out", "cost").asInt(),
                door(cave, "in", "cost").asInt(),
                door(tower, "top", "cost").asInt());
    }

    private CompletableFuture<Boolean> setCosts(FileDocument owner, String... ids) {
        return ProjectEdit.run(workspace, owner, "Set costs", files -> {
            for (int i = 0; i < ids.length; i++) {
                try (OpenedLevel level = files.open(List.of(hall, cave, tower).get(i))) {
                    String door = Objects.requireNonNullElse(level.handleOf(ids[i]), "99v1");
                    level.patch(List.of(Edit.set(door, "Door", FieldPath.parse("cost"), Value.of(7))));
                }
            }
            return true;
        });
    }

    private static void settle(FileDocument tab, Consumer<UndoHistory> command) {
        Fx.run(() -> command.accept(tab.session().history()));
        Fx.until(() -> !tab.session().history().state().getValue().busy());
    }

    @Test
    void oneUndoInAnyTabTakesBackTabsAndClosedFiles() throws IOException {
        byte[] before = Files.readAllBytes(tower);
        FileDocument first = open(hall);
        FileDocument second = open(cave);
        Fx.await(() -> setCosts(first, "out", "in", "top"));
        assertThat(costs()).containsOnly(7);
        settle(second, UndoHistory::undo);
        assertThat(costs()).containsOnly(1);
        assertThat(tower).hasBinaryContent(before);
        assertThat(Fx.get(() -> first.session().history().mayBeDirty())).isFalse();
        settle(first, UndoHistory::redo);
        assertThat(costs()).containsOnly(7);
    }

    @Test
    void aFailureInTheLastLevelChangesNone() throws IOException {
        FileDocument first = open(hall);
        assertThatThrownBy(() -> Fx.await(() -> setCosts(first, "out", "in", "absent")))
                .hasMessageContaining("99v1");
        assertThat(costs()).containsOnly(1);
        assertThat(Fx.get(() -> first.session().history().state().getValue().steps()))
                .isEmpty();
    }

    @Test
    void undoWaitsForLaterEditsInAnotherTab() throws IOException {
        FileDocument first = open(hall);
        FileDocument second = open(cave);
        Fx.await(() -> setCosts(first, "out", "in", "top"));
        Fx.await(() -> second.session().edit("Add", List.of(Edit.create("it", "It", null, ValueTrees.EMPTY))));
        settle(first, UndoHistory::undo);
        assertThat(notices.get(notices.size() - 1).toString()).contains("cave.scene.json has later edits");
        assertThat(costs()).containsOnly(7);
        settle(second, UndoHistory::undo);
        settle(first, UndoHistory::undo);
        assertThat(costs()).containsOnly(1);
    }

    @Test
    void undoReachesATabThatWasSavedAndClosed() throws IOException {
        FileDocument first = open(hall);
        FileDocument second = open(cave);
        Fx.await(() -> setCosts(first, "out", "in", "top"));
        Fx.await(() -> new DocumentSaver(workspace, null, feedback, EditorSettings.load(home)).save(second));
        Fx.run(() -> workspace.discard(second));
        settle(first, UndoHistory::undo);
        assertThat(costs()).containsOnly(1);
    }

    private Map<String, String> move(FileDocument owner, String id) {
        return Fx.await(() -> ProjectEdit.run(workspace, owner, "Move", files -> {
            try (OpenedLevel level = files.open(hall)) {
                return EntityTransfer.move(files, hall, List.of(level.handleOf(id)), cave, null);
            }
        }));
    }

    @Test
    void referencesFollowAnEntityIntoAnotherLevel() throws IOException {
        FileDocument first = open(hall);
        Map<String, String> ids = move(first, "out");
        assertThat(ids).containsEntry("out", "out").doesNotContainEntry("knob", "knob");
        assertThat(door(cave, "out", "to")).isEqualTo(Value.of("in"));
        assertThat(door(cave, "in", "to")).isEqualTo(Value.of("out"));
        assertThat(LinkTarget.of(door(tower, "top", "to"))).hasToString("deep/cave.scene.json#out");
        assertThat(LinkTarget.of(door(hall, "lever", "to"))).hasToString("deep/cave.scene.json#" + ids.get("knob"));
        settle(first, UndoHistory::undo);
        assertThat(door(hall, "lever", "to")).isEqualTo(Value.of("knob"));
        assertThat(LinkTarget.of(door(tower, "top", "to"))).hasToString("hall.scene.json#out");
    }

    @Test
    void aMoveIsRefusedWhereAGamesPlainReferenceWouldCrossLevels() {
        FileDocument first = open(hall);
        assertThatThrownBy(() -> move(first, "gate")).hasMessageContaining("Key.opens of Key refers to Gate");
    }
}
