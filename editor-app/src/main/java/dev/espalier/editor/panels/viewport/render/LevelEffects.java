package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.SpriteFrames;
import dev.espalier.ecs.level.TextBlock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** The components that change how a frame's entities are drawn, by entity. They are not changed. */
public record LevelEffects(
        Map<Long, SpriteFrames> animations,
        Map<Long, LayerParallax> parallax,
        Map<Long, NineSlice> slices,
        Map<Long, TextBlock> texts) {
    public static final LevelEffects NONE = new LevelEffects(Map.of(), Map.of(), Map.of(), Map.of());

    /** The frames' images become absolute URIs. */
    public static LevelEffects of(TileLayerSummary tiling) {
        LevelEffects all = new LevelEffects(
                read(tiling, SpriteFrames.class, SpriteFrames::new),
                read(tiling, LayerParallax.class, LayerParallax::new),
                read(tiling, NineSlice.class, NineSlice::new),
                read(tiling, TextBlock.class, TextBlock::new));
        AssetUriResolver links = new AssetUriResolver(tiling.source());
        for (TileLayerSummary.TileComponent held : ofType(tiling, SpriteFrames.class)) {
            SpriteFrames animation = Objects.requireNonNull(all.animations.get(held.entity()));
            animation.frames = animation.frames.stream()
                    .filter(Objects::nonNull)
                    .map(it -> new SpriteFrames.Frame(
                            links.resolve(held.source(), Objects.toString(it.image(), "")),
                            it.sourceX(),
                            it.sourceY(),
                            it.sourceWidth(),
                            it.sourceHeight(),
                            it.millis()))
                    .toList();
        }
        return all;
    }

    static List<TileLayerSummary.TileComponent> ofType(TileLayerSummary tiling, Class<?> type) {
        return tiling.effects().stream()
                .filter(it -> ("." + it.type()).endsWith("." + type.getSimpleName()))
                .toList();
    }

    private static <T> Map<Long, T> read(TileLayerSummary tiling, Class<T> type, Supplier<T> blank) {
        Map<Long, T> found = new HashMap<>();
        ofType(tiling, type)
                .forEach(it -> found.put(it.entity(), LenientComponentReader.into(blank.get(), type, it.fields())));
        return found;
    }
}
