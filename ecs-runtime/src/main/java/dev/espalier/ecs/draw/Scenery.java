package dev.espalier.ecs.draw;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.LinkResolver;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.tiles.TilesetDetailsReader;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.ColorKey;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.ecs.level.WorldTransform;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Draws a world's tiles, sprites and shapes for a game, and looks up its integer grids by position. It caches the
 * tileset files that it has read, so keep one. Use it on the world's thread.
 */
public final class Scenery {
    private static final Comparator<Item> BOTTOM_UP =
            Comparator.comparingInt(Item::order).thenComparing(Item::path, Arrays::compare);

    @SuppressWarnings("ArrayRecordComponent") // Only sorted.
    private record Item(int order, int[] path, Runnable drawing) {}

    private record HeldTileset(List<Object> version, TilesetData data) {}

    private final World world;
    private final LocalWorld inside;
    private final LinkResolver files;
    private final AssetUriResolver links = new AssetUriResolver(null);
    private final Map<String, Optional<TilesetData>> read = new HashMap<>();
    private final Map<Entity, HeldTileset> held = new HashMap<>();

    private Scenery(World world, LinkResolver files) {
        this.world = world;
        this.inside = WorldInternals.inside(world);
        this.files = files;
        ArchiveFiles.registerStandardComponents(world.registry());
    }

    /** Reads tileset files from this machine's folders and jars. The world learns the standard components. */
    public static Scenery of(World world) {
        return new Scenery(world, file -> new ByteArrayInputStream(LocalFileReader.bytes(file)));
    }

    /**
     * As {@link #of(World)}, for a game that keeps its files in another way. The resolver is given an absolute URI, or
     * the path as written if the level was not loaded from a file or a resource.
     */
    public static Scenery of(World world, LinkResolver files) {
        return new Scenery(world, files);
    }

    /**
     * Hands over what is visible in an area, from the bottom up: by order, then parents before children and siblings in
     * turn, then an entity's tiles, its sprite and its shape. The cost depends on the area for tiles, and on their
     * number for sprites. A tileset file that cannot be read is logged once, and its tiles are left out.
     */
    public void draw(Area area, Renderer renderer) {
        List<Item> items = new ArrayList<>();
        world.each(TileLayer.class, (entity, layer) -> {
            if (layer.visible && layer.opacity > 0) {
                items.add(new Item(layer.order, path(entity), () -> drawTiles(entity, layer, area, renderer)));
            }
        });
        world.each(Sprite.class, (entity, sprite) -> {
            Piece piece = sprite.visible && sprite.opacity > 0 ? piece(entity, sprite, renderer) : null;
            if (piece != null && piece.sourceWidth() > 0 && piece.sourceHeight() > 0 && piece.touches(area)) {
                items.add(new Item(sprite.order, path(entity), () -> renderer.draw(piece)));
            }
        });
        world.each(Shape.class, (entity, shape) -> {
            if (shape.visible && shape.opacity > 0) {
                items.add(new Item(
                        shape.order, path(entity), () -> renderer.draw(shape, WorldTransform.of(world, entity))));
            }
        });
        items.sort(BOTTOM_UP);
        items.forEach(item -> item.drawing.run());
    }

    /** The number at a point of the world in this entity's {@link IntGrid}; 0 for an empty cell. */
    public int valueAt(Entity intGrid, double x, double y) {
        IntGrid numbers = world.get(intGrid, IntGrid.class);
        Affine2D back = placeOf(intGrid).inverse();
        if (numbers.grid == null || !back.isFinite() || Double.isNaN(x + y)) {
            return 0;
        }
        TileGrid.Cell cell = numbers.grid.cellAt(back.x(x, y), back.y(x, y));
        return numbers.get(cell.x(), cell.y());
    }

    /**
     * The collision shapes of the tiles in this entity's {@link TileLayer} whose bounds touch an area, row by row. A
     * hidden layer has them too. The cost depends on the area, and not on the size of the layer.
     */
    public List<TileCollider> colliders(Entity tileLayer, Area area) {
        return TileColliderLayout.of(
                world.get(tileLayer, TileLayer.class), tilesets(tileLayer), placeOf(tileLayer), area);
    }

