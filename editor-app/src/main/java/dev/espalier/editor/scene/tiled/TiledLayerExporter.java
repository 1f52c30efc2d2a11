package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.ColorKey;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.scene.importing.ImageSize;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.tiled.ExportedEntity.Role;
import dev.espalier.editor.scene.tiled.document.TiledElement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes a scene's hierarchy as layers. Objects that are in no layer get one. */
final class TiledLayerExporter {
    private static final double TOLERANCE = 1e-3;

    /** What a layer has from its groups: where their origin lies in the map, their style and their parallax. */
    private record Above(double x, double y, TiledLayerStyle style, double factorX, double factorY) {}

    private final TiledExportContext context;
    private final TiledMapFrame frame;
    private final TiledTilesetTable tilesets;
    private final TiledPropertyExporter properties;
    private final TiledObjectExporter objects;

    TiledLayerExporter(
            TiledExportContext context,
            TiledMapFrame frame,
            TiledTilesetTable tilesets,
            TiledPropertyExporter properties) {
        this.context = context;
        this.frame = frame;
        this.tilesets = tilesets;
        this.properties = properties;
        objects = new TiledObjectExporter(context, frame, tilesets, properties);
    }

    static boolean isWholeImage(ExportedEntity entity) {
        Sprite sprite = Objects.requireNonNull(entity.sprite);
        return entity.id.startsWith("layer")
                && sprite.sourceX == 0
                && sprite.sourceY == 0
                && sprite.sourceWidth == 0
                && sprite.sourceHeight == 0;
    }

    List<TiledElement> export() {
        return layers("map", context.scene.top, new Above(0, 0, TiledLayerStyle.PLAIN, 1, 1));
    }

    private List<TiledElement> layers(String holder, List<ExportedEntity> children, Above above) {
        List<TiledElement> layers = new ArrayList<>();
        List<ExportedEntity> loose = new ArrayList<>();
        int highest = Integer.MIN_VALUE;
        for (ExportedEntity child : inDrawOrder(flattened(children))) {
            if (context.original == null && child.role != Role.GROUP) {
                IntSummaryStatistics orders =
                        drawnIn(child).stream().mapToInt(ExportedEntity::order).summaryStatistics();
                if (orders.getMin() < highest) {
                    context.lost(
                            child,
                            "a map draws layer by layer, so some of it is drawn over things that have a higher order");
                }
                highest = Math.max(highest, orders.getMax());
            }
            if (child.role == Role.OBJECT) {
                loose.add(child);
            } else {
                addLoose(holder, loose, above, layers);
                add(child, above, layers);
            }
        }
        addLoose(holder, loose, above, layers);
        return layers;
    }

    /** The entities of one group. Only a group holds layers and only an object layer objects, so others move up. */
    private List<ExportedEntity> flattened(List<ExportedEntity> entities) {
        List<ExportedEntity> flat = new ArrayList<>();
        for (ExportedEntity entity : entities) {
            if (entity.role != Role.NONE) {
                flat.add(entity);
            }
            if (entity.role != Role.GROUP) {
                flattened(entity.children).stream()
                        .filter(it -> entity.role != Role.OBJECTS || it.role != Role.OBJECT)
                        .forEach(flat::add);
            }
        }
        return flat;
    }

    /** By their orders, unless those are all as they were imported; then the hierarchy shows what has been rearranged. */
    private List<ExportedEntity> inDrawOrder(List<ExportedEntity> siblings) {
        Map<ExportedEntity, Integer> orders = new HashMap<>();
        boolean changed = false;
        int previous = Integer.MIN_VALUE;
        for (ExportedEntity sibling : siblings) {
            List<ExportedEntity> drawn = drawnIn(sibling);
            // The median, so that one object with a stray order does not take its whole layer along.
            previous = drawn.stream()
                    .mapToInt(ExportedEntity::order)
                    .sorted()
                    .skip(drawn.size() / 2)
                    .findFirst()
                    .orElse(previous);
            // A new object in a saved map goes on top, where Tiled would put it.
            boolean onTop = context.original != null
                    && sibling.role == Role.OBJECT
                    && context.before(sibling) == null
                    && sibling.order() == 0;
            orders.put(sibling, onTop ? Integer.MAX_VALUE : previous);
            changed |= !onTop
                    && drawn.stream()
                            .anyMatch(it -> context.before(it) == null
                                    || Objects.requireNonNull(context.before(it))
                                                    .order()
                                            != it.order());
        }
        return changed
                ? siblings.stream().sorted(Comparator.comparing(orders::get)).toList()
                : siblings;
    }

