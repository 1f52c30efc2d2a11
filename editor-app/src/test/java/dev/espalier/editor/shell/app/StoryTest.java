package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.game.launch.SampleProcess;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

/** The editor's main job, against the dungeon in a second JVM. A client of the test's own checks the game. */
class StoryTest extends EditorWindowTest {
    private static final String HERO = "/Level/Room 1/Hero";

    private WorldClient game;

    @Test
    void theHeroIsHurtAndHealedTheWorldPackedARoomGraftedAndThePackOpenedWithNoGame() throws IOException {
        Path pack = folder.resolve("dungeon.pack");
        int packed;
        try (SampleProcess dungeon = SampleProcess.start("dungeon", List.of("--headless"))) {
            Fx.await(dungeon::ready);
            game = RemoteClient.connect(RunningWorlds.list().get(0).url());
            afterwards(game::close);
            letTheHeroRest();
            clickOn(named("Attach dungeon"));

            findTheHero();
            dragHisHealthDownAndUndo();
            packed = saveAsPack(pack);
            graftTheTreasureRoom(packed);

            dungeon.process().destroyForcibly();
            seen("The game has exited.");
            seen("(exited)");
            assertThat(enabled("Graft Under Selection…")).isEmpty();
        }

        open(pack);
        assertThat(entities()).isEqualTo(packed);
        findTheHero();
        TextField hp = (TextField) named("Health hp");
        Fx.until(() -> hp.getText().equals("100"));
    }

    /** While the game plays itself, monsters and potions change his health too. */
    private void letTheHeroRest() {
        ask(new WorldPatch(List.of(
                Edit.set(Edit.GLOBALS, "Autopilot", FieldPath.parse("enabled"), Value.of(false)),
                Edit.set(HERO, "Health", FieldPath.parse("hp"), Value.of(100)))));
    }

    private void findTheHero() {
        clickOn(seen(node -> "hierarchy-search".equals(node.getId()))).write("hero");
        Node hierarchy = named("Dock: left");
        clickOn(seen(node -> node instanceof Labeled label
                && "Hero".equals(label.getText())
                && hierarchy.lookupAll("*").contains(node)));
        ClientSession session = session();
        String hero = handle(HERO);
        Fx.until(() -> session.selection().get().equals(List.of(hero)));
    }

    private void dragHisHealthDownAndUndo() throws IOException {
        Node slider = named("Health hp slider");
        Node thumb = Fx.get(() -> slider.lookup(".thumb"));
        double width = Fx.get(() ->
                slider.getLayoutBounds().getWidth() - thumb.getLayoutBounds().getWidth());
        moveTo(thumb)
                .press(MouseButton.PRIMARY)
                .moveBy(-width * 0.4, 0)
                .moveBy(-width * 0.45, 0)
                .release(MouseButton.PRIMARY);
        Fx.patiently().untilAsserted(() -> {
            assertThat(hp()).isBetween(1, 25);
            assertThat(hero("Mood").asText()).isEqualTo("DESPERATE");
        });
        ClientSession session = session();
        Fx.until(() -> !session.history().state().getValue().busy());
        assertThat(Fx.get(() -> session.history().state().getValue()).steps()).hasSize(1);
        screenshot(slider, "story");

        push(KeyCode.SHORTCUT, KeyCode.Z);
        Fx.patiently().untilAsserted(() -> {
            assertThat(hp()).isEqualTo(100);
            assertThat(hero("Mood").asText()).isEqualTo("BOLD");
        });
    }

    private int saveAsPack(Path pack) throws IOException {
        prompts.files.add(pack);
        command("Save World as Pack…");
        told("to dungeon.pack");
        int packed = ArchiveFiles.info(Files.readAllBytes(pack), "pack").entities();
        assertThat(packed).isEqualTo(ask(new WorldInfo()).entities());
        return packed;
    }

    private void graftTheTreasureRoom(int before) throws IOException {
        byte[] room = SampleProcess.resource("dev/espalier/samples/dungeon/treasure-room.scene.json");
        prompts.files.add(Files.write(folder.resolve("treasure-room.scene.json"), room));
        select("/Level");
        push(KeyCode.SHORTCUT, KeyCode.G);
        told("Grafted");
        assertThat(ask(new WorldInfo()).entities())
                .isEqualTo(before + ArchiveFiles.info(room, "room").entities());
        ClientSession session = session();
        String root = Fx.get(() -> session.selection().primary());
        assertThat(ask(new WorldGet(root)).parent()).isEqualTo(handle("/Level"));
    }

    private int hp() {
        return hero("Health").asStruct().get("hp").asInt();
    }

    private Value hero(String component) {
        return ask(new WorldGet(HERO)).components().get(component);
    }

    private <T> T ask(RpcCall<T> request) {
        return game.call(request).join();
    }
}
