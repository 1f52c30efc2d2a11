package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.LinkResolver;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.rules.WorldTiling;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the automatic tiles of a merged scene from its merged values, so that those tiles never conflict. */
public final class MergedTiles {
    private MergedTiles() {}

    /** For a scene in which conflicts have just been picked, and whose linked files are on the disk. */
    public static SceneTree afterPicking(SceneTree picked, SceneTree before, @Nullable URI source) {
        return retile(picked, List.of(before), source, WorldTiling.LOCAL_FILES, note -> {});
    }

    /**
     * A layer that has a fault keeps the tiles and the conflicts that it has.
     *
     * @param versions a layer is left alone if all that it depends on is as in one of these
     */
    static SceneTree retile(
            SceneTree merged,
            List<SceneTree> versions,
            @Nullable URI source,
            LinkResolver files,
            Consumer<String> notes) {
        if (merged.entries().values().stream().allMatch(entry -> keyOf(entry, LayerCells.AUTO_TILES) == null)) {
            return merged;
        }
        byte[] scene = SceneTreeWriter.scene(merged.withConflicts(List.of()));
        try (World world = ArchiveFiles.open(scene, source, "the merged scene").world()) {
            if (WorldTiling.canRead(world)) {
                return retile(merged, versions, world, new WorldTiling(world, files), notes);
            }
            notes.accept("a value does not fit its type, so run espalier retile once that is mended");
        } catch (EcsException e) {
            notes.accept("run espalier retile once the scene can be opened: " + e.getMessage());
        }
        return merged;
    }

    private static SceneTree retile(
            SceneTree merged, List<SceneTree> versions, World world, WorldTiling tiling, Consumer<String> notes) {
        Map<Long, String> ids = new HashMap<>();
        SceneContents.handlesOf(WorldInternals.inside(world)).forEach((id, handle) -> ids.put(handle, id));
        Map<String, Value.Struct> entries = new LinkedHashMap<>(merged.entries());
        List<MergeConflict> conflicts = new ArrayList<>(merged.conflicts());
        for (Entity layer : tiling.layers()) {
            String id = ids.getOrDefault(layer.bits(), "");
            Value.Struct entry = entries.get(id);
            String key = entry == null ? null : keyOf(entry, LayerCells.TILE_LAYER);
            if (entry == null || key == null) {
                continue;
            }
            List<String> inputs =
                    inputsOf(world, layer).map(it -> ids.get(it.bits())).toList();
            FieldPath cells =
                    FieldPath.root().key(SceneTree.COMPONENTS).key(key).key(LayerCells.FIELD);
            boolean contested = conflicts.stream().anyMatch(it -> isAt(it, id, cells));
            if (!contested && versions.stream().anyMatch(version -> agree(version, merged, inputs))) {
                continue;
            }
            List<String> faults = tiling.tiler(layer).faults();
            if (faults.isEmpty()) {
                tiling.retile(layer);
                Value runs =
                        LayerCells.cellsOf(world.get(layer, TileLayer.class)).toValue();
                entries.put(id, SceneTree.with(entry, cells, runs));
                conflicts.removeIf(it -> isAt(it, id, cells));
            } else {
                notes.accept(merged.path(id) + ": " + faults.get(0) + "; run espalier retile once that is mended");
            }
        }
        return new SceneTree(merged.head(), entries).withConflicts(conflicts);
    }

    private static boolean isAt(MergeConflict conflict, String id, FieldPath cells) {
        return id.equals(conflict.entity()) && conflict.path().equals(cells);
    }

    private static Stream<Entity> inputsOf(World world, Entity layer) {
        AutoTiles settings = world.get(layer, AutoTiles.class);
        List<TileLayer.TilesetLink> links =
                Objects.requireNonNullElse(world.get(layer, TileLayer.class).tilesets, List.of());
        return Stream.concat(
                        Stream.of(layer, settings.source, settings.rules, settings.mask),
                        links.stream().filter(Objects::nonNull).map(TileLayer.TilesetLink::entity))
                .filter(Objects::nonNull);
    }

    private static boolean agree(SceneTree one, SceneTree other, List<String> ids) {
        return ids.stream()
                .allMatch(id ->
                        Objects.equals(one.entries().get(id), other.entries().get(id)));
    }

    /** An entity's standard component; null if it has none. */
    static Value.@Nullable Struct component(SceneTree tree, String id, String standard) {
        Value.Struct entry = tree.entries().get(id);
        String key = entry == null ? null : keyOf(entry, standard);
        return entry != null
                        && key != null
                        && SceneTree.part(entry, SceneTree.COMPONENTS).get(key) instanceof Value.Struct found
                ? found
                : null;
    }

    /** The cells of such a component; throws {@code ValueException} if they are faulty. */
    static Cells cells(SceneTree tree, String id, String standard) {
        Value.Struct layer = component(tree, id, standard);
        return layer == null || layer.get(LayerCells.FIELD).isNull()
                ? new Cells()
                : Cells.fromValue(layer.get(LayerCells.FIELD));
    }

    /** A scene in which an entity that is there has this standard component. */
    static SceneTree with(SceneTree tree, String id, String standard, Value.Struct component) {
        Map<String, Value.Struct> entries = new LinkedHashMap<>(tree.entries());
        Value.Struct entry = Objects.requireNonNull(entries.get(id));
        String key = Objects.requireNonNullElse(keyOf(entry, standard), standard);
        entries.put(
                id,
                SceneTree.with(entry, FieldPath.root().key(SceneTree.COMPONENTS).key(key), component));
        return new SceneTree(tree.head(), entries);
    }

    /** The key under which an entry has a standard component. */
    private static @Nullable String keyOf(Value.Struct entry, String standard) {
        Value.Struct components = SceneTree.part(entry, SceneTree.COMPONENTS);
        return components.has(TypeNames.STANDARD + standard)
                ? TypeNames.STANDARD + standard
                : components.has(standard) ? standard : null;
    }
}
