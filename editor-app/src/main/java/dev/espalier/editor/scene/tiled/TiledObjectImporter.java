package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.SpriteFrames;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Imports each Tiled object as an entity, with what it inherits from its template and its tile. */
final class TiledObjectImporter {
    private static final int GREY = 0xffa0a0a4;
    private static final int FILL_ALPHA = 0x32000000;

    private final SceneDraft draft;
    private final TiledProjection projection;
    private final TiledTilesetIndex tilesets;
    private final TiledPropertyImporter properties;
    private final TiledTemplateCache templates;

    TiledObjectImporter(
            SceneDraft draft,
            TiledProjection projection,
            TiledTilesetIndex tilesets,
            TiledPropertyImporter properties,
            TiledTemplateCache templates) {
        this.draft = draft;
        this.projection = projection;
        this.tilesets = tilesets;
        this.properties = properties;
        this.templates = templates;
    }

    void add(ImportNode listed, ImportNode layer, SceneDraft.Item parent, TiledLayerStyle inherited, int order) {
        ResolvedTiledObject object = templates.resolve(listed);
        TiledLayerStyle look = inherited.under(object);
        String id = listed.count("id", 0) == 0 ? "object" : "object-" + listed.count("id", 0);
        if (!id.equals("object") && draft.has(id)) {
            draft.warn(listed, "two objects have the id " + listed.count("id", 0) + "; references lead to the first");
        }
        SceneDraft.Item item = draft.add(id, object.name(), parent);
        Shape.Vertex at = projection.project(listed.number("x", 0), listed.number("y", 0));
        Transform2D place = new Transform2D(at.x(), at.y());
        place.rotation = object.rotation();
        List<ImportNode> holders = new ArrayList<>(List.of(object.base(), listed));
        int gid = object.gid();
        if (gid != 0) {
            TiledTilesetIndex.Range range = (object.hasOwnTile() ? tilesets : tilesets.ofTemplate(object.template()))
                    .holding(gid, object.get("gid"));
            Sprite sprite = sprite(range, gid, object);
            place.rotation += turnOf(gid);
            sprite.tint = look.tint();
            sprite.opacity = look.opacity();
            sprite.visible = look.visible();
            sprite.order = order;
            ParsedTiledTileset.colorKey(range.sheet().node, item.with(sprite));
            frames(range.sheet(), range.idOf(gid), sprite, item);
            holders.add(0, range.sheet().tile(range.idOf(gid)));
            source(object, holders, range.sheet().node.text("name"), range.idOf(gid), item);
        } else {
            Shape shape = TiledShapes.of(object, projection);
            ImportNode definition = properties.definitionOf(TiledPropertyImporter.classOf(holders));
            int color = definition.get("color").color(layer.get("color").color(GREY));
            shape.stroke = TypedProperty.hex(color);
            shape.fill = TypedProperty.hex(
                    (color & 0xffffff) | (definition.get("drawFill").flag(true) ? FILL_ALPHA : 0));
            shape.opacity = look.opacity();
            shape.visible = look.visible();
            shape.order = order;
            if (object.figure().equals("text")) {
                shape.fill = "#00000000";
                shape.strokeWidth = 0;
                text(object.get("text"), item);
            }
            item.with(shape);
            if (listed.has("template")
                    || isSizeless(object)
                    || !oddClass(holders).isEmpty()) {
                source(object, holders, "", -1, item);
            }
        }
        properties.give(item.with(place), TiledPropertyImporter.classOf(holders), holders);
    }

    /** Records an object's template and tile. The tile's collision shapes are in its tileset's details. */
    private void source(
            ResolvedTiledObject object, List<ImportNode> holders, String tileset, int tile, SceneDraft.Item item) {
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        fields.put("template", draft.file(object.own().get("template")));
        fields.put("tileset", TypedProperty.of(tileset));
        fields.put("tile", TypedProperty.of(tile));
        if (isSizeless(object)) {
            fields.put("figure", TypedProperty.of(object.figure().isEmpty() ? "rectangle" : object.figure()));
        }
        if (!oddClass(holders).isEmpty()) {
            fields.put("className", TypedProperty.of(oddClass(holders)));
        }
        item.withOwn("tiled.TiledObjectInfo", fields);
    }

    /** The object's class if no type can have that name, and otherwise the empty string. */
    private static String oddClass(List<ImportNode> holders) {
        String name = TiledPropertyImporter.classOf(holders);
        return name.matches("[\\p{L}_][\\p{L}\\p{N}_]*") ? "" : name;
    }

    /** Such an object is imported as a point, though Tiled and games tell it from one. */
    private static boolean isSizeless(ResolvedTiledObject object) {
        return object.gid() == 0
                && object.extent("width") + object.extent("height") == 0
                && List.of("", "ellipse", "capsule").contains(object.figure());
    }

    /** A sprite has no diagonal flip, so its entity is rotated by this many degrees instead. */
    private int turnOf(int gid) {
        boolean diagonal = (gid & TiledTilesetIndex.DIAGONAL) != 0;
        return projection.grid().kind == TileGrid.Kind.HEXAGONAL ? TiledTilesetIndex.hexTurn(gid) : diagonal ? 90 : 0;
    }

