package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TilesetData;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What makes a layer follow a terrain set without changing any of its tiles.
 *
 * @param values the terrains that its tiles show
 * @param hand the cells of the settings, which keep each tile that the set would not have chosen
 */
public record TerrainAdoption(AutoTiles settings, Cells values, Cells hand) {
    /**
     * Throws {@link IllegalArgumentException} if the set cannot be used, with a message for the user.
     *
     * @param tileset the position of the tileset that has the set
     * @param hand the cells of the layer's present {@code AutoTiles}, whose hand tiles stay so; empty if it has none
     */
    public static TerrainAdoption of(
            Cells tiles, Cells hand, TileGrid grid, List<@Nullable TilesetData> tilesets, int tileset, String setName) {
        AutoTiles settings = new AutoTiles();
        settings.terrainSet = setName;
        settings.terrainTileset = tileset;
        CellBox bounds = tiles.bounds();
        if (bounds.left() == 0 && bounds.top() == 0 && bounds.area() == tiles.size()) {
            settings.columns = bounds.right() + 1;
            settings.rows = bounds.bottom() + 1;
        }
        TilingSetup setup = new TilingSetup(settings, grid, null, tilesets, List.of());
        TerrainSet set = terrainOf(LayerTiler.of(setup)).set;
        Cells above = HandTiles.withoutKept(hand);
        Cells beneath = without(tiles, above);
        if (set.kind() == TerrainSet.Kind.CORNER && !set.dualGrid()) {
            settings.painted = AutoTiles.Painted.CORNERS;
        }
        ValueReader reader = new ValueReader(setup, beneath);
        if (set.kind() != TerrainSet.Kind.CORNER && !GridGeometry.isStaggered(grid) && reader.losesMarks()) {
            settings.painted = AutoTiles.Painted.HALF_CELLS;
            reader = new ValueReader(setup, beneath);
        }
        return new TerrainAdoption(settings, reader.values, reader.kept(above));
    }

    private static TerrainTiler terrainOf(LayerTiler tiler) {
        if (!tiler.faults().isEmpty()) {
            throw new IllegalArgumentException(tiler.faults().get(0));
        }
        return Objects.requireNonNull(tiler.terrain());
    }

    private static Cells without(Cells tiles, Cells above) {
        Cells rest = tiles.copy();
        above.forEach((x, y, hand) -> {
            CellContent all = tiles.get(x, y);
            int left = all == null ? 0 : all.parts().size() - hand.parts().size();
            rest.set(
                    x,
                    y,
                    all == null || left <= 0
                            ? null
                            : new CellContent(all.parts().subList(0, left)));
        });
        return rest;
    }

    /** Reads the values from the tiles, for one way of painting. */
    private static final class ValueReader {
        private static final List<Integer> CORNERS = List.of(0, 2, 6, 8);

        final Cells values = new Cells();

        private final Cells tiles;
        private final LayerTiler tiler;
        private final TerrainTiler terrain;
        private final int tileset;
        private final Map<Integer, TerrainTile> marked = new HashMap<>();
        private final Map<Integer, CellContent> numbers = new HashMap<>();

        ValueReader(TilingSetup setup, Cells tiles) {
            this.tiles = tiles;
            tiler = LayerTiler.of(setup);
            terrain = terrainOf(tiler);
            tileset = setup.settings().terrainTileset;
            Objects.requireNonNull(setup.tileset(tileset))
                    .terrainTiles(terrain.set.name())
                    .forEach(tile -> marked.put(tile.id(), tile));
            tiles.forEach(this::read);
            if (terrain.lattice.paintsCorners() && terrain.choices.graph.orBase(0) != 0) {
                spreadUnderOtherTiles();
            }
        }

        /** In a set that covers the ground, tiles of no terrain, such as a rock, are taken to lie on the nearest one. */
        private void spreadUnderOtherTiles() {
            Deque<TileGrid.Cell> open = new ArrayDeque<>();
            tiles.forEach((x, y, content) -> {
                if (marksOf(content) == null) {
                    open.add(new TileGrid.Cell(x, y));
                }
            });
            while (!open.isEmpty()) {
                TileGrid.Cell cell = open.remove();
                if (tiles.get(cell.x(), cell.y()) != null && completeCorners(cell.x(), cell.y())) {
                    for (int place = 0; place < TerrainMarks.PLACES; place++) {
                        int right = TerrainMarks.dx(place);
                        int down = TerrainMarks.dy(place);
                        open.add(new TileGrid.Cell(
                                terrain.lattice.column(cell.x(), cell.y(), right, down),
                                terrain.lattice.row(cell.x(), cell.y(), right, down)));
                    }
                }
            }
        }