    /** What a layer draws. For one that the original has, only what it drew there counts. */
    private List<ExportedEntity> drawnIn(ExportedEntity layer) {
        boolean isNew = context.before(layer) == null;
        List<ExportedEntity> drawn = new ArrayList<>(layer.isDrawn() ? List.of(layer) : List.of());
        if (layer.role == Role.GROUP || layer.role == Role.OBJECTS) {
            layer.children.stream().filter(it -> isNew || context.stayed(it)).forEach(it -> drawn.addAll(drawnIn(it)));
        }
        return drawn;
    }

    private void addLoose(String holder, List<ExportedEntity> loose, Above above, List<TiledElement> layers) {
        if (loose.isEmpty()) {
            return;
        }
        loose.forEach(
                it -> context.note(it, "an object must be in an object layer, so it is put in one named Objects"));
        TiledElement layer = added("objectgroup", holder + " objects " + layers.size(), "Objects")
                .put("draworder", "index");
        loose.forEach(it -> layer.add(
                "objects", objects.export(it, above.x + frame.projection().originX(), above.y, above.style)));
        layers.add(layer);
        loose.clear();
    }

    private static TiledElement added(String kind, String key, String name) {
        return new TiledElement(kind, key)
                .put("name", name)
                .put("visible", true)
                .put("opacity", 1);
    }

    private void add(ExportedEntity entity, Above above, List<TiledElement> layers) {
        TiledElement layer = new TiledElement(entity.role.kind, entity.id);
        Above inside = describe(layer, entity, above);
        double gridX = inside.x + frame.projection().originX();
        switch (entity.role) {
            case GROUP -> layer.addAll("layers", layers(entity.id, entity.children, inside));
            case OBJECTS -> objects(layer, entity, gridX, inside);
            case IMAGE -> image(layer, entity);
            default -> {}
        }
        IntGrid numbers = entity.find(IntGrid.class);
        if (entity.role == Role.TILES) {
            tiles(layer, entity, above, inside, layers);
        } else if (numbers == null || !layer.list("objects").isEmpty() || entity.role != Role.OBJECTS) {
            layers.add(layer);
        }
        if (numbers != null) {
            numbers(entity, numbers, above, layers);
        }
    }

    /** Gives a layer what every kind has, and returns what its content has from it. */
    private Above describe(TiledElement layer, ExportedEntity entity, Above above) {
        ImportNode origin = entity.id.startsWith("layer") ? context.origin(entity) : context.absent();
        ImportNode info = entity.get("TiledLayerInfo");
        TiledLayerStyle style = style(entity, TiledLayerStyle.PLAIN.under(origin), above.style);
        layer.put("name", properties.legible(entity.name, entity))
                .put("visible", style.visible())
                .put("opacity", style.opacity())
                .put("tintcolor", style.argb() == ArgbColors.WHITE ? null : TiledExportContext.color(style.argb()))
                .put("locked", info.get("locked").flag(false))
                .put("mode", info.has("mode") ? info.text("mode") : "normal");
        double[] at = origin(entity, above);
        layer.put("offsetx", at[0] - above.x).put("offsety", at[1] - above.y);
        LayerParallax parallax = entity.find(LayerParallax.class);
        double factorX = parallax == null ? above.factorX : parallax.factorX;
        double factorY = parallax == null ? above.factorY : parallax.factorY;
        ImportNode ownFactors = entity.get("TiledParallax");
        layer.put("parallaxx", above.factorX == 0 ? ownFactors.number("x", 1) : factorX / above.factorX)
                .put("parallaxy", above.factorY == 0 ? ownFactors.number("y", 1) : factorY / above.factorY);
        if (parallax != null && (parallax.scale != 1 || originMoved(entity, parallax))) {
            context.lost(entity, "Tiled's parallax has no scale, and one origin for the whole map");
        }
        if (context.changed(entity, "TiledParallax") && !context.changed(entity, "LayerParallax")) {
            context.lost(entity, "parallax is written from LayerParallax, not from TiledParallax");
        }
        if (entity.role == Role.GROUP && (entity.has(LevelBounds.class) || entity.isBackdrop())) {
            context.lost(
                    entity, "a map has one size and one background colour, so those of a level inside it are left out");
        }
        properties.give(
                layer,
                "class",
                entity,
                List.of(origin),
                "LayerParallax LevelBounds" + (entity.role == Role.IMAGE ? " Sprite ColorKey" : "")
                        + (entity.isBackdrop() ? " Shape" : ""),
                context.target);
        return new Above(at[0], at[1], above.style.times(style), factorX, factorY);
    }

