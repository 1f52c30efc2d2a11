package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.LinkResolver;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.reflect.value.Value;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The automatic layers of a world. It keeps the files that it has read. Use it on the world's thread. */
public final class WorldTiling {
    /** Reads this machine's folders and jars. */
    public static final LinkResolver LOCAL_FILES = file -> new ByteArrayInputStream(LocalFileReader.bytes(file));

    private record RuleFile(@Nullable TileRules rules, String problem) {}

    /** A tiler, and what it was made from, in a form that can be compared. */
    private record Prepared(List<@Nullable Object> version, LayerTiler tiler) {}

    private final World world;
    private final LinkResolver files;
    private final Scenery scenery;
    private final AssetUriResolver links = new AssetUriResolver(null);
    private final Map<String, RuleFile> ruleFiles = new HashMap<>();
    private final Map<Entity, Prepared> prepared = new HashMap<>();

    public WorldTiling(World world, LinkResolver files) {
        this.world = world;
        this.files = files;
        scenery = Scenery.of(world, files);
    }

    /** False if a value that did not fit its type made the world hold its automatic layers as values. */
    public static boolean canRead(World world) {
        return WorldInternals.inside(world).pools().stream()
                .noneMatch(pool -> LayerCells.is(pool.type(), LayerCells.AUTO_TILES)
                        && pool.size() > 0
                        && pool.javaType() == null);
    }

    /** The entities with {@link AutoTiles}. */
    public List<Entity> layers() {
        List<Entity> found = new ArrayList<>();
        world.each(AutoTiles.class, (entity, settings) -> found.add(entity));
        return found;
    }

    public void reload() {
        scenery.reload();
        ruleFiles.clear();
    }

    /** The entity whose values a layer follows. */
    public Entity sourceOf(Entity layer) {
        return Objects.requireNonNullElse(world.get(layer, AutoTiles.class).source, layer);
    }

    private <T> @Nullable T find(@Nullable Entity entity, Class<T> type) {
        return entity == null || !world.isAlive(entity) ? null : world.find(entity, type);
    }

    /** It is the same object until the layer's settings, rules or tilesets change. */
    public LayerTiler tiler(Entity layer) {
        AutoTiles settings = world.get(layer, AutoTiles.class);
        TileLayer tiles = world.find(layer, TileLayer.class);
        List<String> missing = new ArrayList<>();
        if (tiles == null) {
            missing.add(TilingSetup.NO_TILES);
        }
        if (find(sourceOf(layer), IntGrid.class) == null) {
            missing.add(TilingSetup.NO_SOURCE);
        }
        if (settings.mask != null
                && (find(settings.mask, TileLayer.class) == null || world.has(settings.mask, AutoTiles.class))) {
            missing.add(TilingSetup.NO_MASK);
        }
        TileRules rules = rulesOf(layer, settings, missing);
        TileGrid grid = tiles == null || tiles.grid == null ? new TileGrid() : tiles.grid;
        List<@Nullable TilesetData> tilesets = tiles == null ? List.of() : scenery.tilesets(layer);
        List<@Nullable Object> version = Arrays.asList(
                settingsOf(layer),
                valueOf(TileGrid.class, grid),
                rules != null && settings.rules != null ? valueOf(TileRules.class, rules) : rules,
                tilesets,
                missing);
        Prepared known = prepared.get(layer);
        if (known == null || !known.version.equals(version)) {
            prepared.keySet().removeIf(entity -> !world.isAlive(entity));
            known = new Prepared(version, LayerTiler.of(new TilingSetup(settings, grid, rules, tilesets, missing)));
            prepared.put(layer, known);
        }
        return known.tiler;
    }

    private Value settingsOf(Entity layer) {
        return WorldInternals.inside(world).poolsOf(layer.bits()).stream()
                .filter(pool -> LayerCells.is(pool.type(), LayerCells.AUTO_TILES))
                .<Value>map(pool -> LayerCells.settings(pool, layer.bits()))
                .findFirst()
                .orElse(Value.ofNull());
    }

