package dev.espalier.editor.ui.paging;

import atlantafx.base.controls.CustomTextField;
import atlantafx.base.theme.Styles;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.CommonWidgets;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.scene.Cursor;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.util.Duration;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The controls above a list. */
public final class ListWidgets {
    private static final Duration TYPING_PAUSE = Duration.millis(200);

    private ListWidgets() {}

    /** A box that reports its text when the typing pauses, on Enter, and when Escape or its clear button empties it. */
    public static TextField searchBox(String name, String prompt, Ikon icon, Consumer<String> search) {
        CustomTextField box = new CustomTextField();
        box.setAccessibleText(name);
        box.setPromptText(prompt);
        box.setLeft(new FontIcon(icon));
        box.setMinWidth(60);
        HBox.setHgrow(box, Priority.ALWAYS);

        FontIcon cross = new FontIcon(Feather.X);
        cross.setAccessibleText("Clear");
        cross.setCursor(Cursor.DEFAULT);
        cross.setPickOnBounds(true);
        cross.visibleProperty().bind(box.textProperty().isNotEmpty());
        cross.setOnMouseClicked(click -> box.clear());
        box.setRight(cross);

        PauseTransition pause = new PauseTransition(TYPING_PAUSE);
        Runnable now = () -> {
            pause.stop();
            search.accept(box.getText());
        };
        pause.setOnFinished(finished -> now.run());
        box.setOnAction(enter -> now.run());
        box.textProperty().addListener((property, before, text) -> {
            if (text.isEmpty()) {
                now.run();
            } else {
                pause.playFromStart();
            }
        });
        box.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE && !box.getText().isEmpty()) {
                box.clear();
                key.consume();
            }
        });
        return box;
    }

    public static Button iconButton(String name, Ikon icon, Runnable action) {
        return CommonWidgets.iconButton(icon, name, action, Styles.BUTTON_ICON);
    }

    /** Gives a panel the styles that all lists share, and the sheet that lies beside its class. */
    public static void style(Parent panel, Class<?> owner, String sheet) {
        panel.getStylesheets()
                .addAll(EditorTheme.sheet(ListWidgets.class, "lists.css"), EditorTheme.sheet(owner, sheet));
    }
}
