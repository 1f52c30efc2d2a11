package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.SpriteFrames;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.ecs.level.TileFrame;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.tiled.document.TiledElement;
import dev.espalier.reflect.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes an entity as a Tiled object: a tile for its sprite, or else its shape, or else a point. */
final class TiledObjectExporter {
    private static final double TOLERANCE = 1e-3;
    private static final List<String> FIGURES = List.of("point", "ellipse", "capsule", "polygon", "polyline");

    private final TiledExportContext context;
    private final TiledMapFrame frame;
    private final TiledTilesetTable tilesets;
    private final TiledPropertyExporter properties;
    private final TiledProjection projection;
    private final Map<Path, String> tilesetNames = new HashMap<>();

    TiledObjectExporter(
            TiledExportContext context,
            TiledMapFrame frame,
            TiledTilesetTable tilesets,
            TiledPropertyExporter properties) {
        this.context = context;
        this.frame = frame;
        this.tilesets = tilesets;
        this.properties = properties;
        projection = frame.projection();
    }

    /** Takes where its layer's origin lies in the map, and the style that the layer gives it. */
    TiledElement export(ExportedEntity entity, double layerX, double layerY, TiledLayerStyle inherited) {
        ImportNode origin = entity.id.startsWith("object") ? context.origin(entity) : context.absent();
        ResolvedTiledObject before = new ResolvedTiledObject(origin, template(entity));
        Affine2D place = frame.place(entity).shifted(-layerX, -layerY);
        if (Math.abs(place.xx() * place.xy() + place.yx() * place.yy()) > TOLERANCE || !place.isFinite()) {
            context.lost(entity, "an object can be moved, turned and resized, but not sheared");
        }
        TiledElement object =
                new TiledElement("object", entity.id).put("name", properties.legible(entity.name, entity));
        List<ImportNode> holders = new ArrayList<>(List.of(before.base(), origin));
        TiledTilesetTable.Found tile = tilesets.ofSprite(entity);
        String expressed = "Shape Sprite ColorKey";
        if (tile != null && entity.sprite != null) {
            tile(object, entity, entity.sprite, tile, place, before);
            holders.add(0, tileOrigin(tile));
            expressed = "Sprite ColorKey" + (isAnimatedByTile(entity, tile) ? " SpriteFrames" : "");
        } else if (entity.shape != null) {
            shape(object, entity, entity.shape, place);
            expressed += " TextBlock";
        } else {
            locate(object, place, 0, 0).put("width", 0).put("height", 0).put("point", true);
        }
        object.put("rotation", rotation(place, before, entity.find(Transform2D.class)));
        style(object, entity, inherited, before);
        if (entity.parent != null && entity.parent.role == ExportedEntity.Role.OBJECT) {
            context.lost(entity, "an object has no children, so it lies beside its parent");
        }
        if (!before.template().isAbsent() && !canKeepTemplate(object, before, tile != null)) {
            context.note(entity, "it no longer has the form of its template, so it is written without one");
            before = new ResolvedTiledObject(origin, context.absent());
            holders.set(holders.size() - 2, context.absent());
        }
        properties.give(object, "type", entity, holders, expressed, context.target);
        if (!before.template().isAbsent()) {
            object.put("template", TiledExportContext.link(before.template().file(), context.target));
            if (origin.isAbsent()) {
                dropInherited(object, before.base());
            }
        }
        return object;
    }

    /** An export links only to a template in its own syntax, since libGDX reads no other. */
    private ImportNode template(ExportedEntity entity) {
        String path = entity.get("TiledObjectInfo").text("template");
        if (path.isEmpty()) {
            return context.absent();
        }
        try {
            ImportNode template = context.template(context.uri(entity, path));
            if (context.original != null
                    || template.has(ImportNode.LINE) == TiledMapWriter.isXml(null, context.target)) {
                return template;
            }
            context.note(entity, "it is written with what it has from its template, and without the link to it");
        } catch (EcsException unreadable) {
            context.lost(entity, "its template " + path + " cannot be read, so it is written without one");
        }
        return context.absent();
    }

    private static boolean canKeepTemplate(TiledElement object, ResolvedTiledObject before, boolean showsTile) {
        ResolvedTiledObject template =
                new ResolvedTiledObject(before.base(), before.base().get("template"));
        boolean hasFigure = !object.list("text").isEmpty()
                || FIGURES.stream().anyMatch(key -> !object.get(key).isNull());
        return (showsTile || template.gid() == 0)
                && (showsTile || hasFigure || template.figure().isEmpty())
                && (template.name().isEmpty() || !object.get("name").asText().isEmpty());
    }

    /** Leaves a new instance only its overrides. */
    private void dropInherited(TiledElement object, ImportNode template) {
        BiPredicate<String, Double> same =
                (key, otherwise) -> object.get(key).equals(TiledElement.rounded(template.number(key, otherwise)));
        if (same.test("width", 0.0) && same.test("height", 0.0)) {
            List.of("width", "height").forEach(object::remove);
        }
        Map<String, Boolean> inherited = Map.of(
                "rotation", same.test("rotation", 0.0),
                "opacity", same.test("opacity", 1.0),
                "name", object.get("name").asText().equals(template.text("name")),
                "type", object.get("type").asText().equals(TiledPropertyImporter.classOf(List.of(template))),
                "visible",
                        object.get("visible").asBoolean()
                                == template.get("visible").flag(true));
        inherited.keySet().stream().filter(inherited::get).forEach(object::remove);
        Stream.of("point", "ellipse", "capsule")
                .filter(key -> template.get(key).flag(false))
                .forEach(object::remove);
    }

