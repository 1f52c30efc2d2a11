package dev.espalier.editor.panels.fields.view;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.FieldTextDraft;
import dev.espalier.editor.ui.widgets.Widgets;
import javafx.event.Event;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;

/** Ties a text box to a field's {@link FieldTextDraft}. */
public final class FieldTextBox {
    private final FieldModel field;
    private final TextInputControl box;
    private String emptyPrompt = "";
    private String shown = "";
    private boolean showing;
    private boolean entering;
    private boolean retired;

    public FieldTextBox(FieldModel field, TextInputControl box) {
        this.field = field;
        this.box = Widgets.stretch(box);
        box.setAccessibleText(field.name());
        box.textProperty().addListener((text, before, now) -> {
            if (!showing) {
                shown = now;
                field.entry().type(now);
            }
        });
        box.focusedProperty().addListener((focused, before, now) -> {
            // Switching to another window, to look at the game, is not leaving the field.
            if (!now && !retired && !isFocusOwnerOfIdleWindow() && field.entry().isDirty()) {
                field.entry().leave();
            }
        });
        box.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        if (box instanceof TextField) {
            // A box that takes the focus as it is made has no skin yet to select its text.
            box.skinProperty().addListener((skin, before, now) -> {
                if (box.isFocused() && !field.entry().isDirty()) {
                    box.selectAll();
                }
            });
            box.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> entering = !box.isFocused());
            box.addEventHandler(MouseEvent.MOUSE_RELEASED, event -> {
                if (entering && box.getSelection().getLength() == 0) {
                    box.selectAll();
                }
            });
        }
    }

    public TextInputControl control() {
        return box;
    }

    public void setEmptyPrompt(String text) {
        emptyPrompt = text;
    }

    /** Called when another box takes over the draft, so that losing the focus sends nothing. */
    void retire() {
        retired = true;
    }

    public void refresh() {
        FieldTextDraft entry = field.entry();
        String text = entry.text();
        if (!text.equals(shown)) {
            replaceText(text);
        }
        box.setPromptText(entry.prompt().isEmpty() ? emptyPrompt : entry.prompt());
        box.setDisable(!field.host().isEditable());
        box.setEditable(field.isEditable());
        box.pseudoClassStateChanged(Styles.STATE_DANGER, !field.problem().isEmpty());
    }

    private boolean isFocusOwnerOfIdleWindow() {
        return box.getScene() != null
                && box.equals(box.getScene().getFocusOwner())
                && box.getScene().getWindow() != null
                && !box.getScene().getWindow().isFocused();
    }

    /** Keeps the caret and the selection, so that typing over a value that is changing replaces all of it. */
    private void replaceText(String text) {
        int anchor = box.getAnchor();
        int caret = box.getCaretPosition();
        boolean all = box.getSelection().getLength() == box.getLength();
        boolean atEnd = anchor == caret && caret == box.getLength();
        shown = text;
        showing = true;
        box.setText(text);
        showing = false;
        if (!box.isFocused()) {
            return;
        }
        if (all) {
            box.selectAll();
        } else if (atEnd) {
            box.end();
        } else {
            box.selectRange(anchor, caret);
        }
    }

    private void pressed(KeyEvent event) {
        FieldTextDraft entry = field.entry();
        KeyCode code = event.getCode();
        boolean lines = box instanceof TextArea;
        if (code == KeyCode.ENTER && (lines ? event.isShortcutDown() : !event.isShiftDown())) {
            entry.commit();
            if (!lines) {
                box.selectAll();
            }
            event.consume();
        } else if (code == KeyCode.ESCAPE
                && (entry.isDirty() || !field.problem().isEmpty())) {
            entry.revert();
            box.selectAll();
            event.consume();
        } else if (event.isShortcutDown() && (code == KeyCode.Z || code == KeyCode.Y) && !entry.isDirty()) {
            // When there is no typing to undo, Undo applies to the world.
            event.consume();
            Event.fireEvent(box.getParent(), event.copyFor(box.getParent(), box.getParent()));
        } else if (event.isShortcutDown() && code == KeyCode.S && entry.isDirty()) {
            entry.leave();
        }
    }
}
