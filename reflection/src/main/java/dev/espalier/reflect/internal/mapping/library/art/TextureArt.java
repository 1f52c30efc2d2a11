package dev.espalier.reflect.internal.mapping.library.art;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The regions that the game has cut from one texture. It keeps neither them nor the texture alive. */
final class TextureArt {
    /**
     * A region that is shared, since the game holds it outside its entities.
     *
     * @param atlasName such as {@code hero[2]}; null for one that was cut by hand
     * @param place the field that holds it
     */
    record Region(
            WeakReference<Object> object,
            TexelBox box,
            @Nullable String atlasName,
            ArtPlace place) {
        /** What follows the texture's name in the region's. */
        String key() {
            return atlasName != null ? atlasName : box.toString();
        }

        String caption() {
            return atlasName != null ? atlasName : place.caption();
        }
    }

    final @Nullable String file;
    final int width;
    final int height;
    final List<Region> regions = new ArrayList<>();

    /** The file, or the place of a texture that has none. Null if there is neither. */
    @Nullable
    String name;

    /** The identity hash of the atlas of which it is a page; 0 if there is none. */
    int atlas;

    private final Map<TexelBox, List<Region>> byBox = new HashMap<>();
    private final Map<String, List<Region>> byAtlasName = new HashMap<>();

    TextureArt(Object texture) {
        Object data = GdxFields.find(texture, "data");
        width = data == null ? 0 : (int) GdxFields.call(data, "getWidth");
        height = data == null ? 0 : (int) GdxFields.call(data, "getHeight");
        file = TextureCatalog.fileOf(texture);
        name = file;
    }

    TexelBox boxOf(RegionArea area) {
        return TexelBox.of(area.u(), area.v(), area.u2(), area.v2(), width, height);
    }

    /** The name that an atlas gave a region, with its index if it has one. */
    static @Nullable String atlasNameOf(Object region) {
        if (ArtKind.of(region.getClass()) != ArtKind.ATLAS_REGION
                || !(GdxFields.find(region, "name") instanceof String name)) {
            return null;
        }
        int index = (int) GdxFields.get(region, "index");
        return index < 0 ? name : name + "[" + index + "]";
    }

    /** The atlas region that a drawable shows, which has its name even if the atlas was not found; else the art. */
    static Object namedPartOf(Object art) {
        Object content = ArtKind.of(art.getClass()) == ArtKind.DRAWABLE ? RegionArea.contentOf(art) : null;
        return content != null && atlasNameOf(content) != null ? content : art;
    }

    /** A region whose atlas name is taken by other texels goes by its rectangle, so that a name has one meaning. */
    void add(Object region, RegionArea area, ArtPlace place) {
        TexelBox box = boxOf(area);
        String atlasName = atlasNameOf(region);
        List<Region> rivals = atlasName == null ? null : byAtlasName.get(atlasName);
        boolean taken = rivals != null && !rivals.get(0).box().equals(box);
        Region added = new Region(new WeakReference<>(region), box, taken ? null : atlasName, place);
        regions.add(added);
        byBox.computeIfAbsent(box, first -> new ArrayList<>(1)).add(added);
        if (added.atlasName() != null) {
            byAtlasName
                    .computeIfAbsent(added.atlasName(), first -> new ArrayList<>(1))
                    .add(added);
        }
    }

    /** The entry of this very object if it has one, or else the one that best names the texels that it shows. */
    @Nullable
    Region match(Object art, RegionArea area) {
        TexelBox box = boxOf(area);
        List<Region> alike = byBox.getOrDefault(box, List.of());
        if (alike.isEmpty() && isPatch(art)) {
            // With a linear filter, a nine-patch keeps half a texel away from its edges.
            return regions.stream()
                    .filter(each -> each.box().contains(box.x(), box.y())
                            && each.box().width() - box.width() <= 2
                            && each.box().height() - box.height() <= 2
                            && each.box().area() >= box.area())
                    .findFirst()
                    .orElse(null);
        }
        Region best = null;
        for (Region each : alike) {
            if (each.object().refersTo(art)) {
                return each;
            }
            if (best == null
                    || (each.atlasName() != null
                            && (best.atlasName() == null || each.atlasName().equals(atlasNameOf(art))))) {
                best = each;
            }
        }
        return best;
    }

    private static boolean isPatch(Object art) {
        return ArtKind.of(art.getClass()) == ArtKind.NINE_PATCH || GdxFields.find(art, "patch") != null;
    }

    /** The shared regions that a key stands for, in the order in which they were found. */
    List<Region> withKey(String key) {
        List<Region> named = byAtlasName.get(key);
        TexelBox box = named == null ? TexelBox.parse(key) : null;
        return named != null ? named : box == null ? List.of() : byBox.getOrDefault(box, List.of());
    }

    Set<String> atlasNames() {
        return byAtlasName.keySet();
    }

    /** The smallest region around a texel. An atlas's comes before any that was cut from it. */
    @Nullable
    Region at(int x, int y) {
        return regions.stream()
                .filter(region -> region.box().contains(x, y))
                .min(Comparator.comparing((Region region) -> region.atlasName() == null)
                        .thenComparingLong(region -> region.box().area()))
                .orElse(null);
    }
}