    private ImportNode tileOrigin(TiledTilesetTable.Found tile) {
        TiledOriginal.Sheet sheet = tile.tileset().origin;
        return sheet == null || !(sheet.node().get("tiles").value() instanceof Value.Items)
                ? context.absent()
                : sheet.node().list("tiles").stream()
                        .filter(it -> it.count("id", 0) == tile.id())
                        .findFirst()
                        .orElse(context.absent());
    }

    private boolean isAnimatedByTile(ExportedEntity entity, TiledTilesetTable.Found tile) {
        SpriteFrames animation = entity.find(SpriteFrames.class);
        return animation == null
                || animation.frames == null
                || (!context.changed(entity, "SpriteFrames")
                        && !entity.get("TiledObjectInfo").text("tileset").isEmpty()
                        && !tileOrigin(tile).list("animation").isEmpty())
                || animation.frames.stream()
                        .map(it -> it == null ? 0 : it.millis())
                        .toList()
                        .equals(tile.tileset().data.frames(tile.id()).stream()
                                .map(TileFrame::millis)
                                .toList());
    }

    /** Keeps an angle such as 270 or -450 as the entity or the original has it. */
    private static double rotation(Affine2D place, ResolvedTiledObject before, @Nullable Transform2D own) {
        return DoubleStream.of(own == null ? 0 : own.rotation, before.rotation())
                .filter(angle -> Math.abs(Math.IEEEremainder(place.rotation() - angle, 360)) <= TOLERANCE)
                .findFirst()
                .orElse(place.rotation());
    }

    private TiledElement locate(TiledElement object, Affine2D place, double x, double y) {
        double[] at = TiledMapFrame.unproject(projection, place.x(x, y), place.y(x, y));
        return object.put("x", at[0]).put("y", at[1]);
    }

    private void style(
            TiledElement object, ExportedEntity entity, TiledLayerStyle inherited, ResolvedTiledObject before) {
        TiledLayerStyle own = TiledLayerStyle.PLAIN.under(before).adjusted(inherited, entity.style());
        object.put("visible", own.visible()).put("opacity", own.opacity());
        if (own.opacity() != 1) {
            context.note(entity, "only Tiled 1.12 and later draw an object with an opacity of its own");
        }
        if (entity.isDrawn() && entity.style().opacity() > inherited.opacity() + TOLERANCE) {
            context.note(entity, "it takes the opacity of its layer");
        }
        if (entity.isDrawn() && entity.style().visible() && !inherited.visible()) {
            context.note(entity, "it is hidden with its layer");
        }
        if (entity.sprite != null && entity.style().argb() != inherited.argb()) {
            context.lost(entity, "an object has no tint of its own, and takes that of its layer");
        }
    }

    private void tile(
            TiledElement object,
            ExportedEntity entity,
            Sprite sprite,
            TiledTilesetTable.Found tile,
            Affine2D place,
            ResolvedTiledObject before) {
        Tileset.Picture picture = tilesets.picture(
                entity, sprite.image, sprite.sourceX, sprite.sourceY, sprite.sourceWidth, sprite.sourceHeight);
        double sourceWidth = Math.max(1, picture.sourceWidth());
        double sourceHeight = Math.max(1, picture.sourceHeight());
        double ownWidth = sprite.width != 0 ? sprite.width : sourceWidth;
        double ownHeight = sprite.height != 0 ? sprite.height : sourceHeight;
        double drawnWidth = Math.abs(ownWidth * place.scaleX());
        double drawnHeight = Math.abs(ownHeight * place.scaleY());
        double width = drawnWidth;
        double height = drawnHeight;
        double fitted = Math.min(before.extent("width") / sourceWidth, before.extent("height") / sourceHeight);
        if (TiledTilesetExporter.keepsProportions(tile.tileset())
                && Math.abs(fitted * sourceWidth - width) < TOLERANCE) {
            width = before.extent("width");
            height = before.extent("height");
        }
        ExportedEntity holder = tile.tileset().entity;
        TiledOriginal.Sheet sheet = tile.tileset().origin;
        ImportNode settings =
                holder != null ? holder.get("TiledTilesetInfo") : sheet != null ? sheet.node() : context.absent();
        String alignment = settings.text("objectalignment");
        if (alignment.isEmpty() || alignment.equals("unspecified")) {
            alignment = projection.isIsometric() ? "bottom" : "bottomleft";
        }
        double alongX = alignment.endsWith("left") ? -0.5 : alignment.endsWith("right") ? 0.5 : 0;
        double alongY = alignment.startsWith("top") ? -0.5 : alignment.startsWith("bottom") ? 0.5 : 0;
        Tileset tileset = tile.tileset().data.tileset();
        double middleX = (0.5 - sprite.pivotX) * ownWidth;
        double middleY = (0.5 - sprite.pivotY) * ownHeight;
        Affine2D middle = Affine2D.of(place.x(middleX, middleY), place.y(middleX, middleY), place.rotation(), 1, 1);
        locate(
                object,
                middle,
                alongX * width - tileset.offsetX * drawnWidth / sourceWidth,
                alongY * height - tileset.offsetY * drawnHeight / sourceHeight);
        object.put("width", width).put("height", height);
        boolean flipY = sprite.flipY ^ place.scaleY() < 0 ^ context.isUpsideDown(entity);
        int flips = (sprite.flipX ? TiledTilesetIndex.FLIP_X : 0) | (flipY ? TiledTilesetIndex.FLIP_Y : 0);
        if (before.hasOwnTile() || !isTemplateTile(before, tile, flips)) {
            object.put("gid", Integer.toUnsignedLong(tilesets.gid(tile.tileset(), tile.id()) | flips));
        }
    }