    private boolean originMoved(ExportedEntity entity, LayerParallax parallax) {
        ExportedEntity imported = context.before(entity);
        LayerParallax before = imported == null ? null : imported.find(LayerParallax.class);
        return before != null
                ? before.originX != parallax.originX || before.originY != parallax.originY
                : !entity.has("TiledParallax") && (parallax.originX != 0 || parallax.originY != 0);
    }

    /** Where a layer's offsets put it in the map. */
    private double[] origin(ExportedEntity entity, Above above) {
        Affine2D place = frame.place(entity);
        if (entity.role == Role.IMAGE) {
            Sprite sprite = Objects.requireNonNullElseGet(entity.sprite, Sprite::new);
            double x = -sprite.pivotX * sprite.width;
            double y = -sprite.pivotY * sprite.height;
            return new double[] {place.x(x, y), place.y(x, y)};
        }
        // Without the original, an empty layer may have been a group, which an isometric map places differently.
        if (context.original == null
                && entity.role == Role.OBJECTS
                && entity.children.isEmpty()
                && frame.projection().isIsometric()) {
            return new double[] {above.x, above.y};
        }
        // A new object layer stays at its group's origin, so that a game finds its objects where they are shown.
        if (frame.placesCellsItself() || (entity.role != Role.TILES && !entity.id.startsWith("layer"))) {
            return new double[] {above.x, above.y};
        }
        return entity.role == Role.GROUP
                ? new double[] {place.tx() - frame.shiftX() - frame.widening(), place.ty() - frame.shiftY()}
                : new double[] {place.tx() - frame.shiftX() - frame.projection().originX(), place.ty() - frame.shiftY()
                };
    }

    /** A layer's own style. Entities do not inherit theirs, so it is worked out from what the layer draws. */
    private TiledLayerStyle style(ExportedEntity layer, TiledLayerStyle original, TiledLayerStyle above) {
        if (layer.role == Role.TILES || layer.role == Role.IMAGE) {
            return layer.isDrawn() ? original.adjusted(above, layer.style()) : original;
        }
        List<ExportedEntity> drawn = drawnIn(layer);
        TiledLayerStyle product = above.times(original);
        boolean fresh = context.before(layer) == null;
        boolean visible =
                original.visible() || drawn.stream().anyMatch(it -> it.style().visible());
        if (layer.role == Role.GROUP) {
            boolean holds = drawn.stream().allMatch(it -> it.style().opacity() <= product.opacity() + TOLERANCE);
            boolean tints = drawn.stream()
                    .filter(it -> it.tiles != null || it.sprite != null)
                    .allMatch(it -> product.canTintTo(it.style().argb()));
            return new TiledLayerStyle(
                    holds ? original.opacity() : 1, visible, tints ? original.argb() : ArgbColors.WHITE);
        }
        List<Float> opacities =
                drawn.stream().map(it -> it.style().opacity()).distinct().toList();
        List<Integer> tints = drawn.stream()
                .filter(it -> it.sprite != null)
                .map(it -> it.style().argb())
                .distinct()
                .toList();
        boolean shared = opacities.size() == 1
                && drawn.stream().noneMatch(it -> context.origin(it).has("opacity"));
        float highest = opacities.stream().max(Float::compare).orElse(0f);
        TiledLayerStyle wanted = new TiledLayerStyle(
                shared || (fresh && !drawn.isEmpty()) ? highest : Math.max(highest, product.opacity()),
                visible
                        && !(fresh
                                && !drawn.isEmpty()
                                && drawn.stream().noneMatch(it -> it.style().visible())),
                tints.size() == 1 ? tints.get(0) : product.argb());
        return original.adjusted(above, wanted);
    }

