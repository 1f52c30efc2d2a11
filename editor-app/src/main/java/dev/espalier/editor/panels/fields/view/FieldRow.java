package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.CollectionEdits;
import dev.espalier.editor.panels.fields.FieldChildren;
import dev.espalier.editor.panels.fields.FieldExpansion;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.FieldModel.Role;
import dev.espalier.editor.panels.fields.FieldShape;
import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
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
public final class FieldRow extends VBox implements FieldListRow {
    private static final double LABEL_PERCENT = 38;
    private static final double INDENT = 10;
    private static final int MAX_INDENTS = 5;
    private static final double ARROW = 16;
    private static final double MENU = 20;

    private final FieldModel field;
    private final int depth;
    private final ChangeHighlighter flashes;
    private final FieldMessageLine messages;
    private final List<Runnable> refreshers = new ArrayList<>();
    private @Nullable FieldShape shape;
    private @Nullable Node main;
    private @Nullable CollectionPager pager;
    private @Nullable FieldExpansion expansion;

    public FieldRow(FieldModel field, int depth, ChangeHighlighter flashes) {
        this.field = field;
        this.depth = depth;
        this.flashes = flashes;
        messages = new FieldMessageLine(List.of(field));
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
            refocus = FocusTraversal.isIn(this);
            shape = field.shape();
            build();
        }
        refreshers.forEach(Runnable::run);
        messages.refresh();
        refreshPager();
        refreshExpansion();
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
        expansion = field.expansion();
        getChildren().clear();
        if (!headless) {
            getChildren()
                    .add(line(
                            beside
                                    ? new FieldEditor(Widgets.stretch(list), list, () -> {})
                                    : FieldEditorFactory.of(field)));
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
        List<FieldModel> parts = field.children().shown();
        return parts.size() == 2 && parts.stream().allMatch(part -> part.label().length() <= 2);
    }

    private GridPane line(FieldEditor editor) {
        main = editor.main();
        FieldLabel label = new FieldLabel(field, () -> {
            if (canFold()) {
                toggle();
            } else {
                focus();
            }
        });
        ChangeHighlighter.Mark mark = flashes.new Mark(field);
        HBox left = new HBox(Widgets.stretch(label));
        boolean leaf = expansion == null
                && field.shape().type() == null
                && !field.shape().isCollection()
                && field.role() != Role.PAIR;
        if (!leaf) {
            left.getChildren().add(0, arrow());
        }
        left.getStyleClass().add("lead");
        left.setPadding(new Insets(0, 4, 0, indent(depth) + (leaf ? ARROW : 0)));
        HBox right = FieldEditor.row(editor.node());
        if (CollectionEdits.position(field) >= 0) {
            ReorderHandle grip = new ReorderHandle(field, this);
            left.getChildren().add(grip);
            refreshers.add(() -> grip.setVisible(isRearrangeable()));
        }
        if (CollectionEdits.canRemove(field) && field.role() != Role.UNTYPED) {
            Button remove =
                    Widgets.toolButton(Feather.MINUS, "Remove " + field.name(), () -> CollectionEdits.remove(field));
            right.getChildren().add(remove);
            refreshers.add(() -> remove.setDisable(!isRearrangeable()));
        }
        refreshers.add(drawButton(right));
        Button more = Widgets.toolButton(null, field.name() + " menu", () -> {});
        more.getStyleClass().add("more");
        // Tab goes from one number straight to the next.
        more.setFocusTraversable(!KindQueries.isPrimitive(field.kind()) || CollectionEdits.canRemove(field));
        more.setOnAction(event -> FieldMenu.of(field, more, label::rename).show(more, Side.BOTTOM, 0, 0));
        right.getChildren().add(more);
        refreshers.addAll(List.of(editor.refresh(), label::refresh, mark::refresh));

        GridPane line = new GridPane();
        line.getStyleClass().add("line");
        line.getColumnConstraints().addAll(column(LABEL_PERCENT), column(100 - LABEL_PERCENT));
        // Each node costs a style match, and most rows are never pointed at.
        Widgets.onFirstVisit(line, () -> more.setGraphic(new FontIcon(Feather.MORE_VERTICAL)));
        line.add(mark, 0, 0, 2, 1);
        line.add(left, 0, 0);
        line.add(right, 1, 0);
        FieldMenu.offer(line, field, more, label::rename);
        return line;
    }

    /** Returns what refreshes the button. Few fields can be drawn, so it is made when it is first needed. */
    private Runnable drawButton(HBox line) {
        List<Button> made = new ArrayList<>();
        return () -> {
            boolean drawable = field.drawing().isPresent();
            if (drawable && made.isEmpty()) {
                made.add(Widgets.toolButton(
                        Feather.EDIT_2,
                        "Draw " + field.name() + " in the viewport",
                        () -> field.drawing().ifPresent(Runnable::run)));
                line.getChildren().addAll(1, made);
            }
            made.forEach(button -> Widgets.present(button, drawable));
        };
    }

    private boolean isRearrangeable() {
        return field.host().isEditable() && !field.isReadOnly();
    }

    private boolean canFold() {
        return expansion != null ? expansion.canOpen() : field.children().canFold();
    }

    private boolean isOpen() {
        return expansion != null ? expansion.isOpen() : field.children().isOpen();
    }

    private void toggle() {
        if (expansion != null) {
            expansion.setOpen(!isOpen());
        } else {
            field.children().setOpen(!isOpen());
        }
    }

    private void refreshExpansion() {
        if (expansion != null && expansion.isOpen() != getChildren().contains(expansion.content())) {
            if (expansion.isOpen()) {
                VBox.setMargin(expansion.content(), new Insets(0, 0, 0, indent(depth)));
                getChildren().add(expansion.content());
            } else {
                getChildren().remove(expansion.content());
            }
        }
    }

    private Button arrow() {
        FontIcon icon = new FontIcon(Feather.CHEVRON_RIGHT);
        Button arrow = Widgets.toolButton(null, "Open or close " + field.name(), this::toggle);
        arrow.setGraphic(icon);
        arrow.getStyleClass().add("fold");
        refreshers.add(() -> {
            arrow.setVisible(canFold());
            Widgets.setIcon(icon, canFold() && isOpen() ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
        });
        return arrow;
    }

    private Button addFieldButton() {
        Button add = new Button("Add field", new FontIcon(Feather.PLUS));
        add.getStyleClass().addAll("flat", "add-field");
        add.setAccessibleText("Add to " + field.name());
        add.setOnAction(event -> FieldPickers.addition(field, add));
        VBox.setMargin(add, new Insets(2, 0, 0, ARROW - 6));
        refreshers.add(() -> add.setDisable(!field.isEditable()));
        return add;
    }

    private void refreshPager() {
        boolean paged = field.children().isPaged();
        if (paged && pager == null) {
            pager = new CollectionPager(field.name(), FieldChildren.PAGE, field.children()::turnTo, field::explain);
            VBox.setMargin(pager, new Insets(1, MENU, 1, indent(depth + 1) + ARROW));
            getChildren().add(getChildren().indexOf(messages.node()) + 1, pager);
        }
        if (pager != null) {
            pager.show(
                    field.children().first(),
                    field.children().shown().size(),
                    field.children().count());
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
