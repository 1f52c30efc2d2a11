package dev.espalier.editor.panels.fields.view;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A button that shows a choice and opens a list. Unlike a combo box, it changes nothing until one is picked. */
final class DropdownButton extends StackPane {
    private final Button button = Widgets.stretch(new Button());

    DropdownButton(String name, Consumer<Button> open) {
        FontIcon arrow = new FontIcon(Feather.CHEVRON_DOWN);
        arrow.setMouseTransparent(true);
        arrow.setTranslateX(-5);
        button.setMnemonicParsing(false);
        button.setAccessibleText(name);
        button.setOnAction(event -> open.accept(button));
        getStyleClass().add("dropdown");
        setAlignment(Pos.CENTER_RIGHT);
        getChildren().addAll(button, arrow);
        Widgets.stretch(this);
    }

    Button button() {
        return button;
    }

    void display(String text, boolean faint, boolean amiss) {
        if (!text.equals(button.getText())) {
            button.setText(text);
            button.setAccessibleHelp(text);
        }
        button.pseudoClassStateChanged(FieldEditor.FAINT, faint);
        button.pseudoClassStateChanged(Styles.STATE_DANGER, amiss);
    }
}
