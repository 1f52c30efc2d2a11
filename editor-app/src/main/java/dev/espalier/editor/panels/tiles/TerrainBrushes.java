package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.rules.TerrainAdoption;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes up the brush of a terrain. A layer that does not follow its set yet is first made to, keeping its tiles. */
final class TerrainBrushes {
    private static final String LABEL = "terrain";

    /** A brush that waits for the viewport to show the grid that it paints. */
    private record Awaited(TileLayerView layer, int tileset, String set, int terrain) {}

    private final TilesModel model;
    private @Nullable Awaited awaited;

    TerrainBrushes(TilesModel model) {
        this.model = model;
        model.onChange(this::takeUpAwaited);
    }

    /** Whether a layer follows a set of its tileset at this position. */
    static boolean follows(TileLayerView layer, int tileset, String set) {
        AutoLayer automatic = layer.mirror.automatic;
        TerrainSet followed = automatic == null ? null : automatic.setup().terrainSet();
        return automatic != null
                && followed != null
                && automatic.values() != null
                && automatic.setup().settings().terrainTileset == tileset
                && set.equals(followed.name());
    }

    void use(TileLayerView layer, int tileset, TerrainSet set, int terrain) {
        boolean busy = awaited != null && awaited.layer.equals(layer) && awaited.set.equals(set.name());
        awaited = new Awaited(layer, tileset, set.name(), terrain);
        String refusal = model.refusal(layer);
        if (follows(layer, tileset, set.name())) {
            nameTerrains(layer, set);
            takeUpAwaited();
        } else if (refusal != null) {
            awaited = null;
            model.session.announce(refusal);
        } else if (!busy) {
            String label = "Use the terrains of " + set.name() + " in " + layer;
            CompletableFuture<?> adopting = adopt(layer, tileset, set)
                    .thenCompose(edits -> model.session.edit(label, edits))
                    .whenComplete((result, failure) -> awaited = failure == null ? awaited : null);
            model.session.expectStep(adopting);
            model.session.reportFailure(label, adopting);
        }
    }

    private void takeUpAwaited() {
        Awaited it = awaited;
        TileLayerView grid = it == null || !follows(it.layer, it.tileset, it.set) ? null : model.sourceGridOf(it.layer);
        if (it != null && grid != null) {
            awaited = null;
            model.choose(grid);
            model.paintWith(TileStamp.of(CellContent.of(it.terrain)));
        }
    }

    private static List<IntGrid.Meaning> meanings(TerrainSet set) {
        return set.terrains().stream()
                .map(it -> new IntGrid.Meaning(it.id(), it.name(), it.color()))
                .toList();
    }

    /** The values of a grid. Those that are terrains have the names and colours that their set has now. */
    static List<IntGrid.Meaning> valuesOf(TileLayerView grid) {
        Map<Integer, IntGrid.Meaning> values = new LinkedHashMap<>();
        grid.meanings().forEach(it -> values.putIfAbsent(it.value(), it));
        for (AutoLayer follower : grid.mirror.followers) {
            TerrainSet set = follower.setup().terrainSet();
            if (set != null && grid.mirror.equals(follower.values())) {
                meanings(set).forEach(it -> values.put(it.value(), it));
            }
        }
        return List.copyOf(values.values());
    }

    /** Gives the grid a name and a colour for each terrain that the set has gained. */
    private void nameTerrains(TileLayerView layer, TerrainSet set) {
        TileLayerView grid = model.sourceGridOf(layer);
        if (grid == null || model.refusal(grid) != null) {
            return;
        }
        IntGrid named = new IntGrid();
        named.meanings.addAll(grid.meanings());
        meanings(set).stream()
                .filter(it -> grid.meanings().stream().noneMatch(known -> known.value() == it.value()))
                .forEach(named.meanings::add);
        if (named.meanings.size() > grid.meanings().size()) {
            String label = "Name the terrains in " + grid;
            Value all = TileComponentCodec.valueOf(IntGrid.class, named).get("meanings");
            model.session.reportFailure(
                    label, model.session.edit(label, List.of(TileLayerActions.set(grid, "meanings", all))));
        }
    }

