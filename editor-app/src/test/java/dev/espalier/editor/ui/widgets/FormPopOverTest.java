package dev.espalier.editor.ui.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.panels.viewport.grid.SnapPopOver;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.stage.Window;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FormPopOverTest extends UiTest {
    private final List<String> confirmed = new CopyOnWriteArrayList<>();
    private final List<KeyCode> reachedWindow = new CopyOnWriteArrayList<>();
    private Node anchor;

    @BeforeEach
    void showAnchor() {
        anchor = show(600, 600, () -> Widgets.button("Anchor", () -> {}));
        Fx.run(() -> anchor.getScene().setOnKeyPressed(key -> reachedWindow.add(key.getCode())));
    }

    private void awaitText(String text) {
        Fx.until(() -> lookup(text).tryQuery().isPresent());
    }

    @Test
    void aRefusalIsShownAndTheTextCanBeCorrected() {
        Fx.run(() -> FormPopOver.ask(anchor, "Move", "", Widgets.textField("Path", ""), "Rename", path -> {
            confirmed.add(path);
            return path.equals("a")
                    ? CompletableFuture.failedFuture(new IOException("a is taken"))
                    : CompletableFuture.completedFuture(path);
        }));
        write("a").type(KeyCode.ENTER);
        awaitText("Nothing was changed: a is taken.");
        write("b").type(KeyCode.ENTER);
        Fx.until(() -> Window.getWindows().size() == 1);
        assertThat(confirmed).containsExactly("a", "ab");
    }

    @Test
    void aWrongNumberIsMarkedAndCannotBeConfirmed() {
        Fx.run(() -> new SnapPopOver(SnapSettings.USUAL, SnapSettings.USUAL, snap -> confirmed.add("" + snap.width()))
                .open(anchor));
        write("-2").type(KeyCode.ENTER);
        awaitText("Cell width needs a number above 0");
        Node width = lookup((Node node) -> "Cell width".equals(node.getAccessibleText()))
                .query();
        assertThat(Fx.get(() -> width.getPseudoClassStates().contains(Styles.STATE_DANGER)))
                .isTrue();
        assertThat(Fx.get(() -> lookup("OK").query().isDisabled())).isTrue();

        type(KeyCode.HOME, KeyCode.DELETE, KeyCode.ENTER);
        Fx.until(() -> Window.getWindows().size() == 1);
        assertThat(confirmed).containsExactly("2.0");
    }

    @Test
    void noKeyReachesTheWindowBehindAndEscapeCancels() {
        Fx.run(() ->
                new SnapPopOver(SnapSettings.USUAL, SnapSettings.USUAL, snap -> confirmed.add("snap")).open(anchor));
        type(KeyCode.TAB, 4).type(KeyCode.DELETE, KeyCode.ESCAPE);
        Fx.until(() -> Window.getWindows().size() == 1);
        assertThat(reachedWindow).isEmpty();
        assertThat(confirmed).isEmpty();
    }
}
