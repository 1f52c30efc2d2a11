package dev.espalier.ecs.draw;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.LinkResolver;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.ecs.internal.level.effects.ParallaxShift;
import dev.espalier.ecs.internal.level.effects.ShownFrame;
import dev.espalier.ecs.internal.level.effects.SpriteCopies;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.internal.level.tiles.TilesetDetailsReader;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.ColorKey;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.SpriteFrames;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.reflect.internal.values.HandleBits;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Draws a world's tiles, sprites and shapes for a game, and looks up its integer grids by position. It caches the
 * tileset files that it has read, so keep one. Use it on the world's thread.
 */
public final class Scenery {
    private static final Comparator<Item> BOTTOM_UP =
            Comparator.comparingInt(Item::order).thenComparing(Item::path, Arrays::compare);

    @SuppressWarnings("ArrayRecordComponent") // Only sorted.
    private record Item(Entity entity, int order, int[] path, Runnable drawing) {}

    private record HeldTileset(List<Object> version, TilesetData data) {}

    private final World world;
    private final LocalWorld inside;
    private final LinkResolver files;
    private final Consumer<String> warnings;
    private final AssetUriResolver links = new AssetUriResolver(null);
    private final Map<String, Optional<TilesetData>> read = new HashMap<>();
    private final Map<Entity, HeldTileset> held = new HashMap<>();

    private Scenery(World world, LinkResolver files, Consumer<String> warnings) {
        this.warnings = warnings;
        this.world = world;
        this.inside = WorldInternals.inside(world);
        this.files = files;
        ArchiveFiles.registerStandardComponents(world.registry());
    }

    /** Reads tileset files from this machine's folders and jars. The world learns the standard components. */
    public static Scenery of(World world) {
        return of(world, file -> new ByteArrayInputStream(LocalFileReader.bytes(file)));
    }

    /**
     * As {@link #of(World)}, for a game that keeps its files in another way. The resolver is given an absolute URI, or
     * the path as written if the level was not loaded from a file or a resource.
     */
    public static Scenery of(World world, LinkResolver files) {
        return of(
                world, files, text -> System.getLogger(Scenery.class.getName()).log(System.Logger.Level.WARNING, text));
    }

    /** As {@link #of(World, LinkResolver)}, and a tileset file that cannot be read is reported here, not logged. */
    public static Scenery of(World world, LinkResolver files, Consumer<String> warnings) {
        return new Scenery(world, files, warnings);
    }

    /** As {@link #draw(Area, long, Renderer)} at the time 0, so that nothing is animated. */
    public void draw(Area area, Renderer renderer) {
        draw(area, 0, renderer);
    }

    /**
     * Hands over what is visible in an area, from the bottom up: by order, then parents before children and siblings in
     * turn, then an entity's tiles, its sprite, its shape and its text. The cost depends on the area for tiles, and on
     * their number for sprites. The background of a {@link LevelBounds} comes first, as a rectangle. A tileset file that cannot be read is logged once, and its tiles are left out.
     *
     * @param area the view, whose middle counts for a {@link LayerParallax}
     * @param millis the game's time, which chooses the frames of animated tiles and sprites
     */
    public void draw(Area area, long millis, Renderer renderer) {
        List<Item> items = new ArrayList<>();
        Map<Entity, Affine2D> shifts = parallaxShifts(area);
        world.each(LevelBounds.class, (entity, bounds) -> {
            if (bounds.width > 0 && bounds.height > 0 && ArgbColors.parse(bounds.background) >>> 24 != 0) {
                items.add(new Item(
                        entity,
                        Integer.MIN_VALUE,
                        path(entity),
                        () -> renderer.draw(backgroundOf(bounds), WorldTransform.of(world, entity))));
            }
        });
        world.each(TileLayer.class, (entity, layer) -> {
            if (layer.visible && layer.opacity > 0) {
                TileLayout layout = new TileLayout(layer, tilesets(entity), true, drawnPlaceOf(entity, shifts), millis);
                items.add(new Item(
                        entity,
                        layer.order,
                        path(entity),
                        () -> layout.visit(area, piece -> {
                            if (!piece.image().isEmpty()) {
                                renderer.draw(piece);
                            }
                        })));
            }
        });
        world.each(Sprite.class, (entity, sprite) -> {
            if (sprite.visible && sprite.opacity > 0) {
                List<Piece> pieces = pieces(entity, sprite, drawnPlaceOf(entity, shifts), area, millis, renderer);
                if (!pieces.isEmpty()) {
                    items.add(new Item(entity, sprite.order, path(entity), () -> pieces.forEach(renderer::draw)));
                }
            }
        });
        world.each(Shape.class, (entity, shape) -> {
            if (shape.visible && shape.opacity > 0) {
                items.add(new Item(entity, shape.order, path(entity), () -> {
                    WorldTransform place = WorldTransform.of(world, entity);
                    Affine2D shift = shiftOf(entity, shifts);
                    place = shift == null ? place : place.scaledAndMoved(shift.xx(), shift.tx(), shift.ty());
                    renderer.draw(shape, place);
                    TextBlock text = world.find(entity, TextBlock.class);
                    if (text != null) {
                        renderer.draw(text, shape, place);
                    }
                }));
            }
        });
        items.sort(BOTTOM_UP);
        SlotAllocator slots = WorldInternals.inside(world).slots();
        for (Item item : items) {
            slots.noteLookup(HandleBits.index(item.entity.bits()));
            renderer.startEntity(item.entity);
            item.drawing.run();
        }
    }

