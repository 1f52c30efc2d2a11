package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.clusters.Clusters;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.InvokeResult;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldInvoke;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ChildRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PathStep;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.game.play.KeepableChanges;
import dev.espalier.editor.panels.assets.actions.AssetActions;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.Inspector;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.annotation.EditorAction;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The game has no systems, so once every edit is kept, the scene's file must equal the game. */
class KeepChangesTest extends EditorWindowTest {
    static final class Vigour {
        int hp = 10;
        List<Integer> scars = new ArrayList<>();

        @EditorAction
        void heal() {
            hp += 5;
        }
    }

    static final class Frozen {}

    static final class Pursuit {
        Entity target;
    }

    private final ScheduledExecutorService gameThread = Executors.newSingleThreadScheduledExecutor();
    private final World world = new World();
    private Path level;
    private LiveDocument live;

    private Path scene(String name, String rest) throws IOException {
        return write(name, ("{'format': 'espalier.scene', 'version': 1, " + rest + "}").replace('\'', '"'));
    }

    @BeforeEach
    void play() throws IOException {
        folder = folder.toRealPath();
        write("espalier.json", "{}");
        scene("nest.scene.json", """
                'entities': [{'id': 'n', 'name': 'Nest'},
                  {'id': 'egg', 'name': 'Egg', 'parent': 'n', 'components': {'Vigour': {'hp': 1}}}]""");
        level = scene("level.scene.json", """
                'globals': {'Vigour': {'hp': 7}}, 'entities': [
                {'id': 'room', 'name': 'Room'},
                {'id': 'bat', 'name': 'Bat', 'parent': 'room', 'components': {'Vigour': {'hp': 30}, 'Frozen': {}}},
                {'id': 'cat', 'name': 'Cat', 'parent': 'room', 'components': {'Vigour': {}, 'Pursuit': {}}},
                {'id': 'tail', 'name': 'Tail', 'parent': 'cat', 'components': {'Vigour': {}}},
                {'id': 'rock', 'name': 'Rock'}, {'id': 'moss', 'name': 'Moss', 'parent': 'rock'},
                {'id': 'dust', 'name': 'Dust'}, {'id': 'web', 'name': 'Web'},
                {'id': 'nest', 'name': 'Nest', 'prefab': 'nest.scene.json'},
                {'id': 'far', 'name': 'Far',
                  'components': {'Vigour': {'hp': 4}, 'InCluster': {'name': 'cave'}, 'EntityUnloaded': {}}},
                {'id': 'floor', 'name': 'Floor',
                  'components': {'Transform2D': {}, 'IntGrid': {
                    'meanings': [{'value': 1, 'name': 'Wall', 'color': '#ff0000'}], 'cells': {'0,0': '1 1 1'}}}}]""");
        inGame(game -> {
            List.of(Vigour.class, Frozen.class, Pursuit.class, IntGrid.class, Transform2D.class)
                    .forEach(game.registry()::type);
            Archives.unpack(game, level);
        });
        String url = Inspector.attach(world).url();
        var unused = gameThread.scheduleWithFixedDelay(world::tick, 0, 2, TimeUnit.MILLISECONDS);
        Fx.await(() -> services.worlds.attach(url));
        live = (LiveDocument) front();
        Fx.until(() -> live.session().project().getValue().isPresent());
    }

    @AfterEach
    void exit() {
        inGame(World::close);
        gameThread.shutdownNow();
    }

    private void inGame(Consumer<World> work) {
        CompletableFuture.runAsync(() -> work.accept(world), gameThread).join();
    }

