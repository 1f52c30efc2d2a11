package dev.espalier.editor.ui.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SearchableChoiceBoxTest extends UiTest {
    private static final List<String> MOODS = List.of("CALM", "ANGRY", "VERY_ANGRY");

    private final List<String> picks = new CopyOnWriteArrayList<>();
    private final List<KeyCode> reachedWindow = new CopyOnWriteArrayList<>();
    private SearchableChoiceBox<String> box;

    @BeforeEach
    void showBox() {
        show(400, 400, () -> {
            box = new SearchableChoiceBox<>("Mood", () -> MOODS, picks::add);
            box.display("Mixed");
            box.setPrefWidth(200);
            VBox page = new VBox(box, Widgets.button("Next", () -> {}));
            page.setOnKeyPressed(key -> reachedWindow.add(key.getCode()));
            return page;
        });
    }

    private void awaitClosedOn(String value) {
        Fx.until(() -> !box.isShowing() && value.equals(box.getValue()) && box.isFocused());
    }

    @Test
    void typingNarrowsTheListAndEnterPicksTheFirstMatch() {
        clickOn(box).write("y_a").type(KeyCode.ENTER);
        awaitClosedOn("Mixed");
        assertThat(picks).containsExactly("VERY_ANGRY");
    }

    @Test
    void aClickPicks() {
        clickOn(box).clickOn("ANGRY");
        awaitClosedOn("Mixed");
        assertThat(picks).containsExactly("ANGRY");
    }

    @Test
    void theArrowsPickNothingUntilEnter() {
        Fx.run(() -> box.display("CALM"));
        clickOn(box).type(KeyCode.DOWN, KeyCode.DOWN, KeyCode.ESCAPE);
        awaitClosedOn("CALM");
        assertThat(picks).isEmpty();

        type(KeyCode.DOWN, KeyCode.DOWN, KeyCode.ENTER);
        awaitClosedOn("CALM");
        assertThat(picks).containsExactly("ANGRY");
    }

    @Test
    void aSearchWithNoMatchPicksNothing() {
        clickOn(box).write("zz").type(KeyCode.ENTER);
        awaitClosedOn("Mixed");
        assertThat(picks).isEmpty();
    }

    @Test
    void aShortcutReachesTheWindowAndLeavesTheListClosed() {
        Fx.run(box::requestFocus);
        push(KeyCode.SHORTCUT, KeyCode.Z);
        assertThat(reachedWindow).containsOnlyOnce(KeyCode.Z);
        assertThat(Fx.get(box::isShowing)).isFalse();
    }

    @Test
    void aCommandAsksWithTheListOpenAndOneEscapeCancels() {
        for (KeyCode key : List.of(KeyCode.ESCAPE, KeyCode.ENTER)) {
            Fx.run(() -> SearchableChoiceBox.ask(box, "Mood to add", MOODS, mood -> mood, picks::add));
            write("ang").type(key);
            Fx.until(() -> Window.getWindows().size() == 1);
        }
        assertThat(picks).containsExactly("ANGRY");
    }
}