    private void objects(TiledElement layer, ExportedEntity entity, double gridX, Above inside) {
        ImportNode info = entity.get("TiledLayerInfo");
        String order =
                info.has("draworder") ? info.text("draworder") : entity.id.startsWith("layer") ? "topdown" : "index";
        layer.put("draworder", order);
        if (info.has("color")) {
            layer.put("color", TiledExportContext.color(ArgbColors.parse(info.text("color"))));
        }
        List<ExportedEntity> held = flattened(entity.children).stream()
                .filter(it -> it.role == Role.OBJECT)
                .toList();
        for (ExportedEntity object : order.equals("index") ? inDrawOrder(held) : held) {
            layer.add("objects", objects.export(object, gridX, inside.y, inside.style));
        }
    }

    private void image(TiledElement layer, ExportedEntity entity) {
        ImportNode info = entity.get("TiledLayerInfo");
        Sprite sprite = entity.sprite;
        String uri = context.uri(entity, sprite == null ? "" : sprite.image);
        layer.put("repeatx", info.get("repeatx").flag(false))
                .put("repeaty", info.get("repeaty").flag(false))
                .put("image", TiledExportContext.link(uri, context.target));
        if (sprite == null) {
            return;
        }
        int colorKey = TilesetPictures.colorKey(entity.find(ColorKey.class));
        ImageSize size = context.imageSize(uri).orElse(new ImageSize((int) sprite.width, (int) sprite.height));
        layer.put("transparentcolor", colorKey == 0 ? null : TiledExportContext.color(colorKey));
        if (size.width() > 0) {
            layer.put("imagewidth", size.width()).put("imageheight", size.height());
        }
        Affine2D place = frame.place(entity);
        boolean resized = (sprite.width != 0 && sprite.width != size.width())
                || (sprite.height != 0 && sprite.height != size.height());
        if (!isWholeImage(entity)
                || resized
                || sprite.flipX
                || sprite.flipY
                || Math.abs(place.xx() - 1) + Math.abs(place.yy() - 1) > TOLERANCE) {
            context.lost(entity, "an image layer shows its whole image, unturned and at its own size");
        }
    }

    private void tiles(
            TiledElement first, ExportedEntity entity, Above above, Above inside, List<TiledElement> layers) {
        AutoTiles automatic = entity.find(AutoTiles.class);
        if (automatic != null && context.original == null) {
            context.note(entity, "automatic tiles are written as plain ones");
        } else if (automatic != null
                && Objects.toString(automatic.terrainSet, "").isEmpty()) {
            // Terrains need nothing kept, since the brush reads them from the tiles.
            context.lost(entity, "a map has no rules, so their tiles are plain ones when it is next opened");
        }
        int start = layers.size();
        new TiledCellExporter(
                        context,
                        frame,
                        tilesets,
                        entity,
                        inside.x + frame.projection().originX(),
                        inside.y)
                .export()
                .forEach((variant, gids) -> {
                    int count = layers.size() - start;
                    TiledElement layer = count == 0 ? first : new TiledElement("tilelayer", entity.id + " " + variant);
                    if (count > 0) {
                        describe(layer, entity, above);
                        layer.put("name", layer.get("name").asText() + " " + (count + 1));
                    }
                    layers.add(layer.withGids(gids)
                            .put("offsetx", layer.get("offsetx").asDouble() + variant.right())
                            .put("offsety", layer.get("offsety").asDouble() + variant.down())
                            .put(
                                    "opacity",
                                    layer.get("opacity").asDouble() * variant.opacity() / CellContent.Part.SOLID));
                });
    }

    private void numbers(ExportedEntity entity, IntGrid numbers, Above above, List<TiledElement> layers) {
        boolean terrain = context.scene.all.values().stream().anyMatch(it -> {
            AutoTiles auto = it.find(AutoTiles.class);
            return auto != null
                    && !Objects.toString(auto.terrainSet, "").isEmpty()
                    && entity.entity.equals(auto.source == null ? it.entity : auto.source);
        });
        if (terrain) {
            return;
        }
        if (numbers.grid == null
                || numbers.grid.kind != TileGrid.Kind.ORTHOGONAL
                || frame.projection().isIsometric()) {
            context.lost(entity, "Tiled has no integer grids");
            return;
        }
        String name = entity.name + (entity.role == Role.OBJECTS ? "" : " values");
        context.note(entity, "Tiled has no integer grids, so the values are rectangles in a hidden object layer");
        layers.add(added("objectgroup", entity.id + " values", name)
                .put("visible", false)
                .addAll(
                        "objects",
                        TiledIntGridExporter.rectangles(
                                entity.id, numbers, frame.place(entity).shifted(-above.x, -above.y))));
    }
}