    private static Shape backgroundOf(LevelBounds bounds) {
        Shape ground = new Shape();
        ground.width = bounds.width;
        ground.height = bounds.height;
        ground.pivotX = -bounds.x / bounds.width;
        ground.pivotY = -bounds.y / bounds.height;
        ground.fill = bounds.background;
        ground.strokeWidth = 0;
        ground.order = Integer.MIN_VALUE;
        return ground;
    }

    private Map<Entity, Affine2D> parallaxShifts(Area view) {
        Map<Entity, Affine2D> shifts = new HashMap<>();
        world.each(LayerParallax.class, (entity, parallax) -> {
            Entity parent = world.hierarchy().parent(entity);
            shifts.put(
                    entity,
                    ParallaxShift.of(
                            parallax,
                            parent == null ? Affine2D.IDENTITY : placeOf(parent),
                            (view.left() + view.right()) / 2,
                            (view.top() + view.bottom()) / 2));
        });
        return shifts;
    }

    private @Nullable Affine2D shiftOf(Entity entity, Map<Entity, Affine2D> shifts) {
        for (Entity at = shifts.isEmpty() ? null : entity;
                at != null;
                at = world.hierarchy().parent(at)) {
            Affine2D shift = shifts.get(at);
            if (shift != null) {
                return shift;
            }
        }
        return null;
    }

    private Affine2D drawnPlaceOf(Entity entity, Map<Entity, Affine2D> shifts) {
        Affine2D shift = shiftOf(entity, shifts);
        return shift == null ? placeOf(entity) : shift.times(placeOf(entity));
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

    /** Those parts of a sprite that touch an area. */
    private List<Piece> pieces(
            Entity entity, Sprite stored, Affine2D place, Area area, long millis, Renderer renderer) {
        ShownFrame<SpriteFrames.Frame> shown = ShownFrame.at(world.find(entity, SpriteFrames.class), millis);
        Sprite sprite = shown == null ? stored : SpriteCopies.showing(stored, shown.frame());
        String image = locate(entity, sprite.image);
        if (image.isEmpty()) {
            return List.of();
        }
        Piece.Look look = Pieces.lookOf(
                sprite,
                image,
                colorKeyOf(entity),
                shown == null ? ShownFrame.NEVER : shown.until(),
                place,
                sprite.sourceWidth > 0 ? 0 : renderer.imageWidth(image),
                sprite.sourceHeight > 0 ? 0 : renderer.imageHeight(image));
        Piece whole = new Piece(look);
        if (look.width() <= 0 || look.height() <= 0 || !whole.touches(area)) {
            return List.of();
        }
        NineSlice slices = world.find(entity, NineSlice.class);
        return slices == null
                ? List.of(whole)
                : look
                        .sliced(
                                slices,
                                sprite.width > 0 ? sprite.width : (double) look.width(),
                                sprite.height > 0 ? sprite.height : (double) look.height())
                        .stream()
                        .map(Piece::new)
                        .filter(piece -> piece.touches(area))
                        .toList();
    }

    private int colorKeyOf(Entity entity) {
        return TilesetPictures.colorKey(world.find(entity, ColorKey.class));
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
            warnings.accept("The tiles of " + file + " are not drawn: " + e.getMessage());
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
