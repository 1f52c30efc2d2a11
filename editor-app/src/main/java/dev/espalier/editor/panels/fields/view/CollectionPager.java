package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.FieldChildren;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Locale;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Turns the pages of a long collection. */
final class CollectionPager extends HBox {
    private final FieldChildren children;
    private final Label range = Widgets.stretch(Widgets.label("", "summary"));
    private final Button previous;
    private final Button next;

    CollectionPager(FieldModel field) {
        children = field.children();
        previous = Widgets.toolButton(Feather.CHEVRON_LEFT, field.name() + " previous page", () -> turn(-1));
        next = Widgets.toolButton(Feather.CHEVRON_RIGHT, field.name() + " next page", () -> turn(1));
        TextField position = Widgets.textField(field.name() + " go to position", "Go to");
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

        getStyleClass().addAll("parts", "pager");
        getChildren().addAll(range, position, previous, next);
    }

    private void turn(int pages) {
        children.turnTo(children.first() + pages * FieldChildren.PAGE);
    }

    void refresh() {
        int end = children.first() + children.shown().size();
        range.setText(String.format(Locale.ROOT, "%,d to %,d", children.first(), end - 1));
        previous.setDisable(children.first() == 0);
        next.setDisable(end >= children.count());
    }
}