    private boolean isTemplateTile(ResolvedTiledObject before, TiledTilesetTable.Found tile, int flips) {
        ImportNode tileset = before.template().get("tileset");
        if (!tileset.has("source") || before.gid() != ((tileset.count("firstgid", 1) + tile.id()) | flips)) {
            return false;
        }
        Path file = tileset.get("source").link();
        // An export holds a copy of the template's tileset.
        return file.equals(tile.tileset().holder)
                || (tile.tileset().origin == null
                        && tile.tileset()
                                .name
                                .equals(tilesetNames.computeIfAbsent(
                                        file,
                                        unread -> Files.isRegularFile(file)
                                                ? TmxReader.linked(tileset.get("source"))
                                                        .text("name")
                                                : "")));
    }

    private void shape(TiledElement object, ExportedEntity entity, Shape shape, Affine2D place) {
        Shape.Kind kind = Objects.requireNonNullElse(shape.kind, Shape.Kind.RECTANGLE);
        boolean boxed = kind == Shape.Kind.RECTANGLE || kind == Shape.Kind.ELLIPSE;
        double scaleX = place.scaleX();
        double scaleY = place.scaleY();
        locate(
                object,
                place,
                boxed ? -shape.pivotX * shape.width : 0,
                boxed ? ((scaleY < 0 ? 1 : 0) - shape.pivotY) * shape.height : 0);
        List<Shape.Vertex> points = Objects.requireNonNullElse(shape.points, List.<Shape.Vertex>of()).stream()
                .filter(Objects::nonNull)
                .map(it -> new Shape.Vertex((float) (it.x() * scaleX), (float) (it.y() * scaleY)))
                .toList();
        double width = shape.width * scaleX;
        double height = shape.height * Math.abs(scaleY);
        TextBlock text = entity.find(TextBlock.class);
        if (text != null) {
            object.put("width", width).put("height", height).add("text", text(text, Math.abs(scaleY), entity));
        } else {
            ImportNode info = entity.get("TiledObjectInfo");
            String sizeless = info.has("figure") ? info.text("figure").replace("rectangle", "") : "point";
            TiledOutlines.give(object, kind, width, height, points, projection, sizeless);
        }
        ExportedEntity imported = context.before(entity);
        if (imported != null
                && imported.shape != null
                && Stream.of("fill", "stroke", "strokeWidth")
                        .anyMatch(key -> !imported.get("Shape")
                                .text(key)
                                .equals(entity.get("Shape").text(key)))) {
            context.lost(entity, "an object has no colours of its own, and is drawn in that of its class or its layer");
        } else if (imported == null && text == null && !entity.id.startsWith("object")) {
            context.note(entity, "Tiled draws a shape in the colour of its class or its layer");
        }
        if (context.changed(entity, "TiledText") && !context.changed(entity, "TextBlock")) {
            context.lost(entity, "a text is written from its TextBlock, not from TiledText");
        }
    }

    private TiledElement text(TextBlock block, double scale, ExportedEntity entity) {
        boolean justified = entity.get("TiledText").text("halign").equals("justify");
        return new TiledElement("text", "")
                .put("fontfamily", block.font)
                .put("pixelsize", Math.max(1, Math.round(block.size * scale)))
                .put("wrap", block.wrap)
                .put(
                        "color",
                        ArgbColors.parse(block.color) == 0xff000000
                                ? null
                                : TiledExportContext.color(ArgbColors.parse(block.color)))
                .put("bold", block.bold)
                .put("italic", block.italic)
                .put("underline", block.underline)
                .put("strikeout", block.strikeout)
                .put("kerning", entity.get("TiledText").get("kerning").flag(true))
                .put("halign", alignment(block.alignX, justified ? "justify" : "left", "right"))
                .put("valign", alignment(block.alignY, "top", "bottom"))
                .put("text", properties.legible(Objects.toString(block.text, ""), entity));
    }

    private static String alignment(TextBlock.@Nullable Alignment alignment, String start, String end) {
        return alignment == TextBlock.Alignment.CENTER ? "center" : alignment == TextBlock.Alignment.END ? end : start;
    }
}
