package dev.espalier.editor.fields.view;

import dev.espalier.editor.fields.Children;
import dev.espalier.editor.fields.Field;
import java.util.Locale;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Turns the pages of a long collection. */
final class Pager extends HBox {
    private final Children children;
    private final Label range = Controls.stretch(new Label());
    private final Button previous;
    private final Button next;

    Pager(Field field) {
        children = field.children();
        previous = Controls.icon(Feather.CHEVRON_LEFT, field.name() + " previous page", () -> turn(-1));
        next = Controls.icon(Feather.CHEVRON_RIGHT, field.name() + " next page", () -> turn(1));
        TextField position = new TextField();
        position.setPromptText("Go to");
        position.setAccessibleText(field.name() + " go to position");
        position.setPrefWidth(60);
        position.setOnAction(event -> {
            String text = position.getText().strip().replace(",", "");
            boolean valid = text.matches("\\d{1,9}") && Integer.parseInt(text) < children.count();
            field.explain(valid ? "" : "Type a position from 0 to " + (children.count() - 1));
            if (valid) {
                children.turnTo(Integer.parseInt(text));
                position.clear();
            }
        });
        range.getStyleClass().add("summary");
        getStyleClass().addAll("parts", "pager");
        getChildren().addAll(range, position, previous, next);
    }

    private void turn(int pages) {
        children.turnTo(children.first() + pages * Children.PAGE);
    }

    void refresh() {
        int end = children.first() + children.shown().size();
        Controls.say(range, String.format(Locale.ROOT, "%,d to %,d", children.first(), end - 1));
        previous.setDisable(children.first() == 0);
        next.setDisable(end >= children.count());
    }
}