    /** The tilesets of this entity's {@link TileLayer}, by {@link Tile#tileset()}; null for one that is missing. */
    public List<@Nullable TilesetData> tilesets(Entity tileLayer) {
        List<@Nullable TilesetData> found = new ArrayList<>();
        for (TileLayer.TilesetLink link : Objects.requireNonNullElse(
                world.get(tileLayer, TileLayer.class).tilesets, List.<TileLayer.TilesetLink>of())) {
            Entity holder = link == null ? null : link.entity();
            if (holder != null && world.isAlive(holder) && world.has(holder, Tileset.class)) {
                found.add(tileset(holder));
            } else {
                found.add(link == null ? null : inFile(locate(tileLayer, link.file())));
            }
        }
        return found;
    }

    /** The data of this entity's {@link Tileset}. It is the same object until the tileset changes. */
    public TilesetData tileset(Entity holder) {
        Tileset tileset = world.get(holder, Tileset.class);
        int colorKey = colorKeyOf(holder);
        List<Object> version = List.of(tileset, colorKey, TilesetDetailsReader.version(inside, holder.bits()));
        HeldTileset known = held.get(holder);
        if (known == null || !known.version.equals(version)) {
            held.keySet().removeIf(entity -> !world.isAlive(entity));
            TilesetDetails details = TilesetDetailsReader.read(inside, holder.bits());
            String source = sourceOf(holder);
            known = new HeldTileset(
                    version,
                    new TilesetData(
                            tileset, details, colorKey, path -> links.resolve(source, Objects.toString(path, ""))));
            held.put(holder, known);
        }
        return known.data;
    }

    /** Makes the next drawing read the tileset files again. */
    public void reload() {
        read.clear();
    }

    private Affine2D placeOf(Entity entity) {
        return Pieces.affine(WorldTransform.of(world, entity).matrix());
    }

    private int[] path(Entity entity) {
        int[] path = new int[world.hierarchy().depth(entity) + 1];
        int depth = path.length;
        for (Entity at = entity; at != null; at = world.hierarchy().parent(at)) {
            path[--depth] = world.hierarchy().indexOf(at);
        }
        return path;
    }

    private @Nullable Piece piece(Entity entity, Sprite sprite, Renderer renderer) {
        String image = locate(entity, sprite.image);
        if (image.isEmpty()) {
            return null;
        }
        int width = sprite.sourceWidth > 0 ? 0 : renderer.imageWidth(image);
        int height = sprite.sourceHeight > 0 ? 0 : renderer.imageHeight(image);
        return Pieces.ofSprite(sprite, image, colorKeyOf(entity), placeOf(entity), width, height);
    }

    private int colorKeyOf(Entity entity) {
        return TilesetPictures.colorKey(world.find(entity, ColorKey.class));
    }

    private void drawTiles(Entity entity, TileLayer layer, Area area, Renderer renderer) {
        List<@Nullable TilesetData> found = tilesets(entity);
        List<@Nullable Tileset> tilesets = new ArrayList<>();
        found.forEach(data -> tilesets.add(data == null ? null : data.tileset()));
        TileLayout layout = new TileLayout(
                layer,
                tilesets,
                (position, image) -> Objects.requireNonNull(found.get(position)).locate(image),
                position -> Objects.requireNonNull(found.get(position)).colorKey(),
                placeOf(entity));
        layout.visit(area, piece -> {
            if (!piece.image().isEmpty()) {
                renderer.draw(piece);
            }
        });
    }

    private @Nullable TilesetData inFile(String file) {
        return file.isEmpty() ? null : read.computeIfAbsent(file, this::load).orElse(null);
    }

    private Optional<TilesetData> load(String file) {
        try (InputStream in = files.open(file)) {
            if (in == null) {
                throw new FileNotFoundException("there is no such file");
            }
            return Optional.of(TilesetFiles.read(in.readAllBytes(), file));
        } catch (IOException e) {
            System.getLogger(Scenery.class.getName())
                    .log(System.Logger.Level.WARNING, "The tiles of " + file + " are not drawn: " + e.getMessage());
            return Optional.empty();
        }
    }

    private String locate(Entity entity, @Nullable String path) {
        return links.resolve(sourceOf(entity), Objects.toString(path, ""));
    }

    /** An entity that was made by code is taken to belong to the world's first file. */
    private @Nullable String sourceOf(Entity entity) {
        EntityOrigin origin = inside.entities().origin(entity.bits());
        URI source = origin == null ? null : origin.load().source();
        return source == null ? AssetUriResolver.firstFile(inside) : source.toString();
    }
}
