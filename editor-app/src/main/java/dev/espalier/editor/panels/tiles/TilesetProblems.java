package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.editor.scene.importing.SheetTiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Describes what a tileset's details say about tiles, sets or terrains that it does not have. Nothing is removed. */
public final class TilesetProblems {
    private static final int MAX_NAMED = 8;

    private TilesetProblems() {}

    /** Reads the sizes of images, so it is not for the UI thread. */
    public static List<String> of(TilesetData data, SheetTiles sheets) {
        TilesetDetails details = data.details();
        List<String> problems = new ArrayList<>();
        IntStream described = IntStream.concat(
                details.tiles.stream().mapToInt(TileInfo::id),
                details.terrainTiles.stream().mapToInt(TerrainTile::id));
        add(problems, "The sheet lacks %s, whose data is kept", described.filter(id -> !sheets.has(data, id)));
        add(
                problems,
                "The sheet lacks a frame of %s",
                details.tiles.stream()
                        .filter(tile -> tile.frames().stream().anyMatch(frame -> !sheets.has(data, frame.tile())))
                        .mapToInt(TileInfo::id));
        Map<String, Set<Integer>> terrains = new HashMap<>();
        details.terrainSets.forEach(set -> set.terrains()
                .forEach(it -> terrains.computeIfAbsent(set.name(), first -> new HashSet<>())
                        .add(it.id())));
        add(
                problems,
                "A terrain that no set has is marked on %s",
                details.terrainTiles.stream()
                        .filter(tile -> tile.marks().stream()
                                .anyMatch(mark -> mark != 0
                                        && !terrains.getOrDefault(tile.set(), Set.of())
                                                .contains(mark)))
                        .mapToInt(TerrainTile::id));
        return problems;
    }

    private static void add(List<String> problems, String message, IntStream ids) {
        List<Integer> all = ids.boxed().distinct().sorted().toList();
        if (!all.isEmpty()) {
            problems.add(message.formatted(tiles(all)));
        }
    }

    /** Such as "tile 7" or "tiles 7, 8". */
    static String tiles(Collection<Integer> ids) {
        String named = ids.stream().limit(MAX_NAMED).map(Object::toString).collect(Collectors.joining(", "));
        return (ids.size() == 1 ? "tile " : "tiles ")
                + named
                + (ids.size() > MAX_NAMED ? " and " + (ids.size() - MAX_NAMED) + " more" : "");
    }
}
