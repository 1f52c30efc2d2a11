package dev.espalier.editor.scene.ldtk;

import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;

/** Imports LDtk entities: the box becomes a shape, the tile a sprite, and the fields a component. */
final class LdtkEntityImporter {
    private static final int GREY = 0xffa0a0a4;

    private final SceneDraft draft;
    private final LdtkDefinitions definitions;
    private final LdtkFieldImporter fields;

    LdtkEntityImporter(SceneDraft draft, LdtkDefinitions definitions, LdtkFieldImporter fields) {
        this.draft = draft;
        this.definitions = definitions;
        this.fields = fields;
    }

    void add(ImportNode entity, ImportNode layer, SceneDraft.Item parent, int order) {
        String name = entity.text("__identifier");
        ImportNode definition = definitions.of(entity.get("defUid"));
        ImportNode at = entity.get("px");
        SceneDraft.Item item = LdtkProjectImporter.add(draft, entity, name, parent)
                .with(new Transform2D((float) at.numberAt(0), (float) at.numberAt(1)))
                .withTyped(draft.types().struct("ldtk." + name, fields.of(entity, layer)));
        LdtkInfoWriter.tags(entity.get("__tags").or(definition.get("tags")), item);

        Shape box = new Shape();
        box.kind = definition.text("renderMode").equals("Ellipse") ? Shape.Kind.ELLIPSE : Shape.Kind.RECTANGLE;
        box.width = entity.count("width", definition.count("width", 16));
        box.height = entity.count("height", definition.count("height", 16));
        box.pivotX = entity.has("__pivot")
                ? (float) entity.get("__pivot").numberAt(0)
                : (float) definition.number("pivotX", 0);
        box.pivotY = entity.has("__pivot")
                ? (float) entity.get("__pivot").numberAt(1)
                : (float) definition.number("pivotY", 0);
        box.opacity = LdtkProjectImporter.fraction(layer, "__opacity");
        box.visible = layer.get("visible").flag(true);
        box.order = order;

        ImportNode tile = entity.get("__tile");
        ImportNode image = definitions.of(tile.get("tilesetUid")).get("relPath");
        if (!image.isAbsent() && (tile.has("w") || tile.has("srcRect"))) {
            Sprite sprite = sprite(tile, box, definition);
            sprite.image = draft.image(image);
            item.with(sprite);
            slices(definition, item);
        } else if (!tile.isAbsent()) {
            draft.warn(entity, "an entity whose icon is one of LDtk's own is drawn as its box");
        }
        // With its icon gone, a box that LDtk hides must show.
        boolean bare = !tile.isAbsent() && image.isAbsent();
        int color = entity.get("__smartColor").or(definition.get("color")).color(GREY);
        float fill = definition.get("hollow").flag(false) ? 0 : LdtkProjectImporter.fraction(definition, "fillOpacity");
        box.fill = faded(color, bare ? 0.3f : fill);
        box.stroke = faded(color, bare ? 1 : LdtkProjectImporter.fraction(definition, "lineOpacity"));
        item.with(box);
    }

    private Sprite sprite(ImportNode tile, Shape box, ImportNode definition) {
        Sprite sprite = new Sprite();
        // Before LDtk 1.0, the rectangle was a list.
        ImportNode old = tile.get("srcRect");
        sprite.sourceX = old.isAbsent() ? tile.count("x", 0) : (int) old.numberAt(0);
        sprite.sourceY = old.isAbsent() ? tile.count("y", 0) : (int) old.numberAt(1);
        sprite.sourceWidth = old.isAbsent() ? tile.size("w") : Math.max(1, (int) old.numberAt(2));
        sprite.sourceHeight = old.isAbsent() ? tile.size("h") : Math.max(1, (int) old.numberAt(3));
        sprite.pivotX = box.pivotX;
        sprite.pivotY = box.pivotY;
        sprite.opacity = box.opacity * LdtkProjectImporter.fraction(definition, "tileOpacity");
        sprite.visible = box.visible;
        sprite.order = box.order + 1;
        float across = box.width / sprite.sourceWidth;
        float down = box.height / sprite.sourceHeight;
        String mode = definition.text("tileRenderMode");
        switch (mode) {
            case "FitInside" -> scale(sprite, Math.min(across, down));
            case "FullSizeUncropped" -> scale(sprite, 1);
            case "FullSizeCropped" -> crop(sprite, box, 1);
            case "Cover" -> crop(sprite, box, Math.max(across, down));
            default -> {
                sprite.width = box.width;
                sprite.height = box.height;
            }
        }
        return sprite;
    }

    /** LDtk lists the borders clockwise from the top, and repeats what lies between them. */
    private static void slices(ImportNode definition, SceneDraft.Item item) {
        String mode = definition.text("tileRenderMode");
        ImportNode borders = definition.get("nineSliceBorders");
        NineSlice slices = mode.equals("NineSlice") && borders.items().size() == 4
                ? new NineSlice((int) borders.numberAt(3), (int) borders.numberAt(0), (int) borders.numberAt(1), (int)
                        borders.numberAt(2))
                : new NineSlice();
        slices.repeat = true;
        if (mode.equals("NineSlice") || mode.equals("Repeat")) {
            item.with(slices);
        }
    }

    private static void crop(Sprite sprite, Shape box, float scale) {
        int width = Math.max(1, Math.min(sprite.sourceWidth, Math.round(box.width / scale)));
        int height = Math.max(1, Math.min(sprite.sourceHeight, Math.round(box.height / scale)));
        sprite.sourceX += Math.round((sprite.sourceWidth - width) * box.pivotX);
        sprite.sourceY += Math.round((sprite.sourceHeight - height) * box.pivotY);
        sprite.sourceWidth = width;
        sprite.sourceHeight = height;
        scale(sprite, scale);
    }

    private static void scale(Sprite sprite, float scale) {
        sprite.width = sprite.sourceWidth * scale;
        sprite.height = sprite.sourceHeight * scale;
    }

    private static String faded(int argb, float opacity) {
        return TypedProperty.hex((argb & 0xffffff) | (Math.round(opacity * 0xff) << 24));
    }
}