    private <T> Value valueOf(Class<T> type, T object) {
        return world.registry().type(type).toValue(object);
    }

    private @Nullable TileRules rulesOf(Entity layer, AutoTiles settings, List<String> missing) {
        if (settings.rules != null) {
            TileRules rules = find(settings.rules, TileRules.class);
            if (rules == null) {
                missing.add(TilingSetup.NO_RULES);
            }
            return rules;
        }
        if (settings.rulesFile == null || settings.rulesFile.isEmpty()) {
            return null;
        }
        String uri = links.resolve(
                AssetUriResolver.sourceOf(WorldInternals.inside(world), layer.bits()), settings.rulesFile);
        RuleFile file = ruleFiles.computeIfAbsent(uri, this::read);
        if (file.rules == null) {
            missing.add(file.problem);
        }
        return file.rules;
    }

    private RuleFile read(String uri) {
        try (InputStream in = files.open(uri)) {
            if (in == null) {
                throw new FileNotFoundException("there is no file " + uri);
            }
            return new RuleFile(RuleFiles.read(in.readAllBytes(), uri), "");
        } catch (IOException e) {
            return new RuleFile(null, TilingSetup.UNREADABLE_RULES + e.getMessage());
        }
    }

    private TilingInput input(Entity layer) {
        AutoTiles settings = world.get(layer, AutoTiles.class);
        return new TilingInput(
                cellsOf(find(sourceOf(layer), IntGrid.class)),
                cellsOf(settings),
                cellsOf(find(settings.mask, TileLayer.class)));
    }

    private static Cells cellsOf(@Nullable Object component) {
        return component == null ? new Cells() : LayerCells.cellsOf(component);
    }

    /** Brings all of a layer up to date, unless it has a fault, and returns how many cells changed. */
    public int retile(Entity layer) {
        LayerTiler tiler = tiler(layer);
        TilingInput input = input(layer);
        Cells tiles = cellsOf(world.find(layer, TileLayer.class));
        return tiler.retile(input, tiler.everywhere(input, tiles), tiles);
    }

    /** As {@link #retile(Entity)}, for the tiles that the values in a box bear on. */
    public int retile(Entity layer, CellBox values) {
        if (values.area() > LayerTiler.MAX_MAP_CELLS) {
            return retile(layer);
        }
        LayerTiler tiler = tiler(layer);
        return tiler.retile(input(layer), tiler.affectedBy(values), cellsOf(world.find(layer, TileLayer.class)));
    }

    /** As {@link #retile(Entity)}, for one cell of tiles. */
    public void retileCell(Entity layer, int x, int y) {
        tiler(layer).retile(input(layer), CellBox.at(x, y), cellsOf(world.find(layer, TileLayer.class)));
    }

    /** Every layer's faults, missing tiles and missing cases, and every broken rule, each after its entity's path. */
    public List<String> problems(BiPredicate<TilesetData, Integer> hasTile) {
        List<String> found = new ArrayList<>();
        Set<String> listed = new HashSet<>();
        for (Entity layer : layers()) {
            for (String problem : tiler(layer).problems(input(layer), hasTile)) {
                found.add(pathOf(layer) + ": " + problem);
                listed.add(problem);
            }
        }
        world.each(
                TileRules.class,
                (entity, rules) -> LayerTiler.brokenRules(rules).stream()
                        .filter(problem -> !listed.contains(problem))
                        .forEach(problem -> found.add(pathOf(entity) + ": " + problem)));
        return found;
    }

    /** The names of an entity's ancestors and its own, with slashes. */
    public String pathOf(Entity entity) {
        StringBuilder path = new StringBuilder();
        for (Entity at = entity; at != null; at = world.hierarchy().parent(at)) {
            path.insert(0, (at.equals(entity) ? "" : "/"))
                    .insert(0, Objects.requireNonNullElse(world.hierarchy().name(at), at.toString()));
        }
        return path.toString();
    }
}
