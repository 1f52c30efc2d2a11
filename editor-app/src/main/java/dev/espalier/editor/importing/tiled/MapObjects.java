package dev.espalier.editor.importing.tiled;

import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.importing.draft.Draft;
import dev.espalier.editor.importing.draft.Node;
import dev.espalier.editor.importing.draft.Typed;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Makes an entity of each object, with what it inherits from its template and its tile. */
final class MapObjects {
    private static final int GREY = 0xffa0a0a4;
    private static final int FILL_ALPHA = 0x32000000;

    private final Draft draft;
    private final Projection projection;
    private final Tilesets tilesets;
    private final Properties properties;
    private final Map<Path, Node> templates = new HashMap<>();

    MapObjects(Draft draft, Projection projection, Tilesets tilesets, Properties properties) {
        this.draft = draft;
        this.projection = projection;
        this.tilesets = tilesets;
        this.properties = properties;
    }

    void add(Node object, Node layer, Draft.Item parent, Look inherited, int order) {
        Node link = object.get("template");
        Node template = link.isAbsent() ? link : templates.computeIfAbsent(link.link(), file -> Tmx.linked(link));
        Node base = template.get("object");
        Function<String, Node> own = key -> object.get(key).or(base.get(key));
        Look look = inherited.under(object.has("visible") || object.has("opacity") ? object : base);

        String id = object.count("id", 0) == 0 ? "object" : "object-" + object.count("id", 0);
        if (!id.equals("object") && draft.has(id)) {
            draft.warn(object, "two objects have the id " + object.count("id", 0) + "; references lead to the first");
        }
        Draft.Item item = draft.add(id, own.apply("name").text(), parent).with(place(object, own));
        List<Node> holders = new ArrayList<>(List.of(base, object));
        Node gid = own.apply("gid");
        int bits = gid.isAbsent() ? 0 : (int) gid.whole(0, 0xffffffffL);
        if ((bits & Tilesets.ID) != 0) {
            Tilesets.Range range = (object.has("gid") ? tilesets : tilesets.ofTemplate(template)).holding(bits, gid);
            Sprite sprite = sprite(range, bits, own);
            sprite.tint = look.tint();
            sprite.opacity = look.opacity();
            sprite.visible = look.visible();
            sprite.order = order;
            item.with(sprite);
            holders.add(0, range.sheet().tile(range.idOf(bits)));
        } else {
            Shape shape = Figures.of(own, projection);
            int color = layer.get("color").color(GREY);
            shape.stroke = Typed.hex(color);
            shape.fill = Typed.hex((color & 0xffffff) | FILL_ALPHA);
            shape.opacity = look.opacity();
            shape.visible = look.visible();
            shape.order = order;
            item.with(shape);
            text(own.apply("text"), item);
        }
        String className = holders.stream()
                .map(holder -> holder.get("class").or(holder.get("type")).text())
                .reduce("", (weaker, stronger) -> stronger.isEmpty() ? weaker : stronger);
        properties.give(item, className, holders);
    }

    private Transform2D place(Node object, Function<String, Node> own) {
        Shape.Vertex at = projection.project(object.number("x", 0), object.number("y", 0));
        Transform2D transform = new Transform2D(at.x(), at.y());
        transform.rotation = own.apply("rotation").isAbsent()
                ? 0
                : (float) own.apply("rotation").number();
        return transform;
    }

    private Sprite sprite(Tilesets.Range range, int gid, Function<String, Node> own) {
        Sheet sheet = range.sheet();
        Sprite sprite = sheet.sprite(range.idOf(gid));
        float sourceWidth = Math.max(1, sprite.sourceWidth);
        float sourceHeight = Math.max(1, sprite.sourceHeight);
        float width = Figures.extent(own.apply("width"));
        float height = Figures.extent(own.apply("height"));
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
        sprite.flipX = (gid & Tilesets.FLIP_X) != 0;
        sprite.flipY = (gid & Tilesets.FLIP_Y) != 0;
        return sprite;
    }

    private void text(Node text, Draft.Item item) {
        if (text.isAbsent()) {
            return;
        }
        draft.warn(text, "a text object is drawn as its box; its words and font are in TiledText");
        Map<String, Typed> fields = new LinkedHashMap<>();
        fields.put("text", Typed.of("string", Value.of(text.text("text"))));
        fields.put("pixelsize", Typed.of("int", Value.of(text.count("pixelsize", 16))));
        fields.put("color", Typed.color(text.get("color")));
        List.of("fontfamily", "halign", "valign").forEach(key -> fields.put(key, Typed.text(text.get(key))));
        List.of("wrap", "bold", "italic", "underline", "strikeout")
                .forEach(key -> fields.put(key, Typed.flag(text.get(key))));
        item.withTyped(draft.types().struct("tiled.TiledText", fields));
    }
}