    private Map<String, Runnable> everyKindOfEdit() {
        Map<String, Runnable> edits = new LinkedHashMap<>();
        edits.put("set", () -> edit("'set', 'component': 'Vigour', 'path': 'hp', 'value': 45", "/Room/Bat"));
        edits.put(
                "item",
                () -> edit(
                        "'item', 'component': 'Vigour', 'path': 'scars', 'action': 'add', 'value': 8",
                        "/Room/Cat/Tail"));
        edits.put("put", () -> edit("'put', 'component': 'Vigour', 'value': {}", "/Rock"));
        edits.put("remove", () -> edit("'remove', 'component': 'Frozen'", "/Room/Bat"));
        edits.put(
                "reference",
                () -> edit(
                        "'set', 'component': 'Pursuit', 'path': 'target', 'value': {'$entity': '"
                                + handle("/Room/Cat/Tail") + "'}",
                        "/Room/Cat"));
        edits.put("global", () -> edit("'set', 'component': 'Vigour', 'path': 'hp', 'value': 8", "globals"));
        edits.put("rename", () -> edit("'rename', 'name': 'Boulder'", "/Rock"));
        edits.put("brush", () -> {
            select("/Floor");
            command("Tiles > Line");
            seen("1  Wall");
            drag(named("Viewport")).dropBy(140, 140);
        });
        edits.put("duplicate", () -> {
            on("/Room/Cat", "Duplicate");
            edit(
                    "'rename', 'name': 'Kit'",
                    Fx.get(() -> live.session().selection().primary()));
        });
        edits.put("paste", () -> {
            select("/Room/Bat");
            command("Copy");
            told("Copied");
            on("/Boulder", "Paste as Child");
        });
        edits.put("reorder", () -> on("/Room/Bat", "Move Down"));
        edits.put("reparent", () -> on("/Web", "Move Into Previous"));
        edits.put("child of", () -> edit("'relate', 'relation': 'ChildOf', 'target': '/Room'", "/Dust/Web"));
        edits.put("relate", () -> edit("'relate', 'relation': 'Likes', 'target': '/Room/Cat'", "/Room/Bat"));
        edits.put("disable", () -> on("/Room/Cat", "Enable or Disable"));
        edits.put("disable component", () -> edit("'disable', 'component': 'Vigour'", "/Room/Bat"));
        edits.put("cluster", () -> edit("'assign', 'cluster': 'yard'", "/Boulder"));
        edits.put("unload", () -> on("/Boulder", "Load or Unload Cluster"));
        edits.put("load", () -> on("/Far", "Load or Unload Cluster"));
        edits.put("set in loaded", () -> edit("'set', 'component': 'Vigour', 'path': 'scars', 'value': [3]", "/Far"));
        edits.put("action", () -> heal("/Room/Bat"));
        edits.put("global action", () -> heal("globals"));
        edits.put("bulk set", () -> everyMatch("name == 'Tail'", "Vigour.hp = 2"));
        edits.put("bulk add", () -> everyMatch("Pursuit", "add Frozen"));
        edits.put("bulk remove", () -> everyMatch("name == 'Kit'", "remove Pursuit"));
        edits.put("bulk enable", () -> everyMatch("name == 'Cat'", "enable"));
        edits.put("bulk delete", () -> everyMatch("name == 'Dust'", "delete"));
        edits.put("delete", () -> on("/Room/Web", "Delete"));
        edits.put("make prefab", () -> makePrefab("pets", "/Room/Cat", "/Room/Bat"));
        edits.put(
                "set in new prefab",
                () -> edit("'set', 'component': 'Vigour', 'path': 'hp', 'value': 3", "/Room/pets/Cat/Tail"));
        edits.put("place", () -> {
            AssetActions actions = actions();
            select("/Room");
            Fx.run(() -> actions.placeInView(folder.resolve("nest.scene.json")));
            told("Placed");
        });
        edits.put("remove part", () -> on("/Room/Nest/Egg", "Delete"));
        edits.put("unpack", () -> on("/Nest", "Prefab > Unpack Instance"));
        edits.put("set in unpacked", () -> edit("'set', 'component': 'Vigour', 'path': 'hp', 'value': 6", "/Nest/Egg"));
        edits.put("revert", () -> on("/Room/Nest", "Prefab > Revert All Overrides"));
        return edits;
    }

    @Test
    void editsAreKeptAfterAKeptOneHasChangedTheFormOfTheFile() {
        Map<String, Runnable> edits = everyKindOfEdit();
        for (String kind : List.of("load", "make prefab", "set in new prefab", "unpack", "set in unpacked")) {
            step(edits.get(kind));
            keepAll(kind);
        }
    }

    @Test
    void eachKindOfEditIsListedAndKept() {
        everyKindOfEdit().forEach((kind, edit) -> {
            List<EntityChange> before = wanted();
            step(edit);
            assertThat(wanted()).as(kind).isNotEqualTo(before);
        });
        assertThat(rows()).contains("/Nest unpacked").noneMatch(row -> row.contains("PrefabPart"));
        keepAll("all");
    }

