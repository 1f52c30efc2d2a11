package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A few numbers side by side, such as x and y. */
final class NumberStripRow extends VBox implements FieldListRow {
    private final List<Runnable> refreshers = new ArrayList<>();
    private final List<Node> boxes = new ArrayList<>();

    NumberStripRow(List<FieldModel> fields, Insets margin, ChangeHighlighter flashes) {
        HBox cells = FieldEditor.row();
        cells.getStyleClass().add("strip");
        for (FieldModel field : fields) {
            FieldEditor editor = NumberFieldEditor.of(field);
            FieldLabel label = new FieldLabel(field, editor.main()::requestFocus);
            label.setMinWidth(USE_PREF_SIZE);
            HBox cell = FieldEditor.row(label, editor.node());
            FieldMenu.offer(cell, field, label, label::rename);
            ChangeHighlighter.Mark mark = flashes.new Mark(field);
            cells.getChildren().add(Widgets.stretch(new StackPane(mark, cell)));
            refreshers.addAll(List.of(editor.refresh(), label::refresh, mark::refresh));
            boxes.add(editor.main());
        }
        FieldMessageLine messages = new FieldMessageLine(fields);
        refreshers.add(messages::refresh);
        setPadding(margin);
        getChildren().addAll(cells, messages.node());
        Widgets.stretch(this);
    }

    @Override
    public Node node() {
        return this;
    }

    @Override
    public void refresh() {
        refreshers.forEach(Runnable::run);
    }

    @Override
    public void focus() {
        boxes.get(0).requestFocus();
    }
}
