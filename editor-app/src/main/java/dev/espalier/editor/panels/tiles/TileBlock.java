package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileGrid.Cell;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A copy of what a selection holds, where it lay. It is not changed.
 *
 * @param outline the selected cells, on the layer in which they were selected
 */
record TileBlock(Slice outline, List<Slice> layers, List<Member> entities) {
    /**
     * Some cells of one layer.
     *
     * @param place from the layer's space to the world
     */
    record Slice(
            String name,
            boolean numbers,
            List<TilesetResolver.Found> tilesets,
            TileGrid grid,
            Affine2D place,
            Cells cells) {
        static Slice of(TileLayerView layer, Affine2D place, Cells cells) {
            return new Slice(layer.toString(), layer.holdsNumbers(), layer.links(), layer.grid(), place, cells);
        }

        /** Visits the cell of another grid on which each of these lands when the world is transformed. */
        void land(Affine2D inWorld, TileGrid onGrid, Affine2D gridPlace, Cells.Visitor visitor) {
            Affine2D map = gridPlace.inverse().times(inWorld).times(place);
            cells.forEach((x, y, content) -> {
                double u = grid.centerX(x, y);
                double v = grid.centerY(x, y);
                Cell to = CellRegions.cellAt(onGrid, map.x(u, v), map.y(u, v));
                visitor.visit(to.x(), to.y(), content);
            });
        }

        private Slice moved(Affine2D inWorld, UnaryOperator<CellContent> change) {
            Cells moved = new Cells();
            Map<CellContent, CellContent> changed = new HashMap<>();
            land(inWorld, grid, place, (x, y, content) -> moved.set(x, y, changed.computeIfAbsent(content, change)));
            return new Slice(name, numbers, tilesets, grid, place, moved);
        }
    }

    /**
     * An entity. It goes where the middle of its picture would, and is itself neither flipped nor turned.
     *
     * @param folder the name of its parent
     * @param bounds what it covers in the world, with {@code node} still where it was lifted
     * @param dx how far flips and turns have moved it
     */
    record Member(LevelNode node, @Nullable String folder, BoundingRect bounds, double dx, double dy) {
        Member moved(Affine2D inWorld) {
            double x = bounds.centerX() + dx;
            double y = bounds.centerY() + dy;
            return new Member(
                    node, folder, bounds, inWorld.x(x, y) - bounds.centerX(), inWorld.y(x, y) - bounds.centerY());
        }
    }

    boolean isEmpty() {
        return entities.isEmpty() && cellCount() == 0;
    }

    private long cellCount() {
        return layers.stream().mapToLong(it -> it.cells.size()).sum();
    }

    /** Such as "12 cells and 2 entities". */
    String summary() {
        return DisplayText.count(cellCount(), "cell", "cells")
                + (entities.isEmpty() ? "" : " and " + DisplayText.entities(entities.size()));
    }

    /** The cell by which a pointer holds it. */
    Cell middle() {
        CellBox box = outline.cells.bounds();
        return new Cell(box.left() + (box.right() - box.left()) / 2, box.top() + (box.bottom() - box.top()) / 2);
    }

    /** The transform of the world that puts one cell of the outline on a cell of a layer. */
    Affine2D shift(Cell from, TileGrid grid, Affine2D place, Cell to) {
        TileGrid own = outline.grid;
        Affine2D scale = Affine2D.of(
                grid.centerX(to.x(), to.y()),
                grid.centerY(to.x(), to.y()),
                0,
                (double) grid.cellWidth / own.cellWidth,
                (double) grid.cellHeight / own.cellHeight);
        return place.times(scale)
                .times(outline.place
                        .inverse()
                        .shifted(-own.centerX(from.x(), from.y()), -own.centerY(from.x(), from.y())));
    }

    /** Only square cells fall on cells again after a quarter turn. */
    boolean allows(TileTurn turn) {
        return turn != TileTurn.CLOCKWISE
                || Stream.concat(Stream.of(outline), layers.stream())
                        .allMatch(it ->
                                it.grid.kind == TileGrid.Kind.ORTHOGONAL && it.grid.cellWidth == it.grid.cellHeight);
    }

    /** Flipped or turned about its own middle, as nearly as the grid allows. */
    TileBlock turned(TileTurn turn, boolean yUp) {
        TileGrid grid = outline.grid;
        BoundingRect[] middles = {BoundingRect.EMPTY};
        outline.cells.forEach(
                (x, y, mark) -> middles[0] = middles[0].union(BoundingRect.at(grid.centerX(x, y), grid.centerY(x, y))));
        Affine2D about = turn.ofPlaces(yUp)
                .shifted(middles[0].centerX(), middles[0].centerY())
                .times(Affine2D.IDENTITY.shifted(-middles[0].centerX(), -middles[0].centerY()));
        double u = grid.centerX(middle().x(), middle().y());
        double v = grid.centerY(middle().x(), middle().y());
        // A middle that lands between two cells goes one way for a wide block and back for a tall one, so four turns
        // cancel.
        double lean = middles[0].width() > middles[0].height() ? 0 : -0.01;
        Cell to =
                CellRegions.cellAt(grid, about.x(u, v) + lean * grid.cellWidth, about.y(u, v) + lean * grid.cellHeight);
        Affine2D onGrid = about.shifted(
                grid.centerX(to.x(), to.y()) - about.x(u, v), grid.centerY(to.x(), to.y()) - about.y(u, v));
        Affine2D inWorld = outline.place.times(onGrid).times(outline.place.inverse());
        return new TileBlock(
                outline.moved(inWorld, UnaryOperator.identity()),
                layers.stream()
                        .map(it -> it.moved(inWorld, it.numbers ? UnaryOperator.identity() : turn::of))
                        .toList(),
                entities.stream().map(it -> it.moved(inWorld)).toList());
    }
}
