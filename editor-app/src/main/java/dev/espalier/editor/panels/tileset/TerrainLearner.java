package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.editor.panels.tiles.TileExample;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Works out the marks of a terrain from tiles that were placed by hand. Each tile gets the pattern of neighbours that
 * it had most often. Tiles that already belong to a terrain extend that one, so an example can be completed in steps.
 */
final class TerrainLearner {
    private final TilesetData before;

    /** For each tile, how often it had each of the 47 patterns, as if it had not been flipped. */
    private final Map<Integer, Map<Integer, Integer>> seen = new TreeMap<>();

    private final @Nullable TerrainSet known;
    private final TerrainSet.Kind kind;
    private int knownTerrain;
    private boolean flipX;
    private boolean flipY;
    private boolean rotate;

    TerrainLearner(TilesetData before, TileExample example) {
        this.before = before;
        example.tiles().forEach((cell, tile) -> {
            int around = TerrainPatterns.reduced(TerrainPatterns.of(
                    (dx, dy) -> example.filled().contains(new TileGrid.Cell(cell.x() + dx, cell.y() + dy))));
            // Undoing the flips takes them in the opposite order, which for a diagonal one swaps the other two.
            int own = tile.flipDiagonal()
                    ? TerrainPatterns.flipped(around, tile.flipY(), tile.flipX(), true)
                    : TerrainPatterns.flipped(around, tile.flipX(), tile.flipY(), false);
            seen.computeIfAbsent(tile.id(), first -> new TreeMap<>()).merge(own, 1, Integer::sum);
            rotate |= tile.flipDiagonal();
            flipX |= tile.flipDiagonal() ? tile.flipX() == tile.flipY() : tile.flipX();
            flipY |= !tile.flipDiagonal() && tile.flipY();
        });
        known = findKnown();
        kind = (known != null && known.kind() == TerrainSet.Kind.MIXED) || cornersMatter()
                ? TerrainSet.Kind.MIXED
                : TerrainSet.Kind.EDGE;
    }

    private @Nullable TerrainSet findKnown() {
        for (TerrainSet set : before.terrainSets()) {
            for (TerrainTile tile : before.terrainTiles(set.name())) {
                if (set.kind() != TerrainSet.Kind.CORNER && tile.at(0, 0) != 0 && seen.containsKey(tile.id())) {
                    knownTerrain = tile.at(0, 0);
                    return set;
                }
            }
        }
        return null;
    }

    /** They do if some tile was used only at an inner corner, where another tile has the same edges and no such corner. */
    private boolean cornersMatter() {
        Set<Integer> plain = new HashSet<>();
        seen.values().forEach(counts -> plain.addAll(counts.keySet()));
        if (known != null) {
            before.terrainTiles(known.name()).stream()
                    .filter(tile -> !seen.containsKey(tile.id()))
                    .forEach(tile -> plain.add(filledPattern(tile)));
        }
        return seen.values().stream()
                .anyMatch(counts -> counts.keySet().stream()
                        .allMatch(
                                it -> it != TerrainPatterns.filled(it) && plain.contains(TerrainPatterns.filled(it))));
    }

    private static int filledPattern(TerrainTile tile) {
        return TerrainPatterns.filled(TerrainPatterns.of((dx, dy) -> tile.at(dx, dy) == tile.at(0, 0)));
    }

    private Map<Integer, Integer> countsOf(int id) {
        Map<Integer, Integer> counts = new TreeMap<>();
        Objects.requireNonNull(seen.get(id))
                .forEach((pattern, count) -> counts.merge(pattern & TerrainPatterns.used(kind), count, Integer::sum));
        return counts;
    }

    /** The most frequent pattern, and of equally frequent ones the fullest. */
    private Map.Entry<Integer, Integer> likeliest(int id) {
        return Collections.max(
                countsOf(id).entrySet(),
                Map.Entry.<Integer, Integer>comparingByValue().thenComparing(it -> Integer.bitCount(it.getKey())));
    }

    TerrainTemplate.Target apply(TilesetDraft draft, SheetLayout sheet, boolean solid) {
        String set = known == null ? draft.addSet(kind, false).name() : known.name();
        int terrain = known == null ? 1 : knownTerrain;
        if (known != null && known.kind() != kind) {
            draft.changeAllMarks(
                    set, it -> TerrainPatterns.marked(it, kind, filledPattern(it), it.at(0, 0), 0, it.at(0, 0)));
        }
        draft.changeSet(
                set,
                it -> it.withKind(kind, false)
                        .withTurns(
                                it.flipX() || flipX, it.flipY() || flipY, it.rotate() || rotate, it.preferUnturned()));
        Map<Integer, Integer> mostByPattern = new HashMap<>();
        seen.keySet()
                .forEach(id -> mostByPattern.merge(
                        likeliest(id).getKey(), likeliest(id).getValue(), Math::max));
        for (int id : seen.keySet()) {
            Map.Entry<Integer, Integer> best = likeliest(id);
            draft.changeMarks(set, id, it -> TerrainPatterns.marked(it, kind, best.getKey(), terrain, 0, terrain));
            // Tiles that fit the same place come as often as they did in the example.
            float share = Math.max(1, Math.round(100f * best.getValue() / mostByPattern.getOrDefault(best.getKey(), 1)))
                    / 100f;
            draft.changeTile(id, tile -> tile.weight() == 1 ? tile.withWeight(share) : tile);
            BoundingRect box = sheet.box(id);
            if (solid && box != null) {
                draft.changeTile(
                        id,
                        tile -> tile.shapes().isEmpty() ? tile.withShapes(CollisionPreset.SOLID.shapes(box)) : tile);
            }
        }
        return new TerrainTemplate.Target(set, terrain);
    }

    /** What it found, for the user. */
    String summary() {
        List<String> unclear = seen.keySet().stream()
                .filter(id -> countsOf(id).size() > 1)
                .map(Object::toString)
                .toList();
        String found = DisplayText.count(seen.size(), "tile matches", "tiles match") + " by "
                + (kind == TerrainSet.Kind.MIXED ? "corners and edges." : "edges.");
        return unclear.isEmpty() ? found : found + " Used in several ways: " + String.join(", ", unclear) + ".";
    }
}
