package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.rules.CellMask;
import dev.espalier.ecs.internal.level.rules.LayerTiler;
import dev.espalier.ecs.internal.level.rules.TilingInput;
import dev.espalier.ecs.internal.level.rules.TilingSetup;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An automatic layer as the editor knows it: its setup, and the copies of the cells that it reads and writes.
 *
 * @param tiler for the UI thread
 * @param values null if there is no such grid, which is a fault of the tiler
 */
record AutoLayer(
        AutoLayers owner,
        LayerTiler tiler,
        LayerCellCache tiles,
        LayerCellCache hand,
        @Nullable LayerCellCache values,
        @Nullable LayerCellCache mask) {
    /** The cells of a layer and of its input as the world has them, which another thread may use. */
    record Snapshot(TilingInput input, Cells tiles) {}

    TilingSetup setup() {
        return tiler.setup();
    }

    boolean isSound() {
        return tiler.faults().isEmpty();
    }

    boolean hasTerrain() {
        return setup().settings().terrainSet != null
                && !setup().settings().terrainSet.isEmpty();
    }

    List<LayerCellCache> inputs() {
        return Stream.of(hand, values, mask).filter(it -> it != null).toList();
    }

    /** Gives each part of the input the cells that a function finds for it. */
    TilingInput input(Function<LayerCellCache, Cells> cells) {
        return new TilingInput(
                values == null ? new Cells() : cells.apply(values),
                cells.apply(hand),
                mask == null ? new Cells() : cells.apply(mask));
    }

    /** Fetches what the tiles of a box depend on, so that a stroke there can show its tiles at once. */
    void showInputs(CellBox box) {
        if (owner.isShown() && !box.isEmpty() && isSound()) {
            inputs().forEach(input -> input.show(boxIn(input, box)));
        }
    }

    private CellBox boxIn(LayerCellCache input, CellBox box) {
        return input.equals(hand) || box.equals(CellBox.ALL) ? box : tiler.valuesFor(box);
    }

    /** Reads the tiles of a box from the world, with all that they depend on. */
    CompletableFuture<Snapshot> read(CellBox box) {
        return read(box, new Snapshot(input(cache -> cache.cells), tiles.cells));
    }

    /** The same, for which only what differs from an earlier reading is sent. */
    CompletableFuture<Snapshot> read(CellBox box, Snapshot known) {
        CompletableFuture<Cells> ofTiles = tiles.readWorld(box, known.tiles);
        CompletableFuture<Cells> ofHand = hand.readWorld(box, known.input.hand());
        CompletableFuture<Cells> ofValues = read(values, box, known.input.values());
        CompletableFuture<Cells> ofMask = read(mask, box, known.input.mask());
        return CompletableFuture.allOf(ofTiles, ofHand, ofValues, ofMask)
                .thenApply(done ->
                        new Snapshot(new TilingInput(ofValues.join(), ofHand.join(), ofMask.join()), ofTiles.join()));
    }

    private CompletableFuture<Cells> read(@Nullable LayerCellCache input, CellBox box, Cells known) {
        return input == null
                ? CompletableFuture.completedFuture(new Cells())
                : input.readWorld(boxIn(input, box), known);
    }

    /** The edit that brings every tile up to date; none if they are, or if there is a fault. */
    CompletableFuture<List<Edit>> retileAll() {
        if (!isSound()) {
            return CompletableFuture.completedFuture(List.of());
        }
        return read(CellBox.ALL)
                .thenCompose(world -> UserFeedback.quietly(progress -> {
                    LayerTiler own = tiler.copy();
                    return changes(own, world, own.everywhere(world.input, world.tiles));
                }))
                .thenApply(this::paint);
    }

    /** The runs that make some cells right. For any thread, with a tiler of its own. */
    static Value.Struct changes(LayerTiler own, Snapshot world, CellMask cells) {
        Cells after = world.tiles.copy();
        own.retile(world.input, cells, after);
        return world.tiles.changesTo(after);
    }

    List<Edit> paint(Value.Struct runs) {
        return runs.fields().isEmpty() ? List.of() : List.of(tiles.paint(runs));
    }
}
