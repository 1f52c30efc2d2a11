package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellChunk;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.internal.level.cells.CellRuns;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.level.TilesetData;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Works out the tiles of one automatic layer. A cell's tiles depend only on the setup, on its position and on the input
 * within {@link #reach} of it. It copies what it needs of the setup, and is for one thread at a time.
 */
public final class LayerTiler {
    /** The most cells of a map with edges, on each of which every rule is tried. */
    public static final long MAX_MAP_CELLS = 1L << 26;

    private static final int MAX_REMEMBERED = 1 << 14;
    private static final int MAX_LISTED_CASES = 10;

    /** A case for which the terrain set has no tile. */
    private static final class MissingCase {
        String marks = "";
        String first = "";
        int cells;
    }

    private final TilingSetup setup;
    private final List<String> faults = new ArrayList<>();
    private final @Nullable RuleRunner rules;
    private final @Nullable TerrainTiler terrain;
    private final CellBox map;
    private final boolean halved;
    private final Map<List<Part>, CellContent> contents = new HashMap<>();
    private final List<Part> stack = new ArrayList<>();

    private LayerTiler(TilingSetup setup) {
        this.setup = setup;
        AutoTiles settings = setup.settings();
        faults.addAll(setup.missing());
        map = TilingSetup.mapOf(settings);
        halved = settings.painted == AutoTiles.Painted.HALF_CELLS;
        TileRules source = setup.rules();
        rules = source == null ? null : new RuleRunner(source, settings, setup.grid(), faults::add);
        terrain = settings.terrainSet == null || settings.terrainSet.isEmpty() ? null : findTerrain();
        if (source == null && terrain == null && faults.isEmpty()) {
            faults.add("it names neither a terrain set nor rules");
        }
        if (halved && (source != null || GridGeometry.isStaggered(setup.grid()))) {
            faults.add("HALF_CELLS works with neither rules nor a staggered or hexagonal grid");
        }
        if (source != null && !map.equals(CellBox.ALL) && map.area() > MAX_MAP_CELLS) {
            faults.add("its columns and rows make " + map.area() + " cells; expected at most " + MAX_MAP_CELLS
                    + ", or 0 for a map with no edges");
        }
    }

    public static LayerTiler of(TilingSetup setup) {
        return new LayerTiler(setup);
    }

    /** A sentence for each enabled rule that would be a fault of any layer on which it ran. */
    public static List<String> brokenRules(TileRules rules) {
        AutoTiles everything = new AutoTiles();
        for (TileRules.Group group : RuleRunner.present(rules.groups)) {
            everything.optionalGroups.add(Objects.toString(group.name, ""));
            everything.biomes.addAll(RuleRunner.present(group.biomes));
        }
        List<String> broken = new ArrayList<>();
        var unused = new RuleRunner(rules, everything, new TileGrid(TileGrid.Kind.ORTHOGONAL, 0, 0), broken::add);
        return broken;
    }

    private @Nullable TerrainTiler findTerrain() {
        AutoTiles settings = setup.settings();
        TilesetData data = setup.tileset(settings.terrainTileset);
        TerrainSet set = data == null ? null : data.terrainSet(settings.terrainSet);
        if (data == null || set == null) {
            faults.add("the layer's tileset " + settings.terrainTileset
                    + (data == null ? " is missing" : " has no terrain set named \"" + settings.terrainSet + "\""));
            return null;
        }
        TerrainTiler found = new TerrainTiler(data, set, settings, setup.grid());
        if (found.choices.isEmpty()) {
            faults.add("no tile is marked in the terrain set \"" + set.name() + "\"");
        } else if (settings.painted == AutoTiles.Painted.CORNERS && set.kind() != TerrainSet.Kind.CORNER) {
            faults.add("CORNERS needs a corner set, and \"" + set.name() + "\" is not one");
        }
        return found;
    }

    /** One for another thread. The objects of the setup must not have changed. */
    public LayerTiler copy() {
        return new LayerTiler(setup);
    }

    public TilingSetup setup() {
        return setup;
    }

    @Nullable
    TerrainTiler terrain() {
        return terrain;
    }

    /** Why no tiles can be worked out, such as a broken rule. While there is a fault, the layer is left as it is. */
    public List<String> faults() {
        return List.copyOf(faults);
    }

    /** How many cells away a change of the input can change a tile. */
    public int reach() {
        return Math.max(rules == null ? 0 : rules.reach(), terrain == null ? 0 : terrain.lattice.reach());
    }

    /** The values that the tiles of a box depend on. */
    public CellBox valuesFor(CellBox box) {
        return halved
                ? new CellBox(2 * box.left(), 2 * box.top(), 2 * box.right() + 2, 2 * box.bottom() + 2)
                : ValueWindow.around(box, reach());
    }

    /** The cells whose tiles may change when these parts of the input do. What the given cells hold does not matter. */
    public CellMask affectedBy(TilingInput changed) {
        CellMask affected = new CellMask();
        affected.add(changed.values(), halved, reach());
        affected.add(changed.mask(), false, reach());
        affected.add(changed.hand(), false, 0);
        return affected;
    }

    /** The cells whose tiles may change when the values in a box do. */
    public CellMask affectedBy(CellBox values) {
        CellMask affected = new CellMask();
        affected.add(tilesAt(values).grown(reach()));
        return affected;
    }

    private CellBox tilesAt(CellBox values) {
        return halved && !values.isEmpty()
                ? new CellBox(values.left() >> 1, values.top() >> 1, values.right() >> 1, values.bottom() >> 1)
                : values;
    }

    /** Every cell that has a tile now, or may get one. */
    public CellMask everywhere(TilingInput input, Cells tiles) {
        CellMask all = new CellMask();
        for (CellChunk chunk : input.values().chunksIn(CellBox.ALL)) {
            all.add(tilesAt(chunk.box()).grown(reach()));
        }
        input.hand().chunksIn(CellBox.ALL).forEach(chunk -> all.add(chunk.box()));
        tiles.chunksIn(CellBox.ALL).forEach(chunk -> all.add(chunk.box()));
        if (rules != null && faults.isEmpty() && !map.equals(CellBox.ALL)) {
            all.add(map.grown(reach()));
        }
        return all;
    }

    /** Writes the tiles of a box, and returns how many cells changed. */
    public int retile(TilingInput input, CellBox box, Cells tiles) {
        CellMask cells = new CellMask();
        cells.add(box);
        return retile(input, cells, tiles);
    }

    /** Writes the tiles of some cells, and returns how many changed. */
    public int retile(TilingInput input, CellMask cells, Cells tiles) {
        int[] changed = {0};
        visit(input, cells, (x, y, content) -> changed[0] += Objects.equals(tiles.set(x, y, content), content) ? 0 : 1);
        return changed[0];
    }

    /** Hands over what each of some cells should hold, chunk by chunk; nothing if there is a fault. */
    public void visit(TilingInput input, CellMask cells, CellRuns.Reader out) {
        if (faults.isEmpty()) {
            for (CellMask.Block block : cells.blocks()) {
                visit(input, block, out);
            }
        }
    }

    private void visit(TilingInput input, CellMask.Block block, CellRuns.Reader out) {
        CellBox box = block.bounds();
        ValueWindow window = window(input, box);
        PlacedTiles placed = rules == null ? null : rules.run(window, input, box);
        CellChunk hands = input.hand().chunkAt(box.left(), box.top());
        for (int y = box.top(); y <= box.bottom(); y++) {
            for (int x = box.left(); x <= box.right(); x++) {
                if (block.contains(x, y)) {
                    CellContent hand = hands == null ? null : hands.get(x, y);
                    stack.clear();
                    if (terrain != null) {
                        terrain.stack(window, x, y, hand, stack);
                    }
                    if (placed != null) {
                        placed.stack(x, y, stack);
                    }
                    if (hand != null) {
                        stack.addAll(HandTiles.above(hand));
                    }
                    out.cell(x, y, stack.isEmpty() ? null : content());
                }
            }
        }
    }

    ValueWindow window(TilingInput input, CellBox box) {
        return new ValueWindow(input.values(), valuesFor(box), map);
    }

    private CellContent content() {
        CellContent content = contents.get(stack);
        if (content == null) {
            if (contents.size() == MAX_REMEMBERED) {
                contents.clear();
            }
            content = new CellContent(stack);
            contents.put(content.parts(), content);
        }
        return content;
    }

    /** The faults, and the problems that do not stop it: missing tiles, and painted cases that have none. */
    public List<String> problems(TilingInput input, BiPredicate<TilesetData, Integer> hasTile) {
        List<String> all = new ArrayList<>(faults);
        all.addAll(missingTiles(hasTile));
        all.addAll(missingCases(input));
        return all;
    }

    /** A sentence for each tile that a rule or the terrain set would place, and its tileset does not have. */
    private List<String> missingTiles(BiPredicate<TilesetData, Integer> hasTile) {
        Map<Part, String> used = new LinkedHashMap<>(rules == null ? Map.of() : rules.usedTiles());
        if (terrain != null) {
            String name = "the terrain set \"" + terrain.set.name() + "\"";
            terrain.choices.tiles().forEach(tile -> used.putIfAbsent(tile, name));
        }
        List<String> found = new ArrayList<>();
        used.forEach((tile, user) -> {
            TilesetData data = setup.tileset(tile.tileset());
            if (data == null) {
                found.add("its rules use the layer's tileset " + tile.tileset() + ", which is missing");
            } else if (!hasTile.test(data, tile.id())) {
                found.add(user + " uses the tile " + tile + ", which its tileset does not have");
            }
        });
        return found.stream().distinct().toList();
    }

    /** A sentence for each case that is painted, and for which the terrain set has no tile. */
    private List<String> missingCases(TilingInput input) {
        TerrainTiler tiler = terrain;
        if (tiler == null || !faults.isEmpty()) {
            return List.of();
        }
        Map<Long, MissingCase> cases = new LinkedHashMap<>();
        for (CellMask.Block block : everywhere(input, new Cells()).blocks()) {
            CellBox box = block.bounds();
            ValueWindow window = window(input, box);
            for (int y = box.top(); y <= box.bottom(); y++) {
                for (int x = box.left(); x <= box.right(); x++) {
                    stack.clear();
                    if (!tiler.stack(window, x, y, input.hand().get(x, y), stack)) {
                        MissingCase it =
                                cases.computeIfAbsent(TerrainMarks.hash(tiler.wanted), key -> new MissingCase());
                        if (it.cells++ == 0) {
                            it.marks = tiler.describeWanted();
                            it.first = x + "," + y;
                        }
                    }
                }
            }
        }
        String set = "the terrain set \"" + tiler.set.name() + "\"";
        List<String> found = new ArrayList<>();
        cases.values().stream()
                .limit(MAX_LISTED_CASES)
                .forEach(it -> found.add(set + " has no tile with only " + it.marks + "; the nearest is used at "
                        + it.first + (it.cells == 1 ? "" : " and in " + (it.cells - 1) + " more")));
        if (cases.size() > MAX_LISTED_CASES) {
            found.add(set + " has no tile for " + (cases.size() - MAX_LISTED_CASES) + " more cases");
        }
        return found;
    }
}
