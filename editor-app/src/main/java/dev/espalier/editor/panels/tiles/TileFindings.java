package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.rules.LayerTiler;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.scene.importing.SheetTiles;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Finds what the Problems panel lists about tiles. A layer is looked at again only when it has changed. */
final class TileFindings {
    /**
     * What was found in a layer.
     *
     * @param hashes of its cells at that time
     * @param stale how many cells were not as the rules give them
     */
    private record Checked(
            LayerTiler tiler, List<Long> hashes, AutoLayer.Snapshot cells, List<String> problems, int stale) {}

    private final AutoLayers layers;
    private Map<Long, Checked> checked = Map.of();

    TileFindings(AutoLayers layers) {
        this.layers = layers;
    }

    CompletableFuture<List<DocumentFinding>> find() {
        List<DocumentFinding> found = new ArrayList<>();
        Map<Long, Checked> next = new HashMap<>();
        SheetTiles sheets = new SheetTiles();
        CompletableFuture<?> working = CompletableFuture.completedFuture(true);
        for (AutoLayer layer : layers.all()) {
            long entity = layer.tiles().state().held().entity();
            working = working.thenCompose(before -> check(layer, checked.get(entity), sheets))
                    // It was deleted meanwhile, or its cells cannot be read, which is listed already.
                    .handle((result, unreadable) -> {
                        if (unreadable == null) {
                            next.put(entity, result);
                            list(layer, result, found);
                        }
                        return true;
                    });
        }
        return working.thenApply(done -> {
            checked = next;
            listUnusedRules(found);
            return found;
        });
    }

    private static CompletableFuture<Checked> check(AutoLayer layer, @Nullable Checked last, SheetTiles sheets) {
        List<Long> hashes = new ArrayList<>(List.of(layer.tiles().state().hash()));
        layer.inputs().forEach(input -> hashes.add(input.state().hash()));
        // Strokes keep a layer up to date, so only another setup can have made it stale.
        boolean current = last != null && last.tiler.equals(layer.tiler()) && last.stale == 0;
        if (last != null
                && last.tiler.equals(layer.tiler())
                && (last.hashes.equals(hashes) || (current && !layer.hasTerrain()))) {
            return CompletableFuture.completedFuture(last);
        }
        return (last == null ? layer.read(CellBox.ALL) : layer.read(CellBox.ALL, last.cells))
                .thenCompose(world -> UserFeedback.quietly(progress -> {
                    LayerTiler own = layer.tiler().copy();
                    Cells tiles = world.tiles().copy();
                    int stale = current ? 0 : own.retile(world.input(), own.everywhere(world.input(), tiles), tiles);
                    return new Checked(layer.tiler(), hashes, world, own.problems(world.input(), sheets::has), stale);
                }));
    }

    /** Adds the broken rules that no layer has listed. */
    private void listUnusedRules(List<DocumentFinding> found) {
        layers.brokenRules().forEach((held, problems) -> {
            for (String problem : problems) {
                if (checked.values().stream().noneMatch(layer -> layer.problems.contains(problem))) {
                    found.add(new DocumentFinding(
                            true,
                            LayerCells.TILE_RULES + ": " + problem,
                            held.name(),
                            HandleBits.text(held.entity()),
                            LayerCells.TILE_RULES,
                            false));
                }
            }
        });
    }

    private static void list(AutoLayer layer, Checked result, List<DocumentFinding> found) {
        List<String> problems = new ArrayList<>(result.problems);
        if (result.stale > 0) {
            problems.add(result.stale + (result.stale == 1 ? " cell is" : " cells are")
                    + " out of date; use Entity > Tiles > Retile");
        }
        for (String problem : problems) {
            found.add(new DocumentFinding(
                    layer.tiler().faults().contains(problem),
                    LayerCells.AUTO_TILES + ": " + problem,
                    layer.tiles().name(),
                    HandleBits.text(layer.tiles().state().held().entity()),
                    LayerCells.AUTO_TILES,
                    false));
        }
    }
}
