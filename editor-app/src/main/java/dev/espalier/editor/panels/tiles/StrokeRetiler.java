package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.rules.CellMask;
import dev.espalier.ecs.internal.level.rules.HandTiles;
import dev.espalier.ecs.internal.level.rules.TilingInput;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Works out the edits of automatic layers that go with a stroke. It reads the cells from the world, since the editor's
 * copy, from which the stroke was shown, has only those that have been in view.
 */
final class StrokeRetiler {
    private record Runs(Value.Struct hand, Value.Struct tiles) {}

    private StrokeRetiler() {}

    /** Takes what is painted into each cache, with {@link TilePaintStroke#ERASED} for the cells to empty. */
    static CompletableFuture<List<Edit>> edits(Collection<AutoLayer> layers, Map<LayerCellCache, Cells> painted) {
        List<CompletableFuture<List<Edit>>> parts =
                layers.stream().map(layer -> edits(layer, painted)).toList();
        return CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new))
                .thenApply(done ->
                        parts.stream().flatMap(part -> part.join().stream()).toList());
    }

    private static CompletableFuture<List<Edit>> edits(AutoLayer layer, Map<LayerCellCache, Cells> painted) {
        TilingInput stroke =
                layer.input(cache -> painted.getOrDefault(cache, new Cells()).copy());
        CellMask affected = layer.tiler().affectedBy(stroke);
        if (affected.bounds().isEmpty()) {
            return CompletableFuture.completedFuture(List.of());
        }
        return layer.read(affected.bounds())
                .thenCompose(world -> UserFeedback.quietly(progress -> {
                    TilingInput input = world.input();
                    Cells handBefore = input.hand().copy();
                    stroke.values().forEach((x, y, it) -> input.values().set(x, y, TilePaintStroke.contentOf(it)));
                    stroke.mask().forEach((x, y, it) -> input.mask().set(x, y, TilePaintStroke.contentOf(it)));
                    stroke.hand().forEach((x, y, it) -> {
                        CellContent old = input.hand().get(x, y);
                        input.hand().set(x, y, HandTiles.painted(old, TilePaintStroke.contentOf(it)));
                    });
                    return new Runs(
                            handBefore.changesTo(input.hand()),
                            AutoLayer.changes(layer.tiler().copy(), world, affected));
                }))
                .thenApply(runs -> {
                    List<Edit> edits = new ArrayList<>(layer.paint(runs.tiles));
                    if (!runs.hand.fields().isEmpty()) {
                        edits.add(layer.hand().paint(runs.hand));
                    }
                    return edits;
                });
    }
}
