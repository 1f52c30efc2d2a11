package dev.espalier.editor.panels.viewport.offscreen;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.viewport.ImportMarks;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellTraversal;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.level.ColorKey;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.SpriteFrames;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.panels.viewport.render.AtlasRegionLoader;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.scene.LevelImporter;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A level file, opened as a world of its own and made ready to draw. It is for one thread. */
public final class DrawableLevel implements AutoCloseable {
    private static final List<Class<?>> DRAWN = List.of(
            Transform2D.class,
            Sprite.class,
            SpriteFrames.class,
            NineSlice.class,
            ColorKey.class,
            Shape.class,
            TextBlock.class,
            TileLayer.class,
            Tileset.class,
            IntGrid.class,
            LayerParallax.class,
            LevelBounds.class);

    final World world;
    final Scenery scenery;
    final LevelTextures textures;

    /** The background of a Tiled map, which is not drawn, as ARGB. */
    int omittedBackground;

    private final Path file;
    private final LocalWorld inside;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final @Nullable Area mapArea;
    private final boolean yUp;
    private final double pixelsPerUnit;
    private final List<PoolAccess> mapMarks;
    private final List<PoolAccess> backdropMarks;

    /** A {@link Scenery} draws no integer grids, so each has a shape that takes its place in the order. */
    private final Map<Entity, IntGrid> grids = new HashMap<>();

    private @Nullable Map<Entity, BoundingRect> extents;
    private boolean isometric;

    public DrawableLevel(Path file) {
        this(LevelImporter.read(file));
    }

    /** For a level that has been read already, or whose bytes are not those on disk. */
    public DrawableLevel(LevelImporter.Read read) {
        file = read.file();
        Optional<Project> project = read.isImported()
                ? Optional.empty()
                : ProjectFiles.around(file.toAbsolutePath().resolveSibling(""));
        ArchiveFiles.Opened opened =
                read.open(file.toString(), project.map(Project::types).orElse(List.of()));
        opened.problems().forEach(problem -> warnings.add(problem.toString()));
        world = opened.world();
        inside = WorldInternals.inside(world);
        scenery = Scenery.of(world, uri -> new ByteArrayInputStream(LocalFileReader.bytes(uri)), warnings::add);
        try {
            DRAWN.forEach(world::pool);
        } catch (EcsException misfit) {
            throw new EcsException(
                    EcsException.Reason.BAD_ARCHIVE,
                    file + " cannot be drawn: " + misfit.getMessage() + "; espalier validate gives the line");
        }
        textures = new LevelTextures(warnings::add);
        mapArea = read.pictureArea();
        mapMarks = inside.pools().stream()
                .filter(pool -> ImportMarks.marksMap(pool.type()))
                .toList();
        backdropMarks = inside.pools().stream()
                .filter(pool -> ImportMarks.marksBackdrop(pool.type()))
                .toList();
        yUp = project.isPresent() && project.get().settings().yUp();
        boolean mapped = project.isPresent() && MappedComponents.add(world, project.get(), textures, warnings::add);
        pixelsPerUnit = mapped ? project.orElseThrow().settings().pixelsPerUnit() : 1;
        world.each(
                TileLayer.class,
                layer -> isometric |= layer.grid != null && layer.grid.kind == TileGrid.Kind.ISOMETRIC);
        prepare(read.isImported());
    }

    private void prepare(boolean imported) {
        // A picture has no camera, so every layer lies where it is stored.
        world.each(LayerParallax.class, parallax -> {
            parallax.factorX = 1;
            parallax.factorY = 1;
            parallax.scale = 1;
        });
        // A map is drawn as its own editor shows it, whatever the project's y axis.
        world.each(Transform2D.class, (entity, place) -> {
            if (imported && isMap(entity)) {
                place.y = 0;
                place.scaleY = 1;
            }
        });
        // Tiled leaves a map's background colour out of its pictures.
        world.each(LevelBounds.class, (entity, bounds) -> {
            if (mapArea != null) {
                omittedBackground = ArgbColors.parse(bounds.background);
                bounds.background = "#00000000";
            }
        });
        world.each(Shape.class, (entity, shape) -> {
            shape.visible &= mapArea == null || !idOf(entity).equals("background");
            shape.points = shape.points == null
                    ? List.of()
                    : shape.points.stream().filter(Objects::nonNull).toList();
        });
        world.each(Sprite.class, (entity, sprite) -> sprite.flipY ^= isUpsideDown(entity));
        Map<Entity, IntGrid> shown = new HashMap<>();
        world.each(IntGrid.class, (entity, numbers) -> {
            if (numbers.visible && numbers.grid != null && numbers.meanings != null) {
                shown.put(entity, numbers);
            }
        });
        shown.forEach((entity, numbers) -> {
            Shape place = new Shape();
            place.order = numbers.order;
            Entity holder = world.create(place);
            world.hierarchy().adopt(entity, holder, 0);
            grids.put(holder, numbers);
        });
    }

    public Path file() {
        return file;
    }

    /** Whether the top of a picture is the greatest y, as the scene's project has it. */
    public boolean isYUp() {
        return yUp;
    }

    /** The scale at which its pictures have their own size: the project's for a game's own types, and otherwise 1. */
    public double pixelsPerUnit() {
        return pixelsPerUnit;
    }

