package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.scene.importing.SheetTiles;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.values.HandleBits;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;

/** Lists the tiles that layers place and their tilesets lack, and the problems of those tilesets. */
final class MissingTileFindings {
    /** Painting places no missing tile, so a sound layer beyond this many cells is not read again after each stroke. */
    private static final long MAX_RECHECKED_CELLS = 250_000;

    /** @param setup the tilesets and the version of the images that the layer was checked with */
    private record Checked(List<Object> setup, long hash, List<DocumentFinding> findings) {}

    private final TilesModel model;
    private Map<TileLayerView, Checked> checked = Map.of();

    MissingTileFindings(TilesModel model) {
        this.model = model;
    }

    CompletableFuture<List<DocumentFinding>> find() {
        Map<TileLayerView, Checked> next = new LinkedHashMap<>();
        SheetTiles sheets = new SheetTiles();
        CompletableFuture<?> working = CompletableFuture.completedFuture(true);
        for (TileLayerView layer : model.layers()) {
            if (!layer.holdsNumbers()) {
                // A layer that cannot be read was deleted meanwhile, or is listed already.
                working = working.thenCompose(before -> check(layer, sheets))
                        .handle((result, unreadable) -> unreadable == null && next.put(layer, result) == null);
            }
        }
        return working.thenApply(done -> {
            checked = next;
            return next.values().stream()
                    .flatMap(it -> it.findings.stream())
                    .distinct()
                    .toList();
        });
    }

    private CompletableFuture<Checked> check(TileLayerView layer, SheetTiles sheets) {
        List<TilesetResolver.Found> links = layer.links();
        String name = layer.toString();
        List<Object> setup = List.of(links, name, model.viewport.images().version());
        long hash = layer.state().hash();
        Checked last = checked.get(layer);
        if (last != null
                && last.setup.equals(setup)
                && (last.hash == hash
                        || (last.findings.isEmpty() && layer.state().bounds().area() > MAX_RECHECKED_CELLS))) {
            return CompletableFuture.completedFuture(last);
        }
        String entity = HandleBits.text(layer.entity());
        return layer.mirror
                .readWorld(CellBox.ALL)
                .thenCompose(cells -> UserFeedback.quietly(progress -> {
                    List<DocumentFinding> found = new ArrayList<>();
                    placed(cells)
                            .forEach((position, ids) -> problem(links, position, ids, sheets)
                                    .ifPresent(
                                            problem -> found.add(new DocumentFinding(false, problem, name, entity))));
                    for (TilesetResolver.Found link : links) {
                        String holder = link.file().isEmpty() ? HandleBits.text(link.entity()) : null;
                        (link.data() == null ? List.<String>of() : TilesetProblems.of(link.data(), sheets))
                                .forEach(
                                        problem -> found.add(new DocumentFinding(false, problem, link.name(), holder)));
                    }
                    return new Checked(setup, hash, found);
                }));
    }

    /** The numbers of the placed tiles, by the position of their tileset. */
    private static Map<Integer, Set<Integer>> placed(Cells cells) {
        Set<CellContent> contents = new HashSet<>();
        cells.forEach((x, y, content) -> contents.add(content));
        Map<Integer, Set<Integer>> placed = new TreeMap<>();
        contents.forEach(content -> content.parts()
                .forEach(part -> placed.computeIfAbsent(part.tileset(), first -> new TreeSet<>())
                        .add(part.id())));
        return placed;
    }

    private static Optional<String> problem(
            List<TilesetResolver.Found> links, int position, Set<Integer> ids, SheetTiles sheets) {
        if (position >= links.size()) {
            return Optional.of(
                    "The layer places " + TilesetProblems.tiles(ids) + " of a tileset that it has no link to");
        }
        TilesetResolver.Found link = links.get(position);
        TilesetData data = link.data();
        if (data == null) {
            // A file that does not exist is listed among the missing assets.
            return Optional.of(link.problem()).filter(it -> !it.isEmpty() && isOnDisk(link.file()));
        }
        List<Integer> missing = ids.stream().filter(id -> !sheets.has(data, id)).toList();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "The layer places " + TilesetProblems.tiles(missing) + ", which " + link.name() + " lacks");
    }

    private static boolean isOnDisk(String uri) {
        return !uri.isEmpty()
                && FileStamp.ofUri(uri).map(it -> Files.exists(it.file())).orElse(true);
    }
}
