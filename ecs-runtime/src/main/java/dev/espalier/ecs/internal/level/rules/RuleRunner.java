package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.ecs.level.TileRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rules that run on one layer, in their order. */
final class RuleRunner {
    /** How many cells from its rule's cell a tile may land. */
    static final int MAX_SPREAD = 64;

    private final CompiledRule[] rules;
    private final Map<Part, String> usedTiles = new LinkedHashMap<>();
    private final CellBox map;
    private final int cellWidth;
    private final int cellHeight;
    private final int shiftY;
    private int radius;
    private int spread;

    /** Each rule that is broken and would run is reported and left out. */
    RuleRunner(TileRules source, AutoTiles settings, TileGrid grid, Consumer<String> broken) {
        boolean whole = grid.kind == TileGrid.Kind.ORTHOGONAL && isWhole(grid.cellWidth) && isWhole(grid.cellHeight);
        cellWidth = whole ? (int) grid.cellWidth : 0;
        cellHeight = whole ? (int) grid.cellHeight : 0;
        shiftY = source.shiftY;
        map = TilingSetup.mapOf(settings);
        Map<String, int[]> valueGroups = new HashMap<>();
        for (TileRules.ValueGroup group : present(source.valueGroups)) {
            valueGroups.put(
                    group.name(),
                    present(group.values()).stream().mapToInt(it -> it).sorted().toArray());
        }
        Set<Integer> opaque = new HashSet<>(present(source.opaqueTiles));
        List<CompiledRule> running = new ArrayList<>();
        for (TileRules.Group group : present(source.groups)) {
            List<TileRule> listed = runsOn(group, settings) ? present(group.rules) : List.of();
            for (int i = 0; i < listed.size(); i++) {
                TileRule rule = listed.get(i);
                String name = "rule " + (i + 1) + " (id " + rule.id + ") of the group \"" + group.name + "\"";
                try {
                    if (rule.enabled) {
                        add(new CompiledRule(rule, settings.seed, valueGroups, opaque), name, running);
                    }
                } catch (IllegalArgumentException e) {
                    broken.accept(name + " is broken: " + e.getMessage());
                }
            }
        }
        rules = running.toArray(CompiledRule[]::new);
    }

    private static boolean isWhole(float size) {
        return size >= 1 && size == (int) size;
    }

    /** A list as an edit may have left it. */
    static <T> List<T> present(@Nullable List<T> list) {
        return list == null ? List.of() : list.stream().filter(Objects::nonNull).toList();
    }

    private static boolean runsOn(TileRules.Group group, AutoTiles layer) {
        List<String> wanted = present(group.biomes);
        List<String> biomes = present(layer.biomes);
        return group.enabled
                && (!group.optional || present(layer.optionalGroups).contains(Objects.toString(group.name, "")))
                && (wanted.isEmpty()
                        || (group.allBiomes
                                ? biomes.containsAll(wanted)
                                : wanted.stream().anyMatch(biomes::contains)));
    }

    private void add(CompiledRule rule, String name, List<CompiledRule> running) {
        int cells = cellWidth == 0
                ? 0
                : Math.max(
                        -Math.floorDiv(-rule.furthest(true), cellWidth),
                        -Math.floorDiv(-rule.furthest(false), cellHeight));
        if (cells > MAX_SPREAD) {
            throw new IllegalArgumentException(
                    "it places a tile " + cells + " cells away; expected at most " + MAX_SPREAD);
        }
        if (!rule.tiles().isEmpty()) {
            running.add(rule);
            radius = Math.max(radius, rule.radius);
            spread = Math.max(spread, cells);
            rule.tiles().forEach(tile -> usedTiles.putIfAbsent(Part.of(tile.tileset(), tile.id()), name));
        }
    }

    /** How many cells away a value can change a tile. */
    int reach() {
        return radius + spread;
    }

    /** Each tile that a rule can place, with the name of the first that does. */
    Map<Part, String> usedTiles() {
        return usedTiles;
    }

    /** The tiles of a box, for a window that is {@link #reach} wider on each side. */
    PlacedTiles run(ValueWindow window, TilingInput input, CellBox box) {
        PlacedTiles placed = new PlacedTiles(box, cellWidth, cellHeight, shiftY);
        boolean masked = input.mask().size() > 0;
        for (int y = box.top() - spread; y <= box.bottom() + spread; y++) {
            for (int x = box.left() - spread; x <= box.right() + spread; x++) {
                int at = window.index(x, y);
                if (window.values[at] != ValueWindow.OUTSIDE
                        && !(masked && input.mask().get(x, y) != null)) {
                    runAt(window, at, x, y, placed);
                }
            }
        }
        return placed;
    }

    private void runAt(ValueWindow window, int at, int x, int y, PlacedTiles placed) {
        // On a map with no edges, a rule for empty cells would otherwise run on a billion of them.
        int nearest = map.equals(CellBox.ALL) ? distanceToValue(window, at) : 0;
        for (int order = 0; order < rules.length && nearest <= radius; order++) {
            CompiledRule rule = rules[order];
            boolean last = false;
            for (int flip = 0; flip <= rule.flips && nearest <= rule.radius; flip++) {
                if ((flip & rule.flips) == flip && rule.fits(window, at, flip)) {
                    if (!rule.runsAt(x, y)) {
                        break;
                    }
                    last |= rule.place(x, y, flip, order, placed);
                    if (rule.stop) {
                        return;
                    }
                }
            }
            if (last) {
                return;
            }
        }
    }

    private int distanceToValue(ValueWindow window, int at) {
        int nearest = window.values[at] == 0 ? radius + 1 : 0;
        for (int dy = -radius; dy <= radius && nearest > 0; dy++) {
            for (int dx = -radius; dx <= radius; dx++) {
                if (window.values[at + dy * window.width + dx] != 0) {
                    nearest = Math.min(nearest, Math.max(Math.abs(dx), Math.abs(dy)));
                }
            }
        }
        return nearest;
    }
}
