package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.level.cells.CellRuns;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.rules.HandTiles;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps what each side set by hand on an automatic layer, before the layer's merged tiles are replaced. */
final class HandTilesMerger {
    private HandTilesMerger() {}

    static SceneTree merge(SceneTree merged, SceneTree base, List<SceneTree> sides) {
        SceneTree result = merged;
        for (String id : merged.entries().keySet()) {
            Value.Struct settings = MergedTiles.component(merged, id, LayerCells.AUTO_TILES);
            try {
                if (settings != null) {
                    Cells hand = MergedTiles.cells(merged, id, LayerCells.AUTO_TILES);
                    long before = hand.hash();
                    sides.forEach(side -> keep(id, base, side, numbers(side, merged, id), hand));
                    result = hand.hash() == before
                            ? result
                            : MergedTiles.with(
                                    result, id, LayerCells.AUTO_TILES, settings.with(LayerCells.FIELD, hand.toValue()));
                }
            } catch (ValueException notCells) {
                // Such a scene is not retiled either.
            }
        }
        return result;
    }

    private static void keep(String id, SceneTree base, SceneTree side, int[] numbers, Cells hand) {
        if (MergedTiles.component(side, id, LayerCells.TILE_LAYER) == null) {
            return;
        }
        boolean wasPlain = MergedTiles.component(side, id, LayerCells.AUTO_TILES) == null;
        String type = wasPlain ? LayerCells.TILE_LAYER : LayerCells.AUTO_TILES;
        if (wasPlain || IntStream.range(0, numbers.length).anyMatch(i -> numbers[i] != i)) {
            Cells own = MergedTiles.cells(side, id, type);
            if (wasPlain) {
                // This side painted the layer while the other made it automatic.
                CellRuns.read(
                        MergedTiles.cells(base, id, type).changesTo(own),
                        (x, y, content) -> hand.set(
                                x,
                                y,
                                HandTiles.painted(
                                        hand.get(x, y), content == null ? null : content.renumbered(numbers))));
            } else {
                own.forEach((x, y, content) -> {
                    if (content.equals(hand.get(x, y))) {
                        hand.set(x, y, content.renumbered(numbers));
                    }
                });
            }
        }
    }

    /** The position in the merged layer of each of a side's tilesets. */
    private static int[] numbers(SceneTree side, SceneTree merged, String id) {
        List<Value> own = tilesets(side, id);
        List<Value> all = tilesets(merged, id);
        return IntStream.range(0, own.size())
                .map(i -> (i < all.size() && all.get(i).equals(own.get(i))) || !all.contains(own.get(i))
                        ? i
                        : all.indexOf(own.get(i)))
                .toArray();
    }

    private static List<Value> tilesets(SceneTree tree, String id) {
        Value.Struct layer = MergedTiles.component(tree, id, LayerCells.TILE_LAYER);
        return SceneTree.items(layer == null ? null : layer.get("tilesets"));
    }
}
