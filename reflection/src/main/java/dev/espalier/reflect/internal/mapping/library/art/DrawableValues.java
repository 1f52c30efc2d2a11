package dev.espalier.reflect.internal.mapping.library.art;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The fields of libGDX's own drawables and nine-patches, from which one that the game does not share is built again. */
final class DrawableValues {
    static final String CLASS = "class";
    private static final String FIELDS = "fields";
    private static final String UTILS = "scenes.scene2d.utils.";

    /** The only classes that a value can name. */
    private static final Map<String, String> CLASSES = Map.of(
            "BaseDrawable", UTILS,
            "TextureRegionDrawable", UTILS,
            "TiledDrawable", UTILS,
            "NinePatchDrawable", UTILS,
            "SpriteDrawable", UTILS,
            "NinePatch", "graphics.g2d.",
            "Sprite", "graphics.g2d.",
            "TextureAtlas$AtlasSprite", "graphics.g2d.",
            "Color", "graphics.");

    /** Each is written again whenever a sprite is drawn. */
    private static final Set<String> CACHES = Set.of("bounds", "dirty", "packedColor");

    private final ArtValues art;
    private final Class<?> neighbour;

    DrawableValues(ArtValues art, Class<?> neighbour) {
        this.art = art;
        this.neighbour = neighbour;
    }

    /** Null for a class of the game's or of another library, or if some art in it has no name. */
    Value.@Nullable Struct encode(Object object) {
        String name = object.getClass().getName();
        String simple = name.substring(name.lastIndexOf('.') + 1);
        if (!name.equals(GdxFields.GDX + CLASSES.get(simple) + simple)) {
            return null;
        }
        Value.Struct.Builder fields = Value.struct();
        for (Field field : GdxFields.all(object.getClass())) {
            Object held = CACHES.contains(field.getName()) ? null : ReflectiveFields.get(field, object);
            if (held != null) {
                Value value = encodeField(held);
                if (value == null) {
                    return null;
                }
                fields.put(field.getName(), value);
            }
        }
        return Value.struct().put(CLASS, simple).put(FIELDS, fields.build()).build();
    }

    private @Nullable Value encodeField(Object held) {
        if (held instanceof float[] vertices) {
            // Only the texture coordinates last from one draw to the next.
            float[] uv = new float[vertices.length / RegionArea.VERTEX_SIZE * 2];
            IntStream.range(0, uv.length).forEach(i -> uv[i] = vertices[placeOf(i)]);
            return RegionValues.numbers(uv);
        }
        if (held instanceof Float number) {
            return Value.of(number.floatValue());
        }
        if (held instanceof Integer number) {
            return Value.of(number.intValue());
        }
        if (held instanceof String text) {
            return Value.of(text);
        }
        return ArtKind.of(held.getClass()).isNamed() ? art.encode(held) : encode(held);
    }

    private static int placeOf(int coordinate) {
        return (coordinate / 2 + 1) * RegionArea.VERTEX_SIZE - 2 + coordinate % 2;
    }

    Object decode(Class<?> wanted, Value.Struct value) {
        String simple = value.get(CLASS).asText();
        Class<?> type = CLASSES.containsKey(simple) ? GdxFields.load(neighbour, CLASSES.get(simple) + simple) : null;
        if (type == null || !wanted.isAssignableFrom(type)) {
            throw ValueException.expected("one of libGDX's own kinds of " + wanted.getSimpleName(), value.get(CLASS));
        }
        Value.Struct fields = value.get(FIELDS).asStruct();
        Object made = blank(type, fields);
        for (Field field : GdxFields.all(type)) {
            if (fields.has(field.getName())) {
                ReflectiveFields.set(field, made, decodeField(field, made, fields.get(field.getName())));
            }
        }
        if (ArtKind.of(type) == ArtKind.NINE_PATCH) {
            requireWholePatch(made);
        } else if (ArtKind.of(type) == ArtKind.SPRITE) {
            GdxFields.call(made, "setColor", GdxFields.get(made, "color"));
        }
        return made;
    }

