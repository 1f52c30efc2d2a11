package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.inspect.protocol.RecordCodec;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.ViewportFrameCall;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.history.FollowUpEdits;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Retiles the automatic layers whose rules, terrain set or settings a patch has changed, wherever it was made. */
record SettingsRetiler(WorldSession session, AutoLayers layers) implements FollowUpEdits {
    @Override
    public CompletableFuture<List<Edit>> after(List<Edit> applied) {
        Set<String> changed = new HashSet<>();
        Set<String> tilesets = new HashSet<>();
        for (Edit edit : applied) {
            Value.Struct form = edit.toValue();
            String op = text(form, "op");
            String type = TypeNames.shorten(text(form, "component"));
            if (op.equals("set") || op.equals("put")) {
                if (type.equals(LayerCells.TILESET_DETAILS)) {
                    tilesets.add(text(form, "entity"));
                } else if (bearsOnTiles(type, text(form, "path"))) {
                    changed.add(text(form, "entity"));
                }
            }
        }
        if (layers.all().isEmpty() || (changed.isEmpty() && tilesets.isEmpty())) {
            return CompletableFuture.completedFuture(List.of());
        }
        return session.call(new ViewportFrameCall(null, null, false, null, null))
                .thenCompose(frame -> layers.in(RecordCodec.fromValue(TileLayerSummary.class, frame.tiling())))
                .thenCompose(found -> retile(found.stream()
                        .filter(layer -> dependsOn(layer, changed, tilesets))
                        .toList()));
    }

    private static String text(Value.Struct form, String key) {
        return form.get(key) instanceof Value.Text text ? text.value() : "";
    }

    private static boolean bearsOnTiles(String type, String path) {
        return switch (type) {
            case LayerCells.AUTO_TILES, LayerCells.TILE_RULES -> true;
            case LayerCells.INT_GRID -> path.isEmpty() || path.startsWith(LayerCells.FIELD);
            case LayerCells.TILE_LAYER -> path.startsWith("grid") || path.startsWith("tilesets");
            default -> false;
        };
    }

    private boolean dependsOn(AutoLayer layer, Set<String> changed, Set<String> tilesets) {
        Entity rules = layer.setup().settings().rules;
        return (rules != null && changed.contains(HandleBits.text(rules.bits())))
                || layer.inputs().stream()
                        .anyMatch(input -> changed.contains(
                                HandleBits.text(input.state().held().entity())))
                || (layer.hasTerrain() && !tilesets.isEmpty());
    }

    /** The edits that bring some layers up to date. They are worked out one after another, to bound the memory. */
    static CompletableFuture<List<Edit>> retile(List<AutoLayer> stale) {
        List<Edit> edits = new ArrayList<>();
        CompletableFuture<?> working = CompletableFuture.completedFuture(true);
        for (AutoLayer layer : stale) {
            working = working.thenCompose(before -> layer.retileAll()).thenAccept(edits::addAll);
        }
        return working.thenApply(done -> edits);
    }
}
