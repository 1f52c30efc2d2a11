package dev.espalier.editor.fields.view;

import dev.espalier.editor.fields.Contents;
import dev.espalier.editor.fields.Field;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The handle by which a list's item is dragged to another position. */
final class Grip extends StackPane {
    private static final PseudoClass TARGET = PseudoClass.getPseudoClass("drop-target");

    private @Nullable Node target;

    Grip(Field item, Node row) {
        setMinWidth(18);
        Controls.onFirstVisit(row, () -> getChildren().add(new FontIcon(Feather.MENU)));
        getStyleClass().add("grip");
        setAccessibleText("Reorder " + item.name());
        addEventHandler(MouseEvent.MOUSE_DRAGGED, event -> {
            if (row.getParent() instanceof FieldList list) {
                mark(list.getChildren().get(list.rowAt(event.getSceneY())));
            }
        });
        addEventHandler(MouseEvent.MOUSE_RELEASED, event -> {
            if (target != null && row.getParent() instanceof FieldList list) {
                int position = list.first() + list.rowAt(event.getSceneY());
                if (Contents.canMoveTo(item, position)) {
                    Contents.move(item, position);
                }
            }
            mark(null);
        });
    }

    private void mark(@Nullable Node row) {
        if (target != null) {
            target.pseudoClassStateChanged(TARGET, false);
        }
        target = row;
        if (row != null) {
            row.pseudoClassStateChanged(TARGET, true);
        }
    }
}
