package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.rules.TerrainAdoption;
import dev.espalier.ecs.internal.level.rules.TilingSetup;
import dev.espalier.ecs.internal.level.rules.WorldTiling;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Prepares the merge of a layer that both sides made follow the same terrain set, as each does with its first stroke on
 * an imported map. The base is made to follow it too, so that only what each side painted since is a change.
 */
final class AutoTilesBase {
    private static final String SOURCE = "source";
    private static final List<String> SAME = List.of("terrainSet", "terrainTileset", "painted");

    SceneTree base;
    SceneTree theirs;

    private final SceneTree ours;

    AutoTilesBase(SceneTree base, SceneTree ours, SceneTree theirs, LinkedFiles files) {
        this.base = base;
        this.ours = ours;
        this.theirs = theirs;
        List<String> layers =
                ours.entries().keySet().stream().filter(this::isAdoptedTwice).toList();
        if (layers.isEmpty()) {
            return;
        }
        byte[] scene = SceneTreeWriter.scene(ours.withConflicts(List.of()));
        try (World world = ArchiveFiles.open(scene, null, "our scene").world()) {
            Map<String, Long> handles = SceneContents.handlesOf(WorldInternals.inside(world));
            WorldTiling tiling = new WorldTiling(world, files::openMerged);
            for (String id : WorldTiling.canRead(world) ? layers : List.<String>of()) {
                Entity layer = Entity.of(Objects.requireNonNull(handles.get(id)));
                adopt(id, tiling.tiler(layer).setup());
            }
        } catch (EcsException | IllegalArgumentException | ValueException unusable) {
            // The two grids then conflict, which loses neither.
        }
    }

    private boolean isAdoptedTwice(String id) {
        Value.Struct mine = MergedTiles.component(ours, id, LayerCells.AUTO_TILES);
        Value.Struct yours = mine == null ? null : MergedTiles.component(theirs, id, LayerCells.AUTO_TILES);
        return mine != null
                && yours != null
                && MergedTiles.component(base, id, LayerCells.TILE_LAYER) != null
                && MergedTiles.component(base, id, LayerCells.AUTO_TILES) == null
                && SAME.stream().allMatch(key -> mine.get(key).equals(yours.get(key)))
                && isNewGrid(ours, sourceOf(ours, id))
                && isNewGrid(theirs, sourceOf(theirs, id))
                && sourceOf(ours, id).equals(id) == sourceOf(theirs, id).equals(id);
    }

    private boolean isNewGrid(SceneTree side, String id) {
        return MergedTiles.component(side, id, LayerCells.INT_GRID) != null
                && MergedTiles.component(base, id, LayerCells.INT_GRID) == null;
    }

    private static String sourceOf(SceneTree side, String id) {
        Value.Struct settings = MergedTiles.component(side, id, LayerCells.AUTO_TILES);
        return settings != null && settings.get(SOURCE) instanceof Value.Ref ref ? ref.target() : id;
    }

    private void adopt(String id, TilingSetup setup) {
        TerrainAdoption adoption = TerrainAdoption.of(
                MergedTiles.cells(base, id, LayerCells.TILE_LAYER),
                new Cells(),
                setup.grid(),
                setup.tilesets(),
                setup.settings().terrainTileset,
                Objects.toString(setup.settings().terrainSet, ""));
        if (adoption.settings().painted != setup.settings().painted) {
            return;
        }
        String grid = sourceOf(ours, id);
        theirs = renamed(theirs, sourceOf(theirs, id), grid);
        Map<String, Value.Struct> entries = new LinkedHashMap<>(base.entries());
        entries.putIfAbsent(grid, Objects.requireNonNull(ours.entries().get(grid)));
        base = new SceneTree(base.head(), entries);
        base = withOurs(grid, LayerCells.INT_GRID, adoption.values());
        base = withOurs(id, LayerCells.AUTO_TILES, adoption.hand());
    }

    /** The base with one of our components, but with other cells. */
    private SceneTree withOurs(String id, String type, Cells cells) {
        Value.Struct component = Objects.requireNonNull(MergedTiles.component(ours, id, type));
        return MergedTiles.with(base, id, type, component.with(LayerCells.FIELD, cells.toValue()));
    }

    private static SceneTree renamed(SceneTree tree, String from, String to) {
        Map<String, Value.Struct> entries = new LinkedHashMap<>();
        tree.entries().forEach((id, entry) -> {
            Value.Struct next = ValueTrees.mapRefs(entry, ref -> ref.target().equals(from) ? new Value.Ref(to) : ref)
                    .asStruct();
            for (String key : List.of(SceneTree.ID, SceneTree.PARENT)) {
                next = from.equals(SceneTree.text(next, key)) ? next.with(key, Value.of(to)) : next;
            }
            entries.put(id.equals(from) ? to : id, next);
        });
        return new SceneTree(tree.head(), entries);
    }
}