    @Test
    void editsOutliveTheirStepsAndClosingTheTabAsks() {
        edit("'rename', 'name': 'Boulder'", "/Rock");
        Fx.run(live.session().history()::clear);
        assertThat(rows()).containsExactly("/Boulder renamed from \"Rock\"");

        command("Close Tab");
        Fx.until(() -> !prompts.asked.isEmpty());
        assertThat(titles()).hasSize(1);
        prompts.answers.add(Answer.NO);
        command("Close Tab");
        Fx.until(() -> services.workspace.documents().isEmpty());
    }

    @Test
    void whatTheGameLoadedOrAddedIsKeptOrNamedEvenAfterTheSceneIsRenamed() throws IOException {
        inGame(game -> {
            Clusters.of(game).load("cave");
            game.put(game.hierarchy().find("/Rock"), new Vigour());
            game.get(game.hierarchy().find("/Room/Bat"), Vigour.class).scars.add(1);
        });
        edit("'set', 'component': 'Vigour', 'path': 'hp', 'value': 5", "/Far");
        edit("'set', 'component': 'Vigour', 'path': 'hp', 'value': 77", "/Rock");
        edit("'set', 'component': 'Vigour', 'path': 'scars[0]', 'value': 2", "/Room/Bat");
        AssetActions actions = actions();
        Fx.await(() -> actions.move(level, "cave.scene.json"));

        assertThat(rows()).containsExactly("/Rock Vigour added", "/Far Vigour.hp 4 -> 5");
        command("Keep Changes…");
        seen("/Room/Bat Vigour.scars[0] cannot be kept");
        clickOn(seen("Tick none"));
        clickOn(seen("/Far")).type(KeyCode.SPACE);
        seen("Keep 1 change");
        clickOn(seen("Tick all"));
        clickOn(seen("Keep 2 changes"));
        told("Saved");
        assertThat(Files.readString(folder.resolve("cave.scene.json")))
                .contains("\"hp\": 77", "\"hp\": 5", "EntityUnloaded");
    }

    static final class Pack {
        Vigour leader = new Vigour();
        Vigour eldest = leader;
        Map<String, Integer> kills = new LinkedHashMap<>();
    }

    @Test
    void anEditOfASharedObjectAndADuplicateThatSharesOneAreKept() {
        World source = new World();
        Pack pack = new Pack();
        pack.kills.put("yak", 1);
        pack.kills.put("elk", 2);
        source.hierarchy().rename(source.create(pack), "Wolves");
        Path den = folder.resolve("den.scene.json");
        Archives.pack(source, den);
        inGame(game -> {
            game.pool(Pack.class);
            Archives.graft(game, den);
        });
        step(() -> edit("'set', 'component': 'Pack', 'path': 'eldest.hp', 'value': 45", "/Wolves"));
        step(() -> edit("'set', 'component': 'Pack', 'path': 'kills.fox', 'value': 3", "/Wolves"));
        step(() -> on("/Wolves", "Duplicate"));
        List<KeepableChanges> scenes = Fx.await(() -> services.keepChanges.list(live));
        assertThat(scenes).allMatch(scene -> scene.notes().isEmpty());
        assertThat(Fx.await(() -> services.keepChanges.keep(live, scenes))).isTrue();
        World kept = new World();
        kept.pool(Pack.class);
        Archives.unpack(kept, den);
        // A new root is kept in the main scene.
        Archives.graft(kept, level);
        List<Pack> packs = kept.hierarchy().roots().stream()
                .flatMap(root -> Stream.ofNullable(kept.find(root, Pack.class)))
                .toList();
        assertThat(packs).hasSize(2).allSatisfy(each -> {
            assertThat(each.leader).isSameAs(each.eldest).extracting("hp").isEqualTo(45);
            assertThat(each.kills.keySet()).containsExactly("yak", "elk", "fox");
        });
        assertThat(packs.get(0).leader).isNotSameAs(packs.get(1).leader);
    }

