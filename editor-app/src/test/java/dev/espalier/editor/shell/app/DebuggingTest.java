package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.game.launch.SampleProcess;
import dev.espalier.editor.testing.Audit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;

/** Follows the debugging guide, against the dungeon with its planted bug in a second JVM. */
class DebuggingTest extends EditorWindowTest {
    private static final String GOBLIN = "/Level/Room 1/Goblin";

    @Test
    void theSystemThatSetsTheGoblinsHealthToMinusThreeIsFound() throws IOException {
        try (SampleProcess dungeon = SampleProcess.start("dungeon", List.of("--headless", "--bug"))) {
            Fx.await(dungeon::ready);
            clickOn(named("Attach dungeon"));
            askWhoWritesItsHealth();
            record();
            breakWhenHealthIsNegative();
            rewindToBeforeTheHit();
            stepToTheNextSystem();
        }
    }

    private void askWhoWritesItsHealth() {
        select(GOBLIN);
        Node menu = named("Health hp menu");
        Fx.run(() -> ((ButtonBase) menu).fire());
        clickOn("Who Writes This?");
        seen("Health.hp of Goblin");
        seen("Poison");
        assertThat(enabled("Pause")).as("the game runs on").isPresent();
        select("/Level");
    }

    private void breakWhenHealthIsNegative() throws IOException {
        command("Add Breakpoint…");
        TextField condition = (TextField) named("Breakpoint condition");
        Fx.until(condition::isFocused);
        Fx.run(() -> condition.setText("Health.hp < 0"));
        push(KeyCode.ENTER);

        String goblin = handle(GOBLIN);
        Node banner = seen("Poison changed Health.hp of Goblin (" + goblin + ") from 1 to -3.");
        ClientSession session = session();
        Fx.until(() -> session.selection().get().equals(List.of(goblin)));
        TextField hp = (TextField) named("Health hp");
        Fx.until(() -> hp.getText().equals("-3"));
        screenshot(banner, "debugging");
        openTheSource();
        for (String part :
                List.of("Show > Systems", "Debug > Hits", "Debug > Writers", "Debug > Pool Sizes", "Debug > Log")) {
            command(part);
            assertThat(Fx.get(() -> Audit.of(stage))).as(part).isEmpty();
        }
    }

    private void openTheSource() throws IOException {
        Hyperlink link = Fx.get(() -> (Hyperlink) stage.getScene().lookup("#hit-banner .hyperlink"));
        Fx.run(link::fire);
        ListView<?> lines = Fx.present(() -> Window.getWindows().stream()
                .map(window -> (ListView<?>) window.getScene().lookup(".source-lines"))
                .filter(Objects::nonNull)
                .findFirst());
        Fx.until(() ->
                String.valueOf(lines.getSelectionModel().getSelectedItem()).contains("hp -="));
        screenshot(lines, "source");
        Fx.run(() -> lines.getScene().getWindow().hide());
    }

    private void record() {
        command("Timeline > Record or Stop Recording");
        // Long enough to hold the bite before the one that goes too deep.
        ClientSession session = session();
        Value.Struct none = Value.struct().build();
        Fx.patiently()
                .until(() -> Fx.await(() -> session.call(EncodedCall.raw("rewind.state", none)))
                                .asStruct()
                                .get("ticks")
                                .asInt()
                        > 50);
    }

    private void rewindToBeforeTheHit() throws IOException {
        ClientSession session = session();
        clickOn(named("Show the hit in the timeline"));
        seen("Health.hp 1 → -3");
        long hit = Fx.get(() -> session.past().getValue().orElseThrow());
        clickOn(seen("Health.hp 5 → 1"));
        TextField hp = (TextField) named("Health hp");
        Fx.until(() -> hp.getText().equals("1") && !session.editable().get());
        screenshot(seen("Recorded tick"), "rewind");
        assertThat(Fx.get(() -> Audit.of(stage))).isEmpty();

        clickOn("#timeline-restore");
        told("The game is back at tick");
        Fx.until(() -> session.info().getValue().tick() == hit - 45
                && !lookup("#hit-banner").query().isVisible());
        command("Resume");
        seen("from 1 to -3.");
        Fx.until(() ->
                session.info().getValue().paused() && session.info().getValue().tick() == hit);
    }

    private void stepToTheNextSystem() {
        clickOn(named("Step one system"));
        seen("Held after Input");
        command("Remove All Breakpoints");
        clickOn(named("Resume the game"));
        Fx.until(() -> !lookup("#hit-banner").query().isVisible());
    }
}
