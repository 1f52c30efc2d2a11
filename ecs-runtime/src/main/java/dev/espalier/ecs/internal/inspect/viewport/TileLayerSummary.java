package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrNull;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A frame's layers and tilesets, without the cells that {@link TileChunksJob} fetches. Equal while nothing changes.
 *
 * @param source the world's first file, which stands in for an entity that came from none
 * @param colorKeys by entity, as opaque ARGB
 * @param automatic each {@code AutoTiles}, whose cells are the tiles that were set by hand
 * @param rules each {@code TileRules}
 * @param effects each {@code SpriteFrames}, {@code NineSlice}, {@code TextBlock}, {@code LayerParallax} and {@code
 *     LevelBounds}
 */
public record TileLayerSummary(
        List<Layer> layers,
        List<TileComponent> tilesets,
        @OrNull @Nullable String source,
        Map<Long, Integer> colorKeys,
        ImportMarks marks,
        @Option List<Layer> automatic,
        @Option List<TileComponent> rules,
        @Option List<TileComponent> effects) {
    /** Among a tileset's fields, the key of its entity's {@code TilesetDetails}. */
    public static final String DETAILS = "details";

    /** A game with an older runtime sends none of the last three. */
    public TileLayerSummary {
        automatic = Objects.requireNonNullElse(automatic, List.of());
        rules = Objects.requireNonNullElse(rules, List.of());
        effects = Objects.requireNonNullElse(effects, List.of());
    }

    public static final TileLayerSummary NONE = new TileLayerSummary(
            List.of(), List.of(), null, Map.of(), ImportMarks.NONE, List.of(), List.of(), List.of());

    /**
     * One component.
     *
     * @param type its name as used in edits
     * @param source the file that its paths are relative to
     */
    public record TileComponent(
            long entity,
            String name,
            String type,
            @OrNull @Nullable String source,
            Value.Struct fields) {}

    /**
     * A {@code TileLayer}, or with {@code numbers} an {@code IntGrid}.
     *
     * @param reach how far its tiles are shifted from their cells at most
     * @param problem why its cells cannot be read, or the empty text
     */
    public record Layer(TileComponent held, boolean numbers, long hash, CellBox bounds, long reach, String problem) {
        public int order() {
            return (int) ViewportValues.number(held.fields().get("order"), 0);
        }
    }
}
