package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The usual ways to lay out one terrain's tiles on a sheet, each as the {@link TerrainPatterns} of its rows. */
enum TerrainTemplate {
    BLOCK("3×3", "A block of 3 × 3 tiles", TerrainSet.Kind.EDGE, "20 84 80 / 21 85 81 / 5 69 65"),
    EDGES(
            "16 tiles",
            "16 tiles: a block, a column to its right and a row below",
            TerrainSet.Kind.EDGE,
            "20 84 80 16 / 21 85 81 17 / 5 69 65 1 / 4 68 64 0"),
    EDGES_COLUMN_FIRST(
            "16 tiles",
            "16 tiles: a column, a block to its right and a row below",
            TerrainSet.Kind.EDGE,
            "16 20 84 80 / 17 21 85 81 / 1 5 69 65 / 0 4 68 64"),
    DUAL_GRID(
            "Dual grid",
            "A dual grid of 4 × 4 tiles",
            TerrainSet.Kind.CORNER,
            "32 10 168 40 / 136 42 170 162 / 2 130 138 160 / . 8 34 128"),
    BLOB(
            "47 tiles",
            "47 tiles in 12 columns",
            TerrainSet.Kind.MIXED,
            "16 20 84 80 213 92 116 87 28 125 124 112 / 17 21 85 81 29 127 253 113 31 119 . 245"
                    + " / 1 5 69 65 23 223 247 209 95 255 221 241 / 0 4 68 64 117 71 197 93 7 199 215 193"),
    BLOB_SQUARE(
            "47 tiles",
            "47 tiles in 7 columns",
            TerrainSet.Kind.MIXED,
            "0 4 92 124 116 80 . / 16 20 87 223 241 21 64 / 29 117 85 71 221 125 112 / 31 253 113 28 127 247 209"
                    + " / 23 199 213 95 255 245 81 / 5 84 93 119 215 193 17 / . 1 7 197 69 68 65");

    /** The set and the terrain that a template went to. */
    record Target(String set, int terrain) {}

    final String title;
    final String description;
    final TerrainSet.Kind kind;

    private final String layout;

    TerrainTemplate(String title, String description, TerrainSet.Kind kind, String layout) {
        this.title = title;
        this.description = description;
        this.kind = kind;
        this.layout = layout;
    }

    int rows() {
        return layout.split(" / ", -1).length;
    }

    int columns() {
        return layout.split(" / ", -1)[0].split(" ", -1).length;
    }

    /** The marks of a terrain in each of its cells that has a tile. */
    Map<TileGrid.Cell, TerrainTile> marks(int terrain) {
        Map<TileGrid.Cell, TerrainTile> marks = new LinkedHashMap<>();
        String[] patterns = layout.split("[ /]+", -1);
        int columns = columns();
        for (int i = 0; i < patterns.length; i++) {
            if (!patterns[i].equals(".")) {
                marks.put(
                        new TileGrid.Cell(i % columns, i / columns),
                        TerrainPatterns.marked(
                                TerrainTile.blank("", i),
                                kind,
                                Integer.parseInt(patterns[i]),
                                terrain,
                                0,
                                this == DUAL_GRID ? 0 : terrain));
            }
        }
        return marks;
    }

    boolean fits(SheetLayout sheet) {
        return columns() <= sheet.columns() && rows() <= sheet.rows();
    }

    /** Its top left cell for a pointer, moved as far as it takes to lie on the sheet. */
    TileGrid.Cell cornerAt(SheetLayout sheet, double x, double y) {
        return new TileGrid.Cell(
                Math.max(0, Math.min(sheet.columns() - columns(), sheet.columnAt(x))),
                Math.max(0, Math.min(sheet.rows() - rows(), sheet.rowAt(y))));
    }

    /**
     * Marks the tiles under it. They go to the chosen terrain if that has no tiles elsewhere, and otherwise to a new
     * one, so that a second template makes a second terrain. A tile that has collision shapes keeps them.
     */
    Target drop(
            TilesetData before,
            TilesetDraft draft,
            SheetLayout sheet,
            TileGrid.Cell corner,
            Target chosen,
            boolean solid) {
        Set<Integer> covered = new HashSet<>();
        marks(1).keySet().forEach(cell -> covered.add(sheet.id(corner.x() + cell.x(), corner.y() + cell.y())));
        Target target = target(before, draft, covered, chosen);
        marks(target.terrain).forEach((cell, marks) -> {
            int id = sheet.id(corner.x() + cell.x(), corner.y() + cell.y());
            draft.changeMarks(target.set, id, old -> new TerrainTile(target.set, id, marks.marks()));
            if (solid) {
                List<TileShape> shapes = solidShapes(marks, sheet.cell(0, 0));
                draft.changeTile(id, tile -> tile.shapes().isEmpty() ? tile.withShapes(shapes) : tile);
            }
        });
        return target;
    }

    private Target target(TilesetData before, TilesetDraft draft, Set<Integer> covered, Target chosen) {
        boolean dualGrid = this == DUAL_GRID;
        TerrainSet set = before.terrainSet(chosen.set);
        List<TerrainTile> elsewhere = before.terrainTiles(chosen.set).stream()
                .filter(tile -> !covered.contains(tile.id()))
                .toList();
        if (set != null && elsewhere.isEmpty()) {
            draft.changeSet(chosen.set, it -> it.withKind(kind, dualGrid));
            draft.changeAllMarks(chosen.set, tile -> TerrainTile.blank(tile.set(), tile.id()));
        } else if (set == null || dualGrid || set.kind() != kind || !TerrainPatterns.hasMiddles(before, set)) {
            return new Target(draft.addSet(kind, dualGrid).name(), 1);
        }
        boolean free = set.terrains().stream().anyMatch(it -> it.id() == chosen.terrain)
                && elsewhere.stream().noneMatch(tile -> tile.marks().contains(chosen.terrain));
        return free ? chosen : new Target(chosen.set, draft.addTerrain(chosen.set));
    }

    /** The whole tile, or of a tile with no middle the quarters that have a terrain, joined where they can be. */
    static List<TileShape> solidShapes(TerrainTile marks, BoundingRect tile) {
        float width = (float) tile.width();
        float height = (float) tile.height();
        List<TileShape> shapes = new ArrayList<>();
        for (int dy = -1; dy <= 1; dy += 2) {
            boolean left = marks.at(0, 0) != 0 || marks.at(-1, dy) != 0;
            boolean right = marks.at(0, 0) != 0 || marks.at(1, dy) != 0;
            float x = left ? 0 : width / 2;
            float across = left && right ? width : width / 2;
            if (!left && !right) {
                continue;
            }
            if (!shapes.isEmpty() && shapes.get(0).x() == x && shapes.get(0).width() == across) {
                shapes.set(0, TileShape.box(Shape.Kind.RECTANGLE, x, 0, across, height));
            } else {
                shapes.add(TileShape.box(Shape.Kind.RECTANGLE, x, dy < 0 ? 0 : height / 2, across, height / 2));
            }
        }
        return shapes;
    }
}