    /** Two of the classes have no constructor without arguments. */
    private Object blank(Class<?> type, Value.Struct fields) {
        if (ArtKind.of(type) == ArtKind.NINE_PATCH) {
            return GdxFields.construct(
                    type, art.decode(ArtKind.TEXTURE.classBeside(type), fields.get("texture"), null));
        }
        return type.getName().endsWith("AtlasSprite")
                ? GdxFields.construct(
                        type, art.decode(ArtKind.ATLAS_REGION.classBeside(type), fields.get("region"), null))
                : GdxFields.construct(type);
    }

    /** An offset beyond its vertices would fail when the game draws it. */
    private static void requireWholePatch(Object patch) {
        int quad = 4 * RegionArea.VERTEX_SIZE;
        int length = ((float[]) GdxFields.get(patch, "vertices")).length;
        for (Field field : GdxFields.all(patch.getClass())) {
            if (ReflectiveFields.get(field, patch) instanceof Integer offset
                    && offset != -1
                    && (offset < 0
                            || offset % quad != 0
                            || offset > length - (field.getName().equals("idx") ? 0 : quad))) {
                throw ValueException.expected(
                        "the offset of one of its patches in " + field.getName(), Value.of(offset));
            }
        }
    }

    private Object decodeField(Field field, Object owner, Value value) {
        Class<?> type = field.getType();
        if (type == float[].class) {
            int quads = ArtKind.of(owner.getClass()) == ArtKind.NINE_PATCH
                    ? value.asList().size() / 8
                    : 1;
            float[] uv = RegionValues.numbers(value, quads * 8);
            float[] vertices = new float[quads * 4 * RegionArea.VERTEX_SIZE];
            IntStream.range(0, uv.length).forEach(i -> vertices[placeOf(i)] = uv[i]);
            return vertices;
        }
        if (type == float.class) {
            return (float) value.asDouble();
        }
        if (type == int.class) {
            return value.asInt();
        }
        if (type == String.class) {
            return value.asText();
        }
        return value.asStruct().has(ValueTrees.ASSET) ? art.decode(type, value, null) : decode(type, value.asStruct());
    }

    /** A new drawable or nine-patch for a region, which stretches as a nine-patch if its atlas says so. */
    Object showing(Class<?> wanted, Object region) {
        int[] splits = splitsOf(region);
        Class<?> patchType = ArtKind.NINE_PATCH.classBeside(neighbour);
        Class<?> patchDrawable = GdxFields.load(neighbour, UTILS + "NinePatchDrawable");
        if (wanted == patchType
                || wanted == patchDrawable
                || (splits != null && wanted.isAssignableFrom(patchDrawable))) {
            Object patch = splits == null
                    ? GdxFields.construct(patchType, region)
                    : GdxFields.construct(patchType, region, splits[0], splits[1], splits[2], splits[3]);
            return wanted == patchType ? patch : GdxFields.construct(patchDrawable, patch);
        }
        if (wanted.getSimpleName().equals("SpriteDrawable")) {
            return GdxFields.construct(wanted, GdxFields.construct(ArtKind.SPRITE.classBeside(neighbour), region));
        }
        Class<?> plain = GdxFields.load(neighbour, UTILS + "TextureRegionDrawable");
        return GdxFields.construct(wanted.isAssignableFrom(plain) ? plain : wanted, region);
    }

    /** They were a field of their own up to libGDX 1.9.12. */
    private static int @Nullable [] splitsOf(Object region) {
        if (GdxFields.find(region, "names") instanceof String[] names
                && List.of(names).contains("split")) {
            return ((int[][]) GdxFields.get(region, "values"))[List.of(names).indexOf("split")];
        }
        return (int[]) GdxFields.find(region, "splits");
    }
}
