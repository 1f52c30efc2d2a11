package dev.espalier.editor.shell.commands;

import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.CommonWidgets;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import java.util.Collections;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Shows one card over the dimmed window. Escape or a click outside closes it and restores the focus. */
public final class ModalOverlay {
    private final StackPane scrim = CommonWidgets.styled(new StackPane(), "scrim");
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

    /** As {@link #open}, but a stray click beside the card does not throw away what was typed. */
    public void openForm(Region card, Node focus) {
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