    private Sprite sprite(TiledTilesetIndex.Range range, int gid, ResolvedTiledObject object) {
        ParsedTiledTileset sheet = range.sheet();
        Sprite sprite = sheet.sprite(range.idOf(gid));
        float sourceWidth = Math.max(1, sprite.sourceWidth);
        float sourceHeight = Math.max(1, sprite.sourceHeight);
        float width = object.extent("width");
        float height = object.extent("height");
        width = width == 0 ? sourceWidth : width;
        height = height == 0 ? sourceHeight : height;
        float scale = Math.min(width / sourceWidth, height / sourceHeight);
        sprite.width = sheet.keepsProportions() ? sourceWidth * scale : width;
        sprite.height = sheet.keepsProportions() ? sourceHeight * scale : height;

        String alignment = sheet.node.text("objectalignment");
        if (alignment.isEmpty() || alignment.equals("unspecified")) {
            alignment = projection.isIsometric() ? "bottom" : "bottomleft";
        }
        float alongX = alignment.endsWith("left") ? -0.5f : alignment.endsWith("right") ? 0.5f : 0;
        float alongY = alignment.startsWith("top") ? -0.5f : alignment.startsWith("bottom") ? 0.5f : 0;
        sprite.pivotX = 0.5f + alongX * width / sprite.width - sheet.tileset.offsetX / sourceWidth;
        sprite.pivotY = 0.5f + alongY * height / sprite.height - sheet.tileset.offsetY / sourceHeight;
        sprite.flipX = (gid & TiledTilesetIndex.FLIP_X) != 0;
        sprite.flipY = (gid & TiledTilesetIndex.FLIP_Y) != 0;
        if (turnOf(gid) != 0) {
            turn(sprite, turnOf(gid), (height - width) / 2);
        }
        return sprite;
    }

    /** Keeps a picture's middle where Tiled draws it once its entity is turned. A quarter turn also shifts the middle. */
    private static void turn(Sprite sprite, int degrees, float shift) {
        boolean quarter = degrees == 90;
        double x = (0.5 - sprite.pivotX) * sprite.width + (quarter ? shift : 0);
        double y = (0.5 - sprite.pivotY) * sprite.height + (quarter ? shift : 0);
        double cos = quarter ? 0 : StrictMath.cos(Math.toRadians(degrees));
        double sin = StrictMath.sin(Math.toRadians(degrees));
        sprite.pivotX = (float) (0.5 - (x * cos + y * sin) / sprite.width);
        sprite.pivotY = (float) (0.5 - (y * cos - x * sin) / sprite.height);
        if (quarter) {
            boolean flipX = sprite.flipX;
            sprite.flipX = sprite.flipY;
            sprite.flipY = !flipX;
        }
    }

    private static void frames(ParsedTiledTileset sheet, int tile, Sprite sprite, SceneDraft.Item item) {
        SpriteFrames animation = new SpriteFrames();
        for (ImportNode frame : sheet.tile(tile).list("animation")) {
            Sprite shown = sheet.sprite(frame.count("tileid", 0));
            animation.frames.add(new SpriteFrames.Frame(
                    shown.image.equals(sprite.image) ? "" : shown.image,
                    shown.sourceX,
                    shown.sourceY,
                    shown.sourceWidth,
                    shown.sourceHeight,
                    frame.count("duration", 0)));
        }
        if (!animation.frames.isEmpty()) {
            item.with(animation);
        }
    }

    private static TextBlock.Alignment alignment(String name) {
        return switch (name) {
            case "center" -> TextBlock.Alignment.CENTER;
            case "right", "bottom" -> TextBlock.Alignment.END;
            default -> TextBlock.Alignment.START;
        };
    }

    /** {@code TiledText} has the same in Tiled's own terms, for a game with a class of that name. */
    private void text(ImportNode text, SceneDraft.Item item) {
        TextBlock block = new TextBlock(text.text("text"));
        block.font = text.has("fontfamily") ? text.text("fontfamily") : block.font;
        block.size = text.count("pixelsize", 16);
        block.color = TypedProperty.hex(text.get("color").color(0xff000000));
        block.bold = text.get("bold").flag(false);
        block.italic = text.get("italic").flag(false);
        block.underline = text.get("underline").flag(false);
        block.strikeout = text.get("strikeout").flag(false);
        block.wrap = text.get("wrap").flag(false);
        block.alignX = alignment(text.text("halign"));
        block.alignY = alignment(text.text("valign"));
        item.with(block);
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        fields.put("text", TypedProperty.of(text.text("text")));
        fields.put("pixelsize", TypedProperty.of(text.count("pixelsize", 16)));
        fields.put(
                "color", TypedProperty.color(text.get("color").or(ImportNode.root(text.file(), Value.of("#000000")))));
        fields.put("fontfamily", TypedProperty.text(text.get("fontfamily"), "sans-serif"));
        fields.put("halign", TypedProperty.text(text.get("halign"), "left"));
        fields.put("valign", TypedProperty.text(text.get("valign"), "top"));
        List.of("wrap", "bold", "italic", "underline", "strikeout")
                .forEach(key -> fields.put(key, TypedProperty.flag(text.get(key))));
        fields.put("kerning", TypedProperty.of(text.get("kerning").flag(true)));
        item.withOwn("tiled.TiledText", fields);
    }
}
