package dev.espalier.editor.ui.widgets;

import atlantafx.base.controls.CustomTextField;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.scene.Cursor;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.util.Duration;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A box that reports its text when the typing pauses, on Enter, and when Escape or its clear button empties it. */
public final class SearchField extends CustomTextField {
    private static final Duration TYPING_PAUSE = Duration.millis(200);

    public SearchField(String name, String prompt, Ikon icon, Consumer<String> search) {
        setAccessibleText(name);
        setPromptText(prompt);
        setLeft(new FontIcon(icon));
        setMinWidth(60);
        HBox.setHgrow(this, Priority.ALWAYS);

        FontIcon cross = new FontIcon(Feather.X);
        cross.setAccessibleText("Clear");
        cross.setCursor(Cursor.DEFAULT);
        cross.setPickOnBounds(true);
        cross.visibleProperty().bind(textProperty().isNotEmpty());
        cross.setOnMouseClicked(click -> clear());
        setRight(cross);

        PauseTransition pause = new PauseTransition(TYPING_PAUSE);
        Runnable now = () -> {
            pause.stop();
            search.accept(getText());
        };
        pause.setOnFinished(finished -> now.run());
        setOnAction(enter -> now.run());
        textProperty().addListener((property, before, text) -> {
            if (text.isEmpty()) {
                now.run();
            } else {
                pause.playFromStart();
            }
        });
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE && !getText().isEmpty()) {
                clear();
                key.consume();
            }
        });
    }
}
