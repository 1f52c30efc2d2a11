package dev.espalier.editor.panels.viewport;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.level.Shape;
import dev.espalier.editor.panels.hierarchy.EntityThumbnails;
import dev.espalier.editor.panels.viewport.mapping.ResolvedMappings;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.render.SpritePictures;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** Pictures and icons for the entities of the viewport's frame. What a running game drew comes before a sprite. */
final class LevelThumbnails implements EntityThumbnails {
    private static final int REFRESH_MILLIS = 250;

    private final ViewportModel model;
    private final ViewportImageCache images;
    private final EntityThumbnails drawn;
    private final List<Runnable> listeners = new ArrayList<>();
    private final Map<Long, Ikon> tileIcons = new HashMap<>();
    private ViewportFrame frame = ViewportFrame.EMPTY;

    /** By slot, the position of its entity's node plus one. */
    private int[] nodes = {};

    private boolean due;

    LevelThumbnails(ViewportModel model, ViewportImageCache images, EntityThumbnails drawn) {
        this.model = model;
        this.images = images;
        this.drawn = drawn;
        model.onFrame(this::refreshSoon);
    }

    /** Call it when an image has arrived or changed. A game sends frames far more often than rows need painting. */
    void refreshSoon() {
        if (!due) {
            due = true;
            UiFutures.delayed(REFRESH_MILLIS).execute(this::refresh);
        }
    }

    private void refresh() {
        due = false;
        frame = model.frame();
        nodes = new int
                [1
                        + frame.nodes().stream()
                                .mapToInt(node -> HandleBits.index(node.entity()))
                                .max()
                                .orElse(0)];
        for (int i = 0; i < frame.nodes().size(); i++) {
            nodes[HandleBits.index(frame.nodes().get(i).entity())] = i + 1;
        }
        TileLayerSummary tiling = frame.tiling();
        tileIcons.clear();
        tiling.marks().maps().forEach(map -> tileIcons.put(map, Feather.MAP));
        tiling.effects().forEach(effect -> {
            if (effect.type().endsWith("LevelBounds") || effect.type().endsWith("TextBlock")) {
                tileIcons.put(effect.entity(), effect.type().endsWith("TextBlock") ? Feather.TYPE : Feather.MAP);
            }
        });
        tiling.tilesets().forEach(tileset -> tileIcons.put(tileset.entity(), Feather.IMAGE));
        tiling.rules().forEach(rules -> tileIcons.put(rules.entity(), Feather.SHUFFLE));
        tiling.layers()
                .forEach(layer -> tileIcons.merge(
                        layer.held().entity(),
                        layer.numbers() ? Feather.HASH : Feather.GRID,
                        (first, second) -> Feather.GRID));
        listeners.forEach(Runnable::run);
    }

    private @Nullable LevelNode nodeOf(long entity) {
        int slot = HandleBits.index(entity);
        LevelNode node = slot >= 0 && slot < nodes.length && nodes[slot] > 0
                ? frame.nodes().get(nodes[slot] - 1)
                : null;
        return node != null && node.entity() == entity ? node : null;
    }

    @Override
    public boolean isOffered() {
        return drawn.isOffered() || !frame.nodes().isEmpty();
    }

    @Override
    public @Nullable Image of(long entity) {
        Image picture = drawn.of(entity);
        LevelNode node = nodeOf(entity);
        return picture != null || node == null ? picture : SpritePictures.of(node, images);
    }

    @Override
    public @Nullable Ikon iconOf(long entity) {
        LevelNode node = nodeOf(entity);
        if (node == null || tileIcons.containsKey(entity)) {
            return tileIcons.get(entity);
        }
        if (!node.icon().isEmpty()) {
            return ResolvedMappings.icon(node.icon());
        }
        Shape shape = node.shape();
        if (shape == null || shape.kind == null) {
            return node.sprite() != null ? Feather.IMAGE : null;
        }
        return switch (shape.kind) {
            case RECTANGLE -> Feather.SQUARE;
            case ELLIPSE -> Feather.CIRCLE;
            case POINT -> Feather.MAP_PIN;
            case POLYGON -> Feather.HEXAGON;
            case POLYLINE -> Feather.ACTIVITY;
        };
    }

    @Override
    public void onChange(Runnable listener) {
        listeners.add(listener);
        drawn.onChange(listener);
    }
}
