package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.internal.level.tiles.TiledTileConventions;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.ecs.level.TileClass;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TileProperty;
import dev.espalier.ecs.level.TilesetDetails;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Changes a tileset's details. It keeps the tiles in order, and lists none that has nothing set. */
final class TilesetDraft {
    private final TilesetDetails details;
    private final Map<Integer, TileInfo> tiles = new TreeMap<>();
    private final Map<String, Map<Integer, TerrainTile>> marks = new LinkedHashMap<>();

    /** Takes details that it may change. */
    TilesetDraft(TilesetDetails details) {
        this.details = details;
        details.tiles.forEach(tile -> tiles.put(tile.id(), tile));
        details.terrainTiles.forEach(tile -> marksIn(tile.set()).put(tile.id(), tile));
    }

    private Map<Integer, TerrainTile> marksIn(String set) {
        return marks.computeIfAbsent(set, first -> new TreeMap<>());
    }

    void changeTile(int id, UnaryOperator<TileInfo> change) {
        tiles.put(id, change.apply(tiles.getOrDefault(id, TileInfo.of(id))));
        tiles.computeIfPresent(id, (key, tile) -> tile.isPlain() ? null : tile);
    }

    void changeMarks(String set, int id, UnaryOperator<TerrainTile> change) {
        marksIn(set).put(id, change.apply(marksIn(set).getOrDefault(id, TerrainTile.blank(set, id))));
        marksIn(set).computeIfPresent(id, (key, tile) -> tile.isBlank() ? null : tile);
    }

    void changeAllMarks(String set, UnaryOperator<TerrainTile> change) {
        List.copyOf(marksIn(set).keySet()).forEach(id -> changeMarks(set, id, change));
    }

    /** Adds a set with one terrain, under a name that is free. */
    TerrainSet addSet(TerrainSet.Kind kind, boolean dualGrid) {
        TerrainSet set =
                new TerrainSet(TiledTileConventions.freeSetName("", details), kind, List.of()).withKind(kind, dualGrid);
        details.terrainSets.add(set);
        addTerrain(set.name());
        return details.terrainSets.get(details.terrainSets.size() - 1);
    }

    /** If the set gets another name, its tiles follow. */
    void changeSet(String name, UnaryOperator<TerrainSet> change) {
        details.terrainSets.replaceAll(set -> {
            TerrainSet changed = set.name().equals(name) ? change.apply(set) : set;
            if (!changed.name().equals(set.name())) {
                Map<Integer, TerrainTile> moved = marksIn(name);
                marks.remove(name);
                moved.forEach(
                        (id, it) -> marksIn(changed.name()).put(id, new TerrainTile(changed.name(), id, it.marks())));
            }
            return changed;
        });
    }

    void removeSet(String name) {
        details.terrainSets.removeIf(set -> set.name().equals(name));
        marks.remove(name);
    }

    /** Returns the new terrain's id. */
    int addTerrain(String setName) {
        int id = 1
                + details.terrainSets.stream()
                        .filter(set -> set.name().equals(setName))
                        .flatMap(set -> set.terrains().stream())
                        .mapToInt(TerrainType::id)
                        .max()
                        .orElse(0);
        // The colours go on from set to set, so that the first terrains of two sets differ too.
        int count = details.terrainSets.stream()
                .mapToInt(set -> set.terrains().size())
                .sum();
        TerrainType terrain = new TerrainType(
                id, count == 0 ? "Ground" : "Terrain " + (count + 1), TiledTileConventions.color("", count + 1));
        changeSet(
                setName,
                set -> set.withTerrains(Stream.concat(set.terrains().stream(), Stream.of(terrain))
                        .toList()));
        return id;
    }

    void changeTerrain(String setName, int id, UnaryOperator<TerrainType> change) {
        changeSet(
                setName,
                set -> set.withTerrains(set.terrains().stream()
                        .map(it -> it.id() == id ? change.apply(it) : it)
                        .toList()));
    }

    /** Also takes it off every tile. The other terrains keep their ids, which painted levels hold. */
    void removeTerrain(String setName, int id) {
        changeSet(
                setName,
                set -> set.withTerrains(
                        set.terrains().stream().filter(it -> it.id() != id).toList()));
        changeAllMarks(
                setName,
                tile -> new TerrainTile(
                        setName,
                        tile.id(),
                        tile.marks().stream().map(mark -> mark == id ? 0 : mark).toList()));
    }

    /** Makes the class if there is none of this name. */
    void changeClass(String name, UnaryOperator<List<TileProperty>> change) {
        if (details.classes.stream().noneMatch(it -> it.name().equals(name))) {
            details.classes.add(new TileClass(name, List.of()));
        }
        details.classes.replaceAll(
                it -> it.name().equals(name) ? new TileClass(name, change.apply(it.properties())) : it);
    }

    TilesetDetails finish() {
        details.tiles = new ArrayList<>(tiles.values());
        details.terrainTiles = new ArrayList<>();
        marks.values().forEach(set -> details.terrainTiles.addAll(set.values()));
        return details;
    }
}
