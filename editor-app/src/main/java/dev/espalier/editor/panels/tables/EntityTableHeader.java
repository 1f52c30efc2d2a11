package dev.espalier.editor.panels.tables;

import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.internal.values.ValueTrees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Cursor;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A table's header, which also knows each column's position. A click sorts, and a drag on an edge resizes. */
final class EntityTableHeader extends Pane {
    private static final double HEIGHT = 26;
    private static final double CHARACTER = 8.2;
    private static final double GRIP = 8;

    private final EntityTableModel model;
    private final ToIntFunction<EntityTableColumn> longestText;
    private final Runnable resized;
    private final Map<String, Double> widths = new HashMap<>();
    private final List<Label> titles = new ArrayList<>();
    private final List<Region> grips = new ArrayList<>();
    private final Rectangle clip = new Rectangle(0, HEIGHT);
    private List<EntityTableColumn> columns = List.of();
    private String sort = "";
    private double[] edges = {0};
    private double offset;

    /** A new column is made wide enough for the characters that {@code longestText} counts. */
    EntityTableHeader(EntityTableModel model, ToIntFunction<EntityTableColumn> longestText, Runnable resized) {
        this.model = model;
        this.longestText = longestText;
        this.resized = resized;
        getStyleClass().add("table-header");
        setMinSize(0, HEIGHT);
        setPrefSize(0, HEIGHT);
        clip.widthProperty().bind(widthProperty());
        setClip(clip);
    }

    List<EntityTableColumn> columns() {
        return columns;
    }

    double left(int column) {
        return edges[column] - offset;
    }

    double width(int column) {
        return edges[column + 1] - edges[column];
    }

    double totalWidth() {
        return edges[columns.size()];
    }

    /** The column at a place on screen, or -1. */
    int columnAt(double x) {
        for (int column = 0; column < columns.size(); column++) {
            if (x < left(column + 1)) {
                return column;
            }
        }
        return -1;
    }

    void setOffset(double scrolled) {
        offset = Math.round(scrolled);
        place();
    }

    /** Catches up with the model's columns and order. */
    void update() {
        String now = String.valueOf(model.sort());
        if (!model.columns().equals(columns) || !now.equals(sort)) {
            columns = model.columns();
            sort = now;
            titles.clear();
            grips.clear();
            columns.forEach(this::add);
            getChildren().setAll(titles);
            getChildren().addAll(grips);
        }
        if (model.isFresh() && model.size() > 0) {
            columns.forEach(column -> widths.computeIfAbsent(column.key(), key -> fit(column)));
        }
        place();
    }

    private void add(EntityTableColumn column) {
        Label title = new Label(DisplayText.oneLine(column.title()));
        title.getStyleClass().add("column-title");
        title.setAlignment(column.look() == EntityTableColumn.CellStyle.NUMBER ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT);
        title.setContentDisplay(
                column.look() == EntityTableColumn.CellStyle.NUMBER ? ContentDisplay.LEFT : ContentDisplay.RIGHT);
        title.setAccessibleRole(AccessibleRole.BUTTON);
        title.setAccessibleText("Sort by " + column.title());
        title.setManaged(false);
        if (sort.equals(column.key()) || sort.equals("-" + column.key())) {
            title.setGraphic(new FontIcon(sort.startsWith("-") ? Feather.ARROW_DOWN : Feather.ARROW_UP));
        }
        if (!column.component().isEmpty()) {
            String kind = column.look() == EntityTableColumn.CellStyle.TAG
                    ? "tag"
                    : column.kind().toString();
            title.setTooltip(new Tooltip((ValueTrees.place(column.component(), column.path()) + ": " + kind
                            + (column.readOnly() ? ", read-only" : "") + "\n" + column.tooltip())
                    .strip()));
        }
        title.setOnMouseClicked(click -> {
            if (click.getButton() == MouseButton.PRIMARY) {
                model.cycleSort(column);
            }
        });

        int index = titles.size();
        Region grip = new Region();
        grip.setManaged(false);
        grip.setCursor(Cursor.H_RESIZE);
        grip.setOnMouseDragged(drag -> resize(column, grip.getLayoutX() + drag.getX() - left(index)));
        grip.setOnMouseClicked(click -> {
            if (click.getClickCount() == 2) {
                resize(column, fit(column));
            }
        });
        titles.add(title);
        grips.add(grip);
    }

    private double fit(EntityTableColumn column) {
        int least = switch (column.look()) {
            case NAME -> 14;
            case CHECK, TAG -> 3;
            default -> 8;
        };
        int characters = Math.max(column.title().length() + 2, Math.max(least, longestText.applyAsInt(column) + 1));
        return Math.ceil(Math.min(characters, 36) * CHARACTER + 16);
    }

    private void resize(EntityTableColumn column, double width) {
        widths.put(column.key(), Math.max(32, Math.rint(width)));
        place();
        resized.run();
    }

    private void place() {
        edges = new double[columns.size() + 1];
        for (int i = 0; i < columns.size(); i++) {
            Double width = widths.get(columns.get(i).key());
            edges[i + 1] = edges[i] + (width == null ? fit(columns.get(i)) : width);
            titles.get(i).resizeRelocate(left(i), 0, width(i), HEIGHT);
            grips.get(i).resizeRelocate(left(i + 1) - GRIP / 2, 0, GRIP, HEIGHT);
        }
    }
}
