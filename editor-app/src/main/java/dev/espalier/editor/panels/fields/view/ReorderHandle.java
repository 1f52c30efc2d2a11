package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.CollectionEdits;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.ui.widgets.Widgets;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The handle by which a list's item is dragged to another position. */
final class ReorderHandle extends StackPane {
    private static final PseudoClass TARGET = PseudoClass.getPseudoClass("drop-target");

    private @Nullable Node target;

    ReorderHandle(FieldModel item, Node row) {
        setMinWidth(18);
        Widgets.onFirstVisit(row, () -> getChildren().add(new FontIcon(Feather.MENU)));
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
                if (CollectionEdits.canMoveTo(item, position)) {
                    CollectionEdits.move(item, position);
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