        /** Gives a cell's empty corners the terrain of one of its others, and says whether any changed. */
        private boolean completeCorners(int x, int y) {
            int before = values.size();
            int known = 0;
            for (int place : CORNERS) {
                CellContent value =
                        values.get(terrain.lattice.valueColumn(x, y, place), terrain.lattice.valueRow(x, y, place));
                known = value == null ? known : value.top().id();
            }
            for (int place : CORNERS) {
                note(terrain.lattice.valueColumn(x, y, place), terrain.lattice.valueRow(x, y, place), known);
            }
            return values.size() > before;
        }

        private int @Nullable [] marksOf(@Nullable CellContent content) {
            for (Part part : content == null ? List.<Part>of() : content.parts()) {
                TerrainTile tile = part.tileset() == tileset ? marked.get(part.id()) : null;
                if (tile != null) {
                    return TerrainMarks.of(tile, terrain.set.kind(), part);
                }
            }
            return null;
        }

        private void read(int x, int y, CellContent content) {
            int[] marks = marksOf(content);
            if (marks == null) {
                return;
            }
            if (terrain.lattice.paintsWholeTiles()) {
                int top = 0;
                for (int mark : marks) {
                    top = terrain.choices.graph.lower(top, mark) == top ? mark : top;
                }
                note(x, y, marks[TerrainMarks.MIDDLE] != 0 ? marks[TerrainMarks.MIDDLE] : top);
                return;
            }
            for (int place = 0; place < marks.length; place++) {
                if (TerrainMarks.isShared(terrain.set.kind(), place)) {
                    note(terrain.lattice.valueColumn(x, y, place), terrain.lattice.valueRow(x, y, place), marks[place]);
                }
            }
        }

        /** Where two tiles disagree, the first one counts. */
        private void note(int x, int y, int value) {
            if (value != 0 && CellBox.ALL.contains(x, y) && values.get(x, y) == null) {
                values.set(x, y, numbers.computeIfAbsent(value, CellContent::of));
            }
        }

        /** Whether a tile that names no terrain as its own has sides that whole painted cells would not give it. */
        boolean losesMarks() {
            boolean[] lost = {false};
            eachCell((x, y, chosen) -> {
                int[] marks = marksOf(tiles.get(x, y));
                if (marks != null && marks[TerrainMarks.MIDDLE] == 0) {
                    int[] wanted = terrain.wanted.clone();
                    Arrays.setAll(
                            wanted,
                            place -> TerrainMarks.isShared(terrain.set.kind(), place)
                                    ? terrain.choices.graph.orBase(terrain.wanted[place])
                                    : 0);
                    lost[0] |= !Arrays.equals(marks, wanted);
                }
            });
            return lost[0];
        }

        Cells kept(Cells above) {
            Cells kept = above.copy();
            eachCell((x, y, chosen) -> {
                CellContent content = tiles.get(x, y);
                List<Part> parts = content == null ? List.of() : content.parts();
                if (!parts.equals(chosen)) {
                    List<Part> all = new ArrayList<>(parts);
                    all.add(Part.of(0, TerrainMarks.checksum(terrain.wanted)));
                    all.addAll(HandTiles.above(above.get(x, y)));
                    kept.set(x, y, new CellContent(all));
                }
            });
            return kept;
        }

        private void eachCell(ChoiceVisitor visitor) {
            TilingInput input = TilingInput.of(values);
            List<Part> chosen = new ArrayList<>();
            for (CellMask.Block block : tiler.everywhere(input, tiles).blocks()) {
                CellBox box = block.bounds();
                ValueWindow window = tiler.window(input, box);
                for (int y = box.top(); y <= box.bottom(); y++) {
                    for (int x = box.left(); x <= box.right(); x++) {
                        chosen.clear();
                        terrain.stack(window, x, y, null, chosen);
                        visitor.visit(x, y, chosen);
                    }
                }
            }
        }
    }

    /** Hears what the terrain set would put in a cell. */
    private interface ChoiceVisitor {
        void visit(int x, int y, List<Part> chosen);
    }
}
