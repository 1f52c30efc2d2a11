package dev.espalier.reflect.internal.mapping.library.art;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Ties sprites and nine-patches, which hold only texture coordinates, to the region that they show. They then keep
 * their art when an atlas is packed anew, and a sprite can be given other art by name.
 */
public final class SpriteRegions {
    /** The field of a sprite whose value has the key {@link #REGION} too. */
    public static final String TEXTURE = "texture";

    public static final String REGION = "region";

    private SpriteRegions() {}

    /** A sprite's value, with the name of its region beside that of its texture. */
    public static Value.Struct named(Object sprite, Value.Struct value) {
        RegionArea area = RegionArea.of(sprite);
        String name = area == null ? null : GameArt.beside(sprite.getClass()).nameOf(sprite, area);
        return name != null && value.get(TEXTURE) instanceof Value.Struct texture && texture.has(ValueTrees.ASSET)
                ? value.with(TEXTURE, texture.with(REGION, Value.of(name)))
                : value;
    }

    /** Makes a sprite that was just decoded show the region that its value names, unless the one it replaces did. */
    public static void follow(Object sprite, Value.Struct value, @Nullable Object replaced) {
        if (value.get(TEXTURE) instanceof Value.Struct texture
                && texture.get(REGION) instanceof Value.Text name
                && (replaced == null || !shows(replaced, name.value()))) {
            show(sprite, name.value());
        }
    }

    private static boolean shows(Object art, String name) {
        RegionArea area = RegionArea.of(art);
        return area != null && GameArt.beside(art.getClass()).shows(art, area, name);
    }

    /** Does nothing to other kinds of art, or if it shows that region already. */
    static void show(@Nullable Object art, String name) {
        ArtKind kind = art == null ? ArtKind.NONE : ArtKind.of(art.getClass());
        if (art == null || (kind != ArtKind.SPRITE && kind != ArtKind.NINE_PATCH) || shows(art, name)) {
            return;
        }
        Class<?> type = art.getClass();
        Object region = new RegionValues(GameArt.beside(type), type)
                .decode(ArtKind.ATLAS_REGION.classBeside(type), RegionValues.named(name), null);
        if (kind == ArtKind.SPRITE) {
            moveSprite(art, region);
        } else {
            movePatch(art, Objects.requireNonNull(RegionArea.of(region)));
        }
    }

    private static void moveSprite(Object sprite, Object region) {
        RegionArea before = RegionArea.of(sprite);
        RegionArea now = Objects.requireNonNull(RegionArea.of(region));
        boolean flipX = before != null && before.isFlippedX() != now.isFlippedX();
        boolean flipY = before != null && before.isFlippedY() != now.isFlippedY();
        // An edit builds a sprite from the unchanged parts of the one that undo keeps.
        GdxFields.set(sprite, "vertices", ((float[]) GdxFields.get(sprite, "vertices")).clone());
        GdxFields.set(sprite, TEXTURE, now.texture());
        GdxFields.call(
                sprite,
                "setRegion",
                flipX ? now.u2() : now.u(),
                flipY ? now.v2() : now.v(),
                flipX ? now.u() : now.u2(),
                flipY ? now.v() : now.v2());
        if (Boolean.TRUE.equals(GdxFields.find(region, "rotate"))) {
            turn((float[]) GdxFields.get(sprite, "vertices"));
        }
        if (GdxFields.find(sprite, REGION) != null) {
            retrim(sprite, region);
        }
    }

    /** Gives each corner the texture coordinates of the one before it, for a region that was packed on its side. */
    private static void turn(float[] vertices) {
        float[] before = vertices.clone();
        for (int at = RegionArea.VERTEX_SIZE - 2; at < vertices.length; at += RegionArea.VERTEX_SIZE) {
            System.arraycopy(before, Math.floorMod(at - RegionArea.VERTEX_SIZE, vertices.length), vertices, at, 2);
        }
    }

    /** An atlas's sprite places itself by the edges that were trimmed from its region. */
    private static void retrim(Object sprite, Object region) {
        Object[] bounds = Stream.of("getX", "getY", "getWidth", "getHeight")
                .map(getter -> GdxFields.call(sprite, getter))
                .toArray();
        Object[] origin = {GdxFields.call(sprite, "getOriginX"), GdxFields.call(sprite, "getOriginY")};
        GdxFields.set(sprite, REGION, GdxFields.construct(region.getClass(), region));
        GdxFields.set(sprite, "originalOffsetX", GdxFields.get(region, "offsetX"));
        GdxFields.set(sprite, "originalOffsetY", GdxFields.get(region, "offsetY"));
        GdxFields.call(sprite, "setBounds", bounds);
        GdxFields.call(sprite, "setOrigin", origin);
    }

    private static void movePatch(Object patch, RegionArea to) {
        RegionArea from = Objects.requireNonNull(RegionArea.of(patch));
        float[] vertices = (float[]) GdxFields.get(patch, "vertices");
        for (int at = RegionArea.VERTEX_SIZE - 2; at < vertices.length; at += RegionArea.VERTEX_SIZE) {
            vertices[at] = to.u() + (vertices[at] - from.u()) / (from.u2() - from.u()) * (to.u2() - to.u());
            vertices[at + 1] = to.v() + (vertices[at + 1] - from.v()) / (from.v2() - from.v()) * (to.v2() - to.v());
        }
        GdxFields.set(patch, TEXTURE, to.texture());
    }
}
