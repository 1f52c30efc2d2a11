package dev.espalier.editor.panels.viewport.picture;

import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.inspect.picture.DrawnTexture;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.SampledTexture;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The pixels of a picture's textures, and which part of each region of them is not transparent. */
public final class PictureTextures {

    /** Stands for a texture that has not arrived. */
    private static final SampledTexture LOADING = SampledTexture.plain(0x30808080);

    private static final BoundingRect WHOLE = new BoundingRect(0, 0, 1, 1);
    private static final int FAINTEST_ALPHA = 8;
    private static final int MAX_REGIONS = 20_000;

    /** Trimming more texels than this would be felt if the region or the texture changed in every frame. */
    private static final int MAX_TRIMMED_TEXELS = 512 * 512;

    /** Gives a texture's pixels, as {@link SampledTexture} has them, or null while they are on their way. */
    public interface Source {
        int @Nullable [] pixels(DrawnTexture texture);
    }

    private final Source source;

    /** By the identity of a texture's pixels. */
    private final Map<int[], Map<Region, BoundingRect>> trimmed = new WeakHashMap<>();

    private record Region(int left, int top, int right, int bottom) {}

    public PictureTextures(Source source) {
        this.source = source;
    }

    SampledTexture of(@Nullable DrawnTexture texture) {
        if (texture == null) {
            return SampledTexture.WHITE;
        }
        int[] pixels = source.pixels(texture);
        return pixels == null || pixels.length != texture.width() * texture.height()
                ? LOADING
                : new SampledTexture(
                        pixels, texture.width(), texture.height(), texture.uWrap(), texture.vWrap(), texture.smooth());
    }

    /**
     * The part of a quad that can show, in fractions of its edges from the first corner to the last and to the second.
     * It is empty if the quad is wholly transparent.
     */
    BoundingRect visiblePart(SampledTexture texture, DrawnShapes quads, int quad) {
        double u = quads.u(quad, 0) * texture.width();
        double v = quads.v(quad, 0) * texture.height();
        double farU = quads.u(quad, 2) * texture.width();
        double farV = quads.v(quad, 2) * texture.height();
        Region region = new Region(
                (int) Math.round(Math.min(u, farU)),
                (int) Math.round(Math.min(v, farV)),
                (int) Math.round(Math.max(u, farU)),
                (int) Math.round(Math.max(v, farV)));
        long texels = ((long) region.right - region.left) * ((long) region.bottom - region.top);
        if (texels <= 1 || texels > MAX_TRIMMED_TEXELS) {
            return WHOLE;
        }
        Map<Region, BoundingRect> known = trimmed.computeIfAbsent(texture.pixels(), pixels -> new HashMap<>());
        BoundingRect part = known.get(region);
        if (part == null) {
            if (known.size() >= MAX_REGIONS) {
                known.clear();
            }
            part = trim(texture, region);
            known.put(region, part);
        }
        if (part.isEmpty()) {
            return part;
        }
        double fromU = (part.left() - u) / (farU - u);
        double toU = (part.right() - u) / (farU - u);
        double fromV = (part.top() - v) / (farV - v);
        double toV = (part.bottom() - v) / (farV - v);
        // An atlas may store a region turned by a quarter.
        return quads.u(quad, 0) == quads.u(quad, 1)
                ? BoundingRect.between(fromU, fromV, toU, toV)
                : BoundingRect.between(fromV, fromU, toV, toU);
    }

    private static BoundingRect trim(SampledTexture texture, Region region) {
        int left = region.right;
        int top = region.bottom;
        int right = region.left - 1;
        int bottom = region.top - 1;
        for (int y = region.top; y < region.bottom; y++) {
            for (int x = region.left; x < region.right; x++) {
                if (texture.texel(x, y) >>> 24 >= FAINTEST_ALPHA) {
                    left = Math.min(left, x);
                    top = Math.min(top, y);
                    right = Math.max(right, x + 1);
                    bottom = y + 1;
                }
            }
        }
        return new BoundingRect(left, top, right, bottom);
    }
}
