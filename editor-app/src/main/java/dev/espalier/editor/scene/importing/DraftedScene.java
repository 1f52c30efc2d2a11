package dev.espalier.editor.scene.importing;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * An imported scene, with the cells of its tile layers apart. Writing those as text and parsing them again would take
 * longer than the import. Immutable; any thread.
 *
 * @param cells by the id of a layer's entity
 */
public record DraftedScene(Value.Struct withoutCells, Map<String, Cells> cells) {
    private static final String LAYER = TileLayer.class.getSimpleName();

    /** The text of the whole scene. */
    public byte[] bytes() {
        List<Value> entities = withoutCells.get("entities").asList().stream()
                .map(Value::asStruct)
                .<Value>map(this::withCells)
                .toList();
        return bytesOf(withoutCells.with("entities", Value.items(entities)));
    }

    private Value.Struct withCells(Value.Struct entity) {
        Cells own = cells.get(entity.get("id").asText());
        if (own == null) {
            return entity;
        }
        Value.Struct components = entity.get("components").asStruct();
        Value layer = components.get(LAYER).asStruct().with(LayerCells.FIELD, own.toValue());
        return entity.with("components", components.with(LAYER, layer));
    }

    private static byte[] bytesOf(Value scene) {
        return scene.toString().getBytes(StandardCharsets.UTF_8);
    }

    /** Opens it as {@code opener} would open its {@link #bytes}. */
    public ArchiveFiles.Opened open(Function<byte[], ArchiveFiles.Opened> opener) {
        ArchiveFiles.Opened opened = opener.apply(bytesOf(withoutCells));
        World world = opened.world();
        EntityAccess entities = WorldInternals.inside(world).entities();
        if (!cells.isEmpty()) {
            world.each(
                    TileLayer.class,
                    (entity, layer) -> Optional.ofNullable(entities.origin(entity.bits()))
                            .map(origin -> cells.get(origin.id()))
                            .ifPresent(LayerCells.cellsOf(layer)::takeChunks));
        }
        return opened;
    }
}
