package dev.espalier.editor.shell.commands;

import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Collections;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Shows one card over the dimmed window. Escape or a click outside closes it and restores the focus. */
public final class ModalOverlay {
    private final StackPane scrim = Widgets.styled(new StackPane(), "scrim");
    private @Nullable Node focusBefore;
    private boolean holdsForm;

    public ModalOverlay() {
        scrim.getStylesheets().add(EditorTheme.sheet(ModalOverlay.class, "commands.css"));
        scrim.setVisible(false);
        scrim.setOnMousePressed(event -> {
            if (scrim.equals(event.getTarget()) && !holdsForm) {
                close();
            }
        });
        scrim.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                close();
                key.consume();
            } else if (key.getCode() == KeyCode.TAB) {
                wrapFocus(key);
            }
        });
    }

    /** Keeps Tab from leaving the card for the controls behind it. */
    private void wrapFocus(KeyEvent tab) {
        List<Node> stops = FocusTraversal.stops(scrim);
        if (tab.isShiftDown()) {
            Collections.reverse(stops);
        }
        if (stops.isEmpty()
                || stops.get(stops.size() - 1).equals(scrim.getScene().getFocusOwner())) {
            stops.stream().findFirst().ifPresent(Node::requestFocus);
            tab.consume();
        }
    }

    public Node node() {
        return scrim;
    }

    public boolean isOpen() {
        return scrim.isVisible();
    }

    /** Opens a card with a title and a row of buttons. A stray click beside it does not throw away what was typed. */
    public void openForm(String title, Node body, Node focus, Node... footer) {
        HBox heading = new HBox(
                Widgets.label(title, "card-title"),
                Widgets.spacer(),
                Widgets.iconButton(Feather.X, "Close", this::close));
        VBox card = Widgets.styled(new VBox(heading, body, Widgets.row("frame-row", footer)), "help-card");
        open(card, focus);
        holdsForm = true;
        // A control on a tab joins the scene only once the tabs have their skin.
        card.applyCss();
        focus.requestFocus();
    }

    public void open(Region card, Node focus) {
        holdsForm = false;
        if (!isOpen()) {
            focusBefore = scrim.getScene().getFocusOwner();
        }
        card.getStyleClass().add("overlay-card");
        card.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        scrim.getChildren().setAll(card);
        scrim.setVisible(true);
        // The command may have come from a floating dock's window.
        Window window = scrim.getScene().getWindow();
        if (!window.isFocused()) {
            window.requestFocus();
        }
        focus.requestFocus();
    }

    public void close() {
        if (focusBefore != null) {
            focusBefore.requestFocus();
            focusBefore = null;
        }
        scrim.setVisible(false);
        scrim.getChildren().clear();
    }
}
