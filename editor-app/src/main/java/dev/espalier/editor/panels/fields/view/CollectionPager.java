package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Turns the pages of a long collection. */
public final class CollectionPager extends HBox {
    private final Label range = Widgets.stretch(Widgets.label("", "summary"));
    private final Button previous;
    private final Button next;
    private int first;
    private int count;

    /** {@code explain} is given what is wrong with a typed position, or the empty string. */
    public CollectionPager(String name, int pageSize, IntConsumer turnTo, Consumer<String> explain) {
        previous = Widgets.toolButton(
                Feather.CHEVRON_LEFT, name + " previous page", () -> turnTo.accept(first - pageSize));
        next = Widgets.toolButton(Feather.CHEVRON_RIGHT, name + " next page", () -> turnTo.accept(first + pageSize));
        TextField position = Widgets.textField(name + " go to position", "Go to");
        position.setPrefWidth(60);
        position.setOnAction(event -> {
            String text = position.getText().strip().replace(",", "");
            boolean valid = text.matches("\\d{1,9}") && Integer.parseInt(text) < count;
            explain.accept(valid ? "" : "Type a position from 0 to " + (count - 1));
            if (valid) {
                turnTo.accept(Integer.parseInt(text));
                position.clear();
            }
        });
        getStyleClass().addAll("parts", "pager");
        getChildren().addAll(range, position, previous, next);
    }

    public void show(int firstShown, int shown, int total) {
        first = firstShown;
        count = total;
        range.setText(String.format(Locale.ROOT, "%,d to %,d", first, first + shown - 1));
        previous.setDisable(first == 0);
        next.setDisable(first + shown >= total);
    }
}
