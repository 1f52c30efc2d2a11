package dev.espalier.editor.panels.levels;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.viewport.ImportMarks;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.viewport.offscreen.LevelOutline;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Works out the edits that leave a level its layers, tilesets, rules, background and fields, and nothing on them. */
final class LevelEmptier {
    private static final Set<String> STRUCTURE = Set.of(
            LayerCells.TILE_LAYER,
            LayerCells.INT_GRID,
            LayerCells.TILESET,
            LayerCells.TILE_RULES,
            LevelBounds.class.getSimpleName(),
            LevelOutline.LDTK_LEVEL,
            "LdtkLayerInfo");

    private LevelEmptier() {}

    /** Empties one subtree, or the whole world for no entity. */
    static List<Edit> edits(WorldAccess world, long top) {
        long[] all = WorldLookup.subtrees(world.tree(), top);
        Set<Long> kept = new HashSet<>(List.of(HandleBits.NONE));
        for (long entity : all) {
            long at = isStructure(world, entity) ? entity : HandleBits.NONE;
            while (kept.add(at)) {
                at = world.tree().parent(at);
            }
        }
        List<Edit> edits = new ArrayList<>();
        for (long entity : all) {
            String handle = HandleBits.text(entity);
            if (kept.contains(entity)) {
                world.poolsOf(entity).stream()
                        .filter(pool -> LayerCells.isLayer(pool.type()))
                        .forEach(pool -> edits.add(Edit.set(
                                handle,
                                pool.type().name(),
                                FieldPath.root().key(LayerCells.FIELD),
                                Value.struct().build())));
            } else if (kept.contains(world.tree().parent(entity))) {
                edits.add(Edit.destroySubtree(handle));
            }
        }
        return edits;
    }

    private static boolean isStructure(WorldAccess world, long entity) {
        List<TypeDef> types =
                world.poolsOf(entity).stream().map(PoolAccess::type).toList();
        EntityOrigin origin = world.entities().origin(entity);
        long parent = world.tree().parent(entity);
        boolean nearTop = parent == HandleBits.NONE || world.tree().parent(parent) == HandleBits.NONE;
        boolean folder = nearTop
                && (types.isEmpty() || world.tree().childCount(entity) > 0)
                && types.stream().allMatch(type -> LayerCells.is(type, Transform2D.class.getSimpleName()));
        return folder
                // An object layer of a Tiled map has no component of its own.
                || (origin != null && origin.id().matches("layer-\\d+"))
                || types.stream()
                        .anyMatch(type -> STRUCTURE.contains(type.shortName())
                                || ImportMarks.marksMap(type)
                                || ImportMarks.marksBackdrop(type));
    }
}
