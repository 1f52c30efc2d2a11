package dev.espalier.editor.panels.viewport.offscreen;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.level.cells.CellRuns;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.editor.document.session.ChangeMarks.Mark;
import dev.espalier.editor.document.session.ChangeMarks.Meaning;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.merge.SceneDifference;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Works out where in the world two versions of a scene differ. It blocks. */
public final class ChangeOutlines {
    private final List<Mark> marks = new ArrayList<>();

    private ChangeOutlines() {}

    /**
     * Outlines the entities and the cells that the differences name.
     *
     * @param changed the meaning for what both versions have
     */
    public static List<Mark> between(
            LevelImporter.Read other, LevelImporter.Read shown, List<SceneDifference> found, Meaning changed) {
        Set<String> ids = new HashSet<>();
        Map<String, List<Value>> painted = new HashMap<>();
        for (SceneDifference each : found) {
            if (each.entity() != null && each.details().get("cells") instanceof Value.Struct cells) {
                painted.computeIfAbsent(each.entity(), first -> new ArrayList<>())
                        .add(cells);
            } else if (each.entity() != null) {
                ids.add(each.entity());
            }
        }
        if (ids.isEmpty() && painted.isEmpty()) {
            return List.of();
        }
        ChangeOutlines outlines = new ChangeOutlines();
        try (DrawableLevel before = new DrawableLevel(other);
                DrawableLevel after = new DrawableLevel(shown)) {
            Map<String, BoundingRect> was = before.placesOf(ids);
            Map<String, BoundingRect> is = after.placesOf(ids);
            was.forEach((id, place) -> {
                if (!place.equals(is.get(id))) {
                    outlines.marks.add(new Mark(Meaning.OTHER_VERSION, place.corners(Affine2D.IDENTITY)));
                }
            });
            is.forEach((id, place) -> outlines.marks.add(new Mark(
                    was.containsKey(id) || changed == Meaning.CONFLICT ? changed : Meaning.ADDED,
                    place.corners(Affine2D.IDENTITY))));
            Map<Entity, TileGrid> grids = new HashMap<>();
            after.world.each(IntGrid.class, (entity, numbers) -> grids.put(entity, numbers.grid));
            after.world.each(TileLayer.class, (entity, layer) -> grids.put(entity, layer.grid));
            grids.forEach((entity, grid) -> outlines.addCells(
                    painted.getOrDefault(after.idOf(entity), List.of()),
                    grid,
                    DrawableLevel.affine(WorldTransform.of(after.world, entity)),
                    changed));
        }
        return outlines.marks;
    }

    /** Square cells that follow one another in a row get one outline. */
    private void addCells(List<Value> allRuns, TileGrid grid, Affine2D place, Meaning meaning) {
        SortedSet<TileGrid.Cell> cells =
                new TreeSet<>(Comparator.comparingInt(TileGrid.Cell::y).thenComparingInt(TileGrid.Cell::x));
        allRuns.forEach(runs -> CellRuns.read(runs, (x, y, content) -> cells.add(new TileGrid.Cell(x, y))));
        boolean square = grid.kind == TileGrid.Kind.ORTHOGONAL;
        for (TileGrid.Cell cell : cells) {
            if (square && cells.contains(new TileGrid.Cell(cell.x() - 1, cell.y()))) {
                continue;
            }
            int more = 0;
            while (square && cells.contains(new TileGrid.Cell(cell.x() + more + 1, cell.y()))) {
                more++;
            }
            double[][] own = GridGeometry.outline(grid);
            double[][] corners = new double[2][own[0].length];
            for (int i = 0; i < own[0].length; i++) {
                double x = own[0][i] + grid.centerX(cell.x() + (own[0][i] > 0 ? more : 0), cell.y());
                double y = own[1][i] + grid.centerY(cell.x(), cell.y());
                corners[0][i] = place.x(x, y);
                corners[1][i] = place.y(x, y);
            }
            marks.add(new Mark(meaning, corners));
        }
    }
}