    boolean isTiledMap() {
        return mapArea != null;
    }

    boolean isIsometric() {
        return isometric;
    }

    /** What could not be loaded, and what could not be drawn so far. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    void warn(String text) {
        warnings.add(text);
    }

    /** The image files that the level names, whether or not they show. */
    public List<Path> images() {
        Set<String> uris = new HashSet<>();
        AssetUriResolver links = new AssetUriResolver(null);
        BiConsumer<Entity, @Nullable String> named = (entity, path) ->
                uris.add(links.resolve(AssetUriResolver.sourceOf(inside, entity.bits()), Objects.toString(path, "")));
        world.each(Sprite.class, (entity, sprite) -> named.accept(entity, sprite.image));
        world.each(
                SpriteFrames.class,
                (entity, animation) -> present(animation.frames).forEach(it -> named.accept(entity, it.image())));
        Set<TilesetData> tilesets = new HashSet<>();
        world.each(Tileset.class, (entity, unused) -> tilesets.add(scenery.tileset(entity)));
        world.each(TileLayer.class, (entity, unused) -> tilesets.addAll(present(scenery.tilesets(entity))));
        for (TilesetData data : tilesets) {
            uris.add(data.locate(data.tileset().image));
            present(data.tileset().pictures).forEach(it -> uris.add(data.locate(it.image())));
        }
        return uris.stream()
                .flatMap(uri ->
                        LocalFileReader.placeOf(AtlasRegionLoader.isRegion(uri) ? AtlasRegionLoader.fileOf(uri) : uri)
                                .stream())
                .toList();
    }

    private static <T> List<T> present(@Nullable List<? extends @Nullable T> items) {
        return items == null
                ? List.of()
                : items.stream()
                        .filter(Objects::nonNull)
                        .<T>map(Objects::requireNonNull)
                        .toList();
    }

    /** A Tiled map's own pixels, or else the whole units around all that is drawn. It is empty if nothing is. */
    public BoundingRect area() {
        if (mapArea != null) {
            return new BoundingRect(mapArea.left(), mapArea.top(), mapArea.right(), mapArea.bottom());
        }
        BoundingRect all = extents().values().stream().reduce(BoundingRect.EMPTY, BoundingRect::union);
        return new BoundingRect(
                Math.floor(all.left()), Math.floor(all.top()), Math.ceil(all.right()), Math.ceil(all.bottom()));
    }

    private Map<Entity, BoundingRect> extents() {
        if (extents == null) {
            extents = ExtentRenderer.measure(this);
        }
        return extents;
    }

    /** Where the entities with these ids are: what each draws, or else its origin. Layers are left out. */
    Map<String, BoundingRect> placesOf(Set<String> ids) {
        Map<Entity, BoundingRect> places = new HashMap<>(extents());
        world.each(Transform2D.class, (entity, unused) -> {
            WorldTransform place = WorldTransform.of(world, entity);
            places.putIfAbsent(entity, BoundingRect.at(place.x(), place.y()));
        });
        places.keySet()
                .removeIf(
                        it -> !ids.contains(idOf(it)) || world.hasAny(it, TileLayer.class, IntGrid.class) || isMap(it));
        Map<String, BoundingRect> byId = new HashMap<>();
        places.forEach((entity, place) -> byId.merge(idOf(entity), place, BoundingRect::union));
        return byId;
    }

    /** The integer grid that an entity's shape stands for. */
    @Nullable
    IntGrid gridOf(Entity entity) {
        return grids.get(entity);
    }

    /** Whether its pictures must be mirrored to stay upright. Those of a map that was imported for y up are already. */
    boolean isUpsideDown(Entity entity) {
        for (Entity at = yUp ? entity : null; at != null; at = world.hierarchy().parent(at)) {
            if (isMap(at)) {
                Affine2D map = affine(WorldTransform.of(world, at));
                return !(map.determinant() < 0 && map.yy() < 0);
            }
        }
        return yUp;
    }

    boolean isBackdrop(Entity entity) {
        return backdropMarks.stream().anyMatch(pool -> pool.has(entity.bits()));
    }

    private boolean isMap(Entity entity) {
        return mapMarks.stream().anyMatch(pool -> pool.has(entity.bits()));
    }

    String idOf(Entity entity) {
        EntityOrigin origin = inside.entities().origin(entity.bits());
        return origin == null ? "" : origin.id();
    }

    static Affine2D affine(WorldTransform place) {
        double[] m = place.matrix();
        return new Affine2D(m[0], m[1], m[2], m[3], m[4], m[5]);
    }

    /** Gives each filled cell of a box its value, and the place of its unit square in the grid's own space. */
    static void eachCell(IntGrid numbers, CellBox box, ObjIntConsumer<Affine2D> sink) {
        TileGrid grid = numbers.grid;
        Affine2D cell = new Affine2D(grid.cellWidth, 0, 0, grid.cellHeight, -grid.cellWidth / 2, -grid.cellHeight / 2);
        CellTraversal.rows(
                LayerCells.cellsOf(numbers),
                box,
                false,
                false,
                (x, y, content) -> sink.accept(
                        cell.shifted(grid.centerX(x, y), grid.centerY(x, y)),
                        content.top().id()));
    }

    @Override
    public void close() {
        world.close();
    }
}