    private CompletableFuture<List<Edit>> adopt(TileLayerView layer, int tileset, TerrainSet set) {
        AutoLayer old = layer.mirror.automatic;
        List<@Nullable TilesetData> tilesets = new ArrayList<>();
        layer.links().forEach(link -> tilesets.add(link.data()));
        TileGrid grid = layer.grid();
        CompletableFuture<Cells> hand = old == null
                ? CompletableFuture.completedFuture(new Cells())
                : old.hand().readWorld(CellBox.ALL);
        return hand.thenCompose(byHand -> layer.mirror
                        .readWorld(CellBox.ALL)
                        .thenCompose(tiles -> UserFeedback.quietly(
                                progress -> TerrainAdoption.of(tiles, byHand, grid, tilesets, tileset, set.name()))))
                .thenApply(adoption -> edits(layer, set, adoption));
    }

    private List<Edit> edits(TileLayerView layer, TerrainSet set, TerrainAdoption adoption) {
        AutoTiles settings = adoption.settings();
        LayerCells.setCells(settings, adoption.hand());
        IntGrid values = new IntGrid();
        values.grid = valueGrid(layer.grid(), settings.painted);
        values.meanings.addAll(meanings(set));
        values.visible = false;
        values.order = TileLayerActions.NUMBER_ORDER;
        LayerCells.setCells(values, adoption.values());
        Value.Struct grid = TileComponentCodec.valueOf(IntGrid.class, values);
        Value.Struct automatic = TileComponentCodec.valueOf(AutoTiles.class, settings);

        String entity = HandleBits.text(layer.entity());
        boolean hasGrid = model.layers().stream().anyMatch(it -> it.holdsNumbers() && it.entity() == layer.entity());
        if (settings.painted == AutoTiles.Painted.CELLS && !hasGrid) {
            return List.of(
                    Edit.put(entity, TypeNames.STANDARD + LayerCells.INT_GRID, grid),
                    Edit.put(entity, TypeNames.STANDARD + LayerCells.AUTO_TILES, automatic));
        }
        Value.Struct components = Value.struct()
                .put(
                        TypeNames.TRANSFORM,
                        TileComponentCodec.valueOf(Transform2D.class, shift(layer.grid(), settings.painted)))
                .put(TypeNames.STANDARD + LayerCells.INT_GRID, grid)
                .build();
        // The grid of another set may be the game's collision, so it stays, and serves again when that set does.
        String name = layer + " " + set.name();
        TileLayerView earlier = childGrid(layer, name);
        List<Edit> edits = new ArrayList<>();
        String source = earlier == null ? "$" + LABEL : HandleBits.text(earlier.entity());
        if (earlier == null) {
            edits.add(Edit.create(LABEL, name, entity, components));
        } else {
            components.fields().forEach((type, value) -> edits.add(Edit.put(source, type, value)));
        }
        edits.add(Edit.put(
                entity, TypeNames.STANDARD + LayerCells.AUTO_TILES, automatic.with("source", new Value.Ref(source))));
        return edits;
    }

    private @Nullable TileLayerView childGrid(TileLayerView layer, String name) {
        for (TileLayerView grid : model.layers()) {
            LevelNode node = grid.holdsNumbers() && grid.toString().equals(name) ? model.nodeOf(grid) : null;
            if (node != null
                    && node.parent() >= 0
                    && model.viewport.frame().nodes().get(node.parent()).entity() == layer.entity()) {
                return grid;
            }
        }
        return null;
    }

    private static TileGrid valueGrid(TileGrid tiles, AutoTiles.Painted painted) {
        float scale = painted == AutoTiles.Painted.HALF_CELLS ? 0.5f : 1;
        TileGrid grid = new TileGrid(tiles.kind, tiles.cellWidth * scale, tiles.cellHeight * scale);
        grid.stagger = tiles.stagger;
        grid.hexSide = tiles.hexSide;
        return grid;
    }

    /** Puts the middle of each cell of the grid on the place of a tile that it stands for. */
    private static Transform2D shift(TileGrid tiles, AutoTiles.Painted painted) {
        if (painted == AutoTiles.Painted.CELLS) {
            return new Transform2D();
        }
        float share = painted == AutoTiles.Painted.CORNERS ? -0.5f : -0.25f;
        return new Transform2D(
                tiles.kind == TileGrid.Kind.ORTHOGONAL ? share * tiles.cellWidth : 0, share * tiles.cellHeight);
    }
}
