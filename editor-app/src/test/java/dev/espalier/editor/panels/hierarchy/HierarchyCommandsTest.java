package dev.espalier.editor.panels.hierarchy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.paging.ListTest;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands, on a panel that is never shown. */
class HierarchyCommandsTest extends ListTest {
    record Opens(Entity door) {}

    private HierarchyPanel panel;

    private void hide(World world) {
        open(world);
        panel = Fx.get(() -> new HierarchyPanel(session));
        afterwards(panel::close);
    }

    private void run(String... titles) {
        Fx.run(() ->
                List.of(titles).forEach(title -> command(panel, title).action().run()));
    }

    private void awaitWorld(String expected) {
        Fx.patiently()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(HierarchyFixtures.print(client)).isEqualTo(expected));
    }

    private void awaitNotice(String text) {
        Fx.patiently().untilAsserted(() -> assertThat(notices.toString()).contains(text));
    }

    private static World switchAndDoor() {
        World world = HierarchyFixtures.of("Room(Switch Door)");
        world.add(
                world.hierarchy().find("/Room/Switch"),
                new Opens(world.hierarchy().find("/Room/Door")));
        return world;
    }

    private Value doorOfSelected(int index) {
        String entity = Fx.get(session.selection()::get).get(index);
        return read(entity).components().get("Opens").asStruct().get("door");
    }

    @ParameterizedTest
    @CsvSource({
        "a b c d, /b /d, Move Up, b a d c",
        "a b c d, /a /b /d, Move Up, a b d c",
        "a b c d, /a /b, Move Down, c a b d",
        "a b c d, /a /c /d, Move Down, b a c d",
        "a b c d e, /b /c /e, Move Into Previous, a(b c) d(e)",
        "a(b c(x y)) d, /a/b /a/c/y /a/c/x, Move Out of Parent, a(c x y) b d",
        "a(b) c, /a/b /a, Move Down, c a(b)",
        "a(b(c)) d, /a /a/b/c, Delete, d",
        "a(b c), /a/b, New Entity, a(b Entity c)",
        "a(b c), /a, New Child, a(b c Entity)",
        "a(b) c, /a /a/b, Duplicate, a(b) a(b) c",
    })
    void aCommandIsOneStepOfTheHistory(String before, String selected, String title, String after) {
        hide(HierarchyFixtures.of(before));
        select(selected.split(" ", -1));
        run(title);
        awaitWorld(after);
        Fx.run(() -> session.history().undo());
        awaitWorld(before);
    }

    @Test
    void anUndoRightAfterACommandUndoesThatCommand() {
        hide(HierarchyFixtures.of("a b c"));
        select("/a");
        run("Move Down");
        awaitWorld("b a c");

        Fx.run(() -> {
            command(panel, "Delete").action().run();
            session.history().undo();
        });

        awaitNotice("Undid Delete a");
        awaitWorld("b a c");
    }

    @Test
    void aHeldKeyMovesOnePlaceEachTime() {
        hide(HierarchyFixtures.of("a b c d e"));
        select("/a");
        run("Move Down", "Move Down", "Move Down");
        awaitWorld("b c d a e");
    }

    @Test
    void severalEntitiesLandTogetherInAnyGap() {
        Random random = new Random(3);
        for (int round = 0; round < 60; round++) {
            open(HierarchyFixtures.of("p(a b c d e) q(x y)"));
            List<String> paths = new ArrayList<>(List.of("/p/a", "/p/b", "/p/c", "/p/d", "/p/e", "/q/x", "/q/y"));
            Collections.shuffle(paths, random);
            List<EntityDetail> moved = EntityMovePlanner.topmost(paths.subList(0, 1 + random.nextInt(4)).stream()
                    .map(this::read)
                    .toList());
            List<String> names = moved.stream().map(EntityDetail::name).toList();
            int gap = random.nextInt(6);
            List<String> expected = new ArrayList<>(List.of("a", "b", "c", "d", "e"));
            expected.add(gap, "gap");
            expected.removeAll(names);
            expected.addAll(expected.indexOf("gap"), names.stream().sorted().toList());
            expected.remove("gap");

            gameDoes(EntityMovePlanner.to(moved, handle("/p"), gap));
            assertThat(HierarchyFixtures.print(client)).startsWith("p(" + String.join(" ", expected) + ")");
        }
    }

    @Test
    void aSwitchDuplicatedWithItsDoorOpensTheNewDoor() {
        hide(switchAndDoor());
        select("/Room/Switch", "/Room/Door");
        List<String> originals = Fx.get(session.selection()::get);
        run("Duplicate");
        Fx.until(() -> Collections.disjoint(originals, session.selection().get()));
        awaitSelected("Switch", "Door");
        assertThat(doorOfSelected(0)).isEqualTo(new Value.Ref(Fx.get(session.selection()::primary)));
    }

    @Test
    void deleteSkipsWhatTheGameHasDestroyed() {
        hide(HierarchyFixtures.of("a b c"));
        List<String> selected = List.of(handle("/a"), handle("/b"));
        gameDoes(List.of(Edit.destroy("/a")));
        Fx.run(() -> {
            session.selection().set(selected);
            command(panel, "Delete").action().run();
        });
        awaitWorld("c");
    }

    @Test
    void aPasteKeepsOutsideReferencesOnlyInTheWorldItCameFrom() {
        hide(switchAndDoor());
        select("/Room/Switch");
        run("Cut");
        awaitWorld("Room(Door)");
        select("/Room/Door");
        run("Paste");
        awaitSelected("Switch");
        awaitWorld("Room(Door Switch)");
        assertThat(doorOfSelected(0)).isEqualTo(new Value.Ref(handle("/Room/Door")));

        hide(HierarchyFixtures.of("Cave(Rock Bat)"));
        select("/Cave");
        run("Paste as Child");
        awaitSelected("Switch");
        awaitWorld("Cave(Rock Bat Switch)");
        assertThat(doorOfSelected(0).isNull()).isTrue();
    }

    @Test
    void theSystemClipboardCarriesScenesBothWays() {
        hide(HierarchyFixtures.of("Room(Hero)"));
        select("/Room");
        run("Copy");
        awaitNotice("Copied Room");
        String scene = Fx.get(() -> Clipboard.getSystemClipboard().getString());
        assertThat(scene).contains("\"espalier.scene\"", "\"Hero\"");

        Fx.run(() -> EntityClipboard.SYSTEM.putText(scene.replace("Hero", "Héroïne")));
        run("Paste");
        awaitWorld("Room(Hero) Room(Héroïne)");
    }

    @Test
    void aClipboardWithNoSceneOrABrokenOneChangesNothing() {
        hide(HierarchyFixtures.of("a"));
        Fx.run(() -> EntityClipboard.SYSTEM.putText("shopping list"));
        run("Paste");
        awaitNotice("Nothing to paste");
        Fx.run(() -> EntityClipboard.SYSTEM.putText("{\"format\": \"espalier.scene\", \"entities\": [{"));
        run("Paste");
        awaitNotice("Could not paste");
        awaitWorld("a");
    }

    @Test
    void aCopiedPathNamesTheSameEntity() {
        hide(HierarchyFixtures.of("In/Out(a\\b)"));
        String entity = client.call(new WorldQuery("name ~ \"b\"", 0, 1, null))
                .join()
                .rows()
                .get(0)
                .entity();
        select(entity);
        run("Copy Path");
        awaitNotice("Copied the path");
        assertThat(handle(Fx.get(() -> Clipboard.getSystemClipboard().getString())))
                .isEqualTo(entity);
    }
}
