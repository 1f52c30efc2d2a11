package dev.espalier.editor.fields.view;

import dev.espalier.editor.fields.Field;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A few numbers side by side, such as x and y. */
final class StripRow extends VBox implements Row {
    private final List<Runnable> refreshers = new ArrayList<>();
    private final List<Node> boxes = new ArrayList<>();

    StripRow(List<Field> fields, Insets margin, Flashes flashes) {
        HBox cells = Controls.row();
        cells.getStyleClass().add("strip");
        for (Field field : fields) {
            FieldEditor editor = NumberEditor.of(field);
            FieldLabel label = new FieldLabel(field, editor.main()::requestFocus);
            label.setMinWidth(USE_PREF_SIZE);
            HBox cell = Controls.row(label, editor.node());
            FieldMenu.offer(cell, field, label, label::rename);
            Flashes.Mark mark = flashes.new Mark(field);
            cells.getChildren().add(Controls.stretch(new StackPane(mark, cell)));
            refreshers.addAll(List.of(editor.refresh(), label::refresh, mark::refresh));
            boxes.add(editor.main());
        }
        Messages messages = new Messages(fields);
        refreshers.add(messages::refresh);
        setPadding(margin);
        getChildren().addAll(cells, messages.node());
        Controls.stretch(this);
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
