package dev.espalier.editor.fields.view;

import dev.espalier.editor.fields.Children;
import dev.espalier.editor.fields.Contents;
import dev.espalier.editor.fields.Field;
import dev.espalier.editor.fields.Field.Role;
import dev.espalier.editor.fields.Shape;
import dev.espalier.editor.fields.Shape.Editor;
import dev.espalier.editor.theme.Focus;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.reflect.internal.kinds.Kinds;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Insets;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A field: its label and editor on one line, then any explanation, then the fields inside it. */
public final class FieldRow extends VBox implements Row {
    private static final double LABEL_PERCENT = 38;
    private static final double INDENT = 10;
    private static final int MAX_INDENTS = 5;
    private static final double ARROW = 16;
    private static final double MENU = 20;

    private final Field field;
    private final int depth;
    private final Flashes flashes;
    private final Messages messages;
    private final List<Runnable> refreshers = new ArrayList<>();
    private @Nullable Shape shape;
    private @Nullable Node main;
    private @Nullable Pager pager;

    public FieldRow(Field field, int depth, Flashes flashes) {
        this.field = field;
        this.depth = depth;
        this.flashes = flashes;
        messages = new Messages(List.of(field));
        VBox.setMargin(messages.node(), new Insets(0, MENU, 0, indent(depth) + ARROW));
        getStyleClass().add("field");
    }

    @Override
    public Node node() {
        return this;
    }

    @Override
    public void focus() {
        if (main != null) {
            main.requestFocus();
        }
    }

    @Override
    public void refresh() {
        boolean refocus = false;
        if (!field.shape().equals(shape)) {
            refocus = Focus.isIn(this);
            shape = field.shape();
            build();
        }
        refreshers.forEach(Runnable::run);
        messages.refresh();
        refreshPager();
        if (refocus) {
            focus();
        }
    }

    private void build() {
        Editor editor = field.shape().editor();
        boolean root = field.role() == Role.ROOT;
        boolean headless = root && (editor == Editor.OBJECT || editor == Editor.STRIP || editor == Editor.TREE);
        // Two numbers fit beside their label; more get the width of the next line.
        boolean beside = !root && editor == Editor.STRIP && fitsBesideLabel();
        int inner = headless ? depth : depth + 1;
        Insets margin = beside ? Insets.EMPTY : new Insets(2, MENU, 2, indent(inner) + ARROW);
        FieldList list = new FieldList(field, inner, margin, flashes);
        refreshers.clear();
        refreshers.add(list::refresh);
        pager = null;
        getChildren().clear();
        if (!headless) {
            getChildren()
                    .add(line(
                            beside ? new FieldEditor(Controls.stretch(list), list, () -> {}) : FieldEditors.of(field)));
        }
        getChildren().add(messages.node());
        if (!beside) {
            getChildren().add(list);
        }
        if (headless && editor == Editor.TREE) {
            getChildren().add(addFieldButton());
        }
    }

    private boolean fitsBesideLabel() {
        List<Field> parts = field.children().shown();
        return parts.size() == 2 && parts.stream().allMatch(part -> part.label().length() <= 2);
    }

    private GridPane line(FieldEditor editor) {
        main = editor.main();
        Children children = field.children();
        FieldLabel label = new FieldLabel(field, () -> {
            if (children.canFold()) {
                children.setOpen(!children.isOpen());
            } else {
                focus();
            }
        });
        Flashes.Mark mark = flashes.new Mark(field);
        HBox left = new HBox(Controls.stretch(label));
        boolean leaf = field.shape().type() == null && !field.shape().isCollection() && field.role() != Role.PAIR;
        if (!leaf) {
            left.getChildren().add(0, arrow());
        }
        left.getStyleClass().add("lead");
        left.setPadding(new Insets(0, 4, 0, indent(depth) + (leaf ? ARROW : 0)));
        HBox right = Controls.row(editor.node());
        if (Contents.position(field) >= 0) {
            Grip grip = new Grip(field, this);
            left.getChildren().add(grip);
            refreshers.add(() -> grip.setVisible(isRearrangeable()));
        }
        if (Contents.canRemove(field) && field.role() != Role.UNTYPED) {
            Button remove = Controls.icon(Feather.MINUS, "Remove " + field.name(), () -> Contents.remove(field));
            right.getChildren().add(remove);
            refreshers.add(() -> remove.setDisable(!isRearrangeable()));
        }
        Button more = Controls.tool(field.name() + " menu", () -> {});
        more.getStyleClass().add("more");
        // Tab goes from one number straight to the next.
        more.setFocusTraversable(!Kinds.isPrimitive(field.kind()) || Contents.canRemove(field));
        more.setOnAction(event -> FieldMenu.of(field, more, label::rename).show(more, Side.BOTTOM, 0, 0));
        right.getChildren().add(more);
        refreshers.addAll(List.of(editor.refresh(), label::refresh, mark::refresh));

        GridPane line = new GridPane();
        line.getStyleClass().add("line");
        line.getColumnConstraints().addAll(column(LABEL_PERCENT), column(100 - LABEL_PERCENT));
        // Each node costs a style match, and most rows are never pointed at.
        Controls.onFirstVisit(line, () -> more.setGraphic(new FontIcon(Feather.MORE_VERTICAL)));
        line.add(mark, 0, 0, 2, 1);
        line.add(left, 0, 0);
        line.add(right, 1, 0);
        FieldMenu.offer(line, field, more, label::rename);
        return line;
    }

    private boolean isRearrangeable() {
        return field.host().isEditable() && !field.isReadOnly();
    }

    private Button arrow() {
        Children children = field.children();
        FontIcon icon = new FontIcon(Feather.CHEVRON_RIGHT);
        Button arrow = Controls.tool("Open or close " + field.name(), () -> children.setOpen(!children.isOpen()));
        arrow.setGraphic(icon);
        arrow.getStyleClass().add("fold");
        refreshers.add(() -> {
            arrow.setVisible(children.canFold());
            Controls.setIcon(
                    icon, children.canFold() && children.isOpen() ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
        });
        return arrow;
    }

    private Button addFieldButton() {
        Button add = new Button("Add field", new FontIcon(Feather.PLUS));
        add.getStyleClass().addAll("flat", "add-field");
        add.setAccessibleText("Add to " + field.name());
        add.setOnAction(event -> Pickers.addition(field, add));
        VBox.setMargin(add, new Insets(2, 0, 0, ARROW - 6));
        refreshers.add(() -> add.setDisable(!field.isEditable()));
        return add;
    }

    private void refreshPager() {
        boolean paged = field.children().isPaged();
        if (paged && pager == null) {
            pager = new Pager(field);
            VBox.setMargin(pager, new Insets(1, MENU, 1, indent(depth + 1) + ARROW));
            getChildren().add(getChildren().indexOf(messages.node()) + 1, pager);
        }
        if (pager != null) {
            pager.refresh();
            Widgets.present(pager, paged);
        }
    }

    private static double indent(int depth) {
        return Math.min(depth, MAX_INDENTS) * INDENT;
    }

    private static ColumnConstraints column(double percent) {
        ColumnConstraints column = new ColumnConstraints(0, 1, Double.MAX_VALUE);
        column.setPercentWidth(percent);
        column.setHgrow(Priority.ALWAYS);
        return column;
    }
}
