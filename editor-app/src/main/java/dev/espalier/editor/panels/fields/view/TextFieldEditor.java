package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.ui.widgets.TextClipboard;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.value.Value;
import java.io.File;
import java.nio.file.Path;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.stage.FileChooser;
import org.kordamp.ikonli.feather.Feather;

/** A string's box. It grows to several lines for text that has them, since a box of one line would drop the breaks. */
final class TextFieldEditor {
    private final FieldModel field;
    private final HBox row;
    private final Button browse;
    private FieldTextBox box;

    private TextFieldEditor(FieldModel field) {
        this.field = field;
        box = new FieldTextBox(field, new Line());
        browse = Widgets.toolButton(Feather.FOLDER, "Browse for " + field.name(), this::browse);
        row = FieldEditor.row(box.control(), browse);
        // Whichever box is there takes a focus that is given to the row.
        row.focusedProperty().addListener((focused, before, now) -> {
            if (now) {
                box.control().requestFocus();
            }
        });
    }

    static FieldEditor of(FieldModel field) {
        TextFieldEditor editor = new TextFieldEditor(field);
        return new FieldEditor(editor.row, editor.row, editor::refresh);
    }

    private void refresh() {
        if (needsLines(field.entry().text())) {
            grow();
        }
        box.refresh();
        Widgets.present(browse, field.hints().assetPath() && field.host().assetFolder() != null);
        browse.setDisable(!field.isEditable());
    }

    private static boolean needsLines(String text) {
        return text.indexOf('\n') >= 0 || text.indexOf('\t') >= 0;
    }

    private void grow() {
        TextInputControl line = box.control();
        if (line instanceof TextArea) {
            return;
        }
        boolean focused = line.isFocused();
        TextArea area = new TextArea();
        area.setWrapText(true);
        area.setPrefRowCount(4);
        Widgets.tip(area, () -> "Enter starts a new line. Ctrl+Enter, or leaving the box, applies the text.");
        area.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB && !event.isControlDown() && !event.isShiftDown()) {
                // Tab moves on, as in every other field; a text area does that for Ctrl+Tab.
                event.consume();
                area.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, false, true, false, false));
            }
        });
        box.retire();
        box = new FieldTextBox(field, area);
        box.refresh();
        row.getChildren().set(0, area);
        if (focused) {
            area.requestFocus();
            area.selectRange(line.getAnchor(), line.getCaretPosition());
        }
    }

    private void insertLines(String text) {
        grow();
        box.control().replaceSelection(text.replace("\r\n", "\n"));
    }

    private void browse() {
        Path folder = field.host().assetFolder();
        if (folder == null) {
            return;
        }
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Choose a file for " + field.name());
        chooser.setInitialDirectory(folder.toFile());
        try {
            File file = chooser.showOpenDialog(row.getScene().getWindow());
            if (file != null) {
                field.set(Value.of(folder.relativize(file.toPath()).toString().replace(File.separatorChar, '/')));
            }
        } catch (IllegalArgumentException e) {
            field.explain("A path relative to " + folder + " is needed: " + e.getMessage());
        }
    }

    /** The single-line box, which is replaced by a text area when a line break is typed or pasted. */
    private final class Line extends TextField {
        Line() {
            addEventFilter(KeyEvent.KEY_PRESSED, event -> {
                if (event.getCode() == KeyCode.ENTER && event.isShiftDown() && mayGrow()) {
                    event.consume();
                    insertLines("\n");
                }
            });
        }

        @Override
        public void paste() {
            if (needsLines(TextClipboard.text()) && mayGrow()) {
                insertLines(TextClipboard.text());
            } else {
                super.paste();
            }
        }

        private boolean mayGrow() {
            return field.isEditable() && field.role() != FieldModel.Role.KEY;
        }
    }
}
