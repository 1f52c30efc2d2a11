package dev.espalier.reflect.internal.mapping.library.art;

import org.jspecify.annotations.Nullable;

/** The part of a texture that a region, a sprite, a nine-patch or a drawable shows at this moment. */
record RegionArea(Object texture, float u, float v, float u2, float v2) {
    /** The floats of one vertex of a sprite or a nine-patch. The last two are its texture coordinates. */
    static final int VERTEX_SIZE = 5;

    /** Null if the object shows no texture. An animation shows its first frame. */
    static @Nullable RegionArea of(@Nullable Object art) {
        if (art == null) {
            return null;
        }
        return switch (ArtKind.of(art.getClass())) {
            case TEXTURE -> new RegionArea(art, 0, 0, 1, 1);
            case REGION, ATLAS_REGION, SPRITE -> ofRegion(art);
            case NINE_PATCH -> ofPatch(art);
            case DRAWABLE -> of(contentOf(art));
            case ANIMATION -> framesOf(art).length == 0 ? null : of(framesOf(art)[0]);
            case FONT -> of(firstPageOf(art));
            case MAP_OBJECT, ATLAS, NONE -> null;
        };
    }

    /** The region, sprite or nine-patch of a drawable. */
    static @Nullable Object contentOf(Object drawable) {
        Object content = GdxFields.find(drawable, "region");
        content = content != null ? content : GdxFields.find(drawable, "patch");
        return content != null ? content : GdxFields.find(drawable, "sprite");
    }

    private static @Nullable Object firstPageOf(Object font) {
        Object pages = GdxFields.find(font, "regions");
        return pages == null || (int) GdxFields.get(pages, "size") == 0
                ? null
                : ((Object[]) GdxFields.get(pages, "items"))[0];
    }

    static Object[] framesOf(Object animation) {
        return GdxFields.find(animation, "keyFrames") instanceof Object[] frames ? frames : new Object[0];
    }

    private static @Nullable RegionArea ofRegion(Object region) {
        Object texture = GdxFields.find(region, "texture");
        return texture == null
                ? null
                : new RegionArea(
                        texture,
                        (float) GdxFields.get(region, "u"),
                        (float) GdxFields.get(region, "v"),
                        (float) GdxFields.get(region, "u2"),
                        (float) GdxFields.get(region, "v2"));
    }

    private static @Nullable RegionArea ofPatch(Object patch) {
        Object texture = GdxFields.find(patch, "texture");
        float[] vertices = (float[]) GdxFields.get(patch, "vertices");
        float[] edges = {1, 1, 0, 0};
        for (int at = VERTEX_SIZE - 2; at < (int) GdxFields.get(patch, "idx"); at += VERTEX_SIZE) {
            for (int axis = 0; axis < 2; axis++) {
                edges[axis] = Math.min(edges[axis], vertices[at + axis]);
                edges[axis + 2] = Math.max(edges[axis + 2], vertices[at + axis]);
            }
        }
        return texture == null ? null : new RegionArea(texture, edges[0], edges[1], edges[2], edges[3]);
    }

    boolean isFlippedX() {
        return u > u2;
    }

    boolean isFlippedY() {
        return v > v2;
    }
}
