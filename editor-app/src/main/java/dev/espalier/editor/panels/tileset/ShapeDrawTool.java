package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/**
 * Draws a collision shape on a tile, on whole pixels: a box by a drag, and a polygon or a line corner by corner. If the
 * tile is selected, all selected tiles get the shape.
 */
final class ShapeDrawTool implements SheetTool {
    private final TilesetEditorModel model;
    private final Shape.Kind kind;
    private final IntConsumer onAdded;
    private final List<Shape.Vertex> points = new ArrayList<>();
    private BoundingRect tile = BoundingRect.EMPTY;

    /** {@code onAdded} gets the new shape's position in the first selected tile. */
    ShapeDrawTool(TilesetEditorModel model, Shape.Kind kind, IntConsumer onAdded) {
        this.model = model;
        this.kind = kind;
        this.onAdded = onAdded;
    }

    private boolean isBox() {
        return kind == Shape.Kind.RECTANGLE || kind == Shape.Kind.ELLIPSE;
    }

    private Shape.Vertex pixelAt(At at) {
        return new Shape.Vertex((float) Math.max(0, Math.min(tile.width(), Math.rint(at.x() - tile.left()))), (float)
                Math.max(0, Math.min(tile.height(), Math.rint(at.y() - tile.top()))));
    }

    /** A press at a tile's corner may land just outside it, so a selected tile reaches a little further. */
    private int tileAt(At at) {
        return model.selection.get().stream()
                .filter(id -> model.selection.get().size() == 1
                        && model.layout().has(id)
                        && Objects.requireNonNull(model.layout().box(id))
                                .grown(1)
                                .contains(at.x(), at.y()))
                .findFirst()
                .orElse(model.layout().idAt(at.x(), at.y()));
    }

    @Override
    public void press(At at) {
        if (points.isEmpty()) {
            int id = tileAt(at);
            BoundingRect box = model.layout().box(id);
            if (box == null || !model.editable.get()) {
                return;
            }
            tile = box;
            if (!model.selection.get().contains(id)) {
                model.selection.set(List.of(id));
            }
        }
        Shape.Vertex point = pixelAt(at);
        if (points.size() > 1 && (point.equals(points.get(points.size() - 1)) || closes(point))) {
            finish();
        } else if (points.isEmpty() || !point.equals(points.get(0))) {
            points.add(point);
        }
    }

    private boolean closes(Shape.Vertex point) {
        return kind == Shape.Kind.POLYGON && point.equals(points.get(0));
    }

    @Override
    public void release(At at) {
        if (isBox() && !points.isEmpty()) {
            TileShape box = CollisionPreset.between(kind, points.get(0), pixelAt(at));
            points.clear();
            if (box.width() > 0 && box.height() > 0) {
                add(box);
            }
        }
    }

    private void finish() {
        if (points.size() >= (kind == Shape.Kind.POLYGON ? 3 : 2)) {
            TileShape path = TileShape.path(kind, points);
            points.clear();
            add(path);
        }
    }

    private void add(TileShape shape) {
        model.editSelected("Draw a collision shape", it -> it.withShapes(TilesetWidgets.appended(it.shapes(), shape)));
        model.selectedTiles().stream()
                .findFirst()
                .ifPresent(it -> onAdded.accept(it.shapes().size() - 1));
    }

    @Override
    public boolean key(KeyCode code) {
        if (points.isEmpty() || isBox() || (code != KeyCode.ENTER && code != KeyCode.BACK_SPACE)) {
            return false;
        }
        if (code == KeyCode.ENTER) {
            finish();
        } else {
            points.remove(points.size() - 1);
        }
        return true;
    }

    @Override
    public boolean cancel() {
        boolean drawing = !points.isEmpty();
        points.clear();
        return drawing;
    }

    @Override
    public void paint(SheetPainter painter, @Nullable At pointer) {
        if (!points.isEmpty()) {
            List<Shape.Vertex> all = pointer == null ? points : TilesetWidgets.appended(points, pixelAt(pointer));
            TileShape shape = isBox()
                    ? CollisionPreset.between(kind, all.get(0), all.get(all.size() - 1))
                    : TileShape.path(kind, all);
            TileShapePainter.paint(painter, tile, shape, Color.WHITE);
            TileShapePainter.paintHandles(painter, tile, shape);
        }
    }

    @Override
    public String advice() {
        return isBox()
                ? "Drag inside a tile. If it is selected, every selected tile gets the shape."
                : "Click each corner, and press Enter or click the last one again. Backspace takes one back.";
    }
}