    private void keepAll(String kind) {
        List<String> game = outline(live.session().game());
        List<KeepableChanges> scenes = Fx.await(() -> services.keepChanges.list(live));
        assertThat(scenes).as(kind).hasSize(1);
        assertThat(Fx.await(() -> services.keepChanges.keep(live, scenes)))
                .as(kind)
                .isTrue();
        try (WorldClient file =
                FileClient.of(ArchiveFiles.open(ArchiveFiles.readWithPrefabs(level), level.toUri(), "level")
                        .world())) {
            assertThat(outline(file)).as(kind).containsExactlyElementsOf(game);
        }
        // The save is sent back to the game, which has all of it already.
        Fx.await(() -> live.session().history().inTurn(() -> CompletableFuture.completedFuture(true)));
        Fx.until(() -> !live.session().history().isChanging());
        assertThat(outline(live.session().game())).as(kind + ", synced").containsExactlyElementsOf(game);
        assertThat(rows()).as(kind).isEmpty();
    }

    private List<EntityChange> wanted() {
        return Fx.await(() -> services.keepChanges.list(live)).stream()
                .flatMap(scene -> scene.rows().stream())
                .flatMap(row -> row.changes().stream())
                .toList();
    }

    private List<String> rows() {
        return Fx.await(() -> services.keepChanges.list(live)).stream()
                .flatMap(scene -> scene.rows().stream())
                .map(row -> row.subject() + " " + row.what())
                .toList();
    }

    private List<String> outline(WorldClient world) {
        List<String> lines = new ArrayList<>(List.of(describe(world, "globals")));
        below(world, null, lines);
        return lines;
    }

    private void below(WorldClient world, String parent, List<String> lines) {
        for (ChildRow child :
                world.call(new WorldChildren(parent, 0, 99)).join().rows()) {
            lines.add(child.prefab() + " " + describe(world, child.entity()));
            below(world, child.entity(), lines);
        }
    }

    /** Without handles, and with the defaults that a file need not write. */
    private String describe(WorldClient world, String entity) {
        EntityDetail it = world.call(new WorldGet(entity)).join();
        Value components = ValueTrees.mapRefs(
                it.components().without("PrefabInstance").without("PrefabPart"),
                ref -> Value.of(it.names().get(ref.target())));
        Schema schema = Fx.get(() -> live.session().schema().getValue());
        Map<String, Value> whole = new TreeMap<>(components.asStruct().fields());
        whole.replaceAll(
                (type, value) -> schema.conform(new Kind.Named(schema.find(type).name()), value, misfit -> {}));
        return it.path().stream().map(PathStep::name).toList() + " " + whole;
    }

    /** Waits until an edit is a step of the history. */
    private void step(Runnable edit) {
        int before = Fx.get(() -> live.session().history().state().getValue().done());
        edit.run();
        Fx.until(() -> live.session().history().state().getValue().done() > before
                && !live.session().history().state().getValue().busy());
    }

    private void on(String entity, String title) {
        command("Show > Inspector");
        select(entity);
        String handle = handle(entity);
        seen(node -> node instanceof Button copy && handle.equals(copy.getText()));
        step(() -> command(title));
    }

    private void edit(String op, String entity) {
        String json = "{'entity': '" + handle(entity) + "', 'op': " + op + "}";
        Fx.await(() ->
                live.session().edit("Edit", List.of(Edit.fromValue(JsonValueReader.parse(json.replace('\'', '"'))))));
    }

    private void heal(String entity) {
        String handle = handle(entity);
        Fx.await(() -> live.session()
                .perform("Heal", new WorldInvoke(handle, "Vigour", "heal", List.of()), InvokeResult::undo));
    }

    private void everyMatch(String query, String edit) {
        command("Show > Query");
        enter("Query", query);
        enter("Edit for all matches", edit);
    }

    private void enter(String box, String text) {
        TextField field = (TextField)
                seen(node -> node instanceof TextField && box.equals(node.getAccessibleText()) && !node.isDisabled());
        Fx.run(() -> {
            field.requestFocus();
            field.setText(text);
        });
        push(KeyCode.ENTER);
    }

    private void makePrefab(String name, String... entities) {
        List<String> handles = Arrays.stream(entities).map(this::handle).toList();
        AssetActions actions = actions();
        Fx.run(() -> live.session().selection().set(handles));
        Fx.await(() -> actions.makePrefab(name));
    }

    private AssetActions actions() {
        return Fx.get(() -> {
            ViewportPanel viewport = new ViewportPanel(live.session());
            afterwards(viewport::close);
            return services.library.in(live, viewport);
        });
    }
}
