package dev.espalier.reflect.internal.mapping.library.art;

import dev.espalier.reflect.internal.values.NameSuggestions;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of texture regions. One that the game shares is only a name, and comes back as the game's own object. Any
 * other is marked as a copy and comes back as a new object, since its holder may flip it or move it.
 */
final class RegionValues {
    private static final String COPY = "copy";
    private static final String FLIP_X = ArtValues.FLIP_X;
    private static final String FLIP_Y = ArtValues.FLIP_Y;

    /** Texture coordinates that are not those of the named rectangle, as in a scrolling background. */
    private static final String UV = "uv";

    /** Marks a copy that is an atlas region, with the offsets that a sprite scales. */
    private static final String OFFSET = "offset";

    private final GameArt game;
    private final Class<?> neighbour;

    RegionValues(GameArt game, Class<?> neighbour) {
        this.game = game;
        this.neighbour = neighbour;
    }

    static Value.Struct named(String name) {
        return Value.struct().put(ValueTrees.ASSET, name).build();
    }

    boolean isShared(Object region) {
        RegionArea area = RegionArea.of(region);
        TextureArt.Region known =
                area == null ? null : game.artOf(area.texture()).match(region, area);
        return known != null && known.object().refersTo(region);
    }

    Value.@Nullable Struct encode(Object region) {
        RegionArea area = RegionArea.of(region);
        if (area == null) {
            return named("");
        }
        String name = game.nameOf(region, area);
        if (name == null) {
            return null;
        }
        boolean shared = isShared(region);
        boolean ofAtlas = ArtKind.of(region.getClass()) == ArtKind.ATLAS_REGION;
        Value.Struct.Builder value = Value.struct().put(ValueTrees.ASSET, name);
        if (!shared) {
            value.put(COPY, true);
        }
        if (area.isFlippedX()) {
            value.put(FLIP_X, true);
        }
        if (area.isFlippedY()) {
            value.put(FLIP_Y, true);
        }
        if (!isOnTexels(area)) {
            value.put(UV, numbers(area.u(), area.v(), area.u2(), area.v2()));
        }
        if (ofAtlas && !shared) {
            value.put(OFFSET, numbers((float) GdxFields.get(region, "offsetX"), (float)
                    GdxFields.get(region, "offsetY")));
        }
        return value.build();
    }

    /** libGDX moves the edges of a region of one texel inwards by a quarter. */
    private boolean isOnTexels(RegionArea area) {
        TextureArt sheet = game.artOf(area.texture());
        TexelBox box = sheet.boxOf(area);
        double inset = box.area() == 1 ? 0.25 : 0;
        return isNear(Math.min(area.u(), area.u2()) * (double) sheet.width, box.x() + inset)
                && isNear(Math.min(area.v(), area.v2()) * (double) sheet.height, box.y() + inset)
                && isNear(Math.max(area.u(), area.u2()) * (double) sheet.width, box.x() + box.width() - inset)
                && isNear(Math.max(area.v(), area.v2()) * (double) sheet.height, box.y() + box.height() - inset);
    }

    private static boolean isNear(double texels, double wanted) {
        return Math.abs(texels - wanted) < 0.002;
    }

    static Value numbers(float... all) {
        return Value.items(IntStream.range(0, all.length)
                .<Value>mapToObj(i -> Value.of(all[i]))
                .toList());
    }

    static float[] numbers(Value list, int count) {
        if (list.asList().size() != count) {
            throw ValueException.expected("a list of " + count + " numbers", list);
        }
        float[] all = new float[count];
        for (int i = 0; i < count; i++) {
            all[i] = (float) list.asList().get(i).asDouble();
        }
        return all;
    }

    Object texture(String name) {
        List<Object> found = game.findOrSearch(() -> nonEmpty(game.texturesNamed(name)));
        if (found == null) {
            throw notLoaded("the texture " + name, game.textureNames(), name);
        }
        return found.get(0);
    }

    private static @Nullable List<Object> nonEmpty(List<Object> all) {
        return all.isEmpty() ? null : all;
    }

    static ValueException notLoaded(String what, Collection<String> loaded, String asked) {
        return new ValueException(
                FieldPath.root(), "the game has not loaded " + what + NameSuggestions.didYouMean(asked, loaded));
    }

    /** @param wanted {@code TextureRegion} or {@code AtlasRegion} */
    Object decode(Class<?> wanted, Value.Struct value, @Nullable Object replaced) {
        String name = value.get(ValueTrees.ASSET).asText();
        Class<?> plain = ArtKind.REGION.classBeside(neighbour);
        if (name.isEmpty() && wanted == plain) {
            return GdxFields.construct(plain);
        }
        int mark = game.markIn(name);
        String file = mark < 0 ? name : name.substring(0, mark);
        String key = mark < 0 ? "" : name.substring(mark + 1);
        // A place whose region the game changes must never be given one that is shared.
        boolean copy = value.has(COPY)
                ? value.get(COPY).asBoolean()
                : replaced != null && ArtKind.of(replaced.getClass()).isRegion() && !isShared(replaced);
        List<Object> shared = key.isEmpty() ? List.of() : sharedRegions(file, key, copy);
        for (Object each : copy ? List.of() : shared) {
            Value.Struct own = encode(each);
            if (wanted.isInstance(each) && own != null && isTurnedAlike(own, value)) {
                return each;
            }
        }
        Object source = shared.isEmpty() ? cut(file, key) : shared.get(0);
        boolean ofAtlas = wanted != plain
                || value.has(OFFSET)
                || (replaced != null && replaced.getClass() != plain && isOfAtlas(source));
        return adjusted(ofAtlas ? atlasCopy(source) : GdxFields.construct(plain, source), value);
    }

    private static boolean isOfAtlas(Object region) {
        return ArtKind.of(region.getClass()) == ArtKind.ATLAS_REGION;
    }

    private static boolean isTurnedAlike(Value.Struct own, Value.Struct asked) {
        return Stream.of(FLIP_X, FLIP_Y).allMatch(key -> isSet(own, key) == isSet(asked, key))
                && own.get(UV).equals(asked.get(UV));
    }

    private static boolean isSet(Value.Struct value, String key) {
        return value.has(key) && value.get(key).asBoolean();
    }

    private List<Object> sharedRegions(String file, String key, boolean copy) {
        Object texture = texture(file);
        Supplier<@Nullable List<Object>> lookUp = () -> nonEmpty(game.regionsNamed(file, key));
        if (TexelBox.parse(key) != null) {
            List<Object> found = copy ? lookUp.get() : game.findIfCheap(lookUp);
            return found == null ? List.of() : found;
        }
        String name = file + GameArt.REGION_MARK + key;
        List<Object> found = game.metInEntity(name) == null ? game.findOrSearch(lookUp) : lookUp.get();
        if (found != null) {
            return found;
        }
        if (game.metInEntity(name) == null) {
            game.searchEntities();
        }
        Object held = game.metInEntity(name);
        if (held == null) {
            throw notLoaded(
                    "a region " + key + " of " + file, game.artOf(texture).atlasNames(), key);
        }
        return List.of(held);
    }

    /** A new region of a rectangle, or of the whole texture. */
    private Object cut(String file, String key) {
        Object texture = texture(file);
        TexelBox box = TexelBox.parse(key);
        Class<?> plain = ArtKind.REGION.classBeside(neighbour);
        return box == null
                ? GdxFields.construct(plain, texture)
                : GdxFields.construct(plain, texture, box.x(), box.y(), box.width(), box.height());
    }

    private Object atlasCopy(Object source) {
        Class<?> type = ArtKind.ATLAS_REGION.classBeside(neighbour);
        if (isOfAtlas(source)) {
            return GdxFields.construct(type, source);
        }
        RegionArea area = Objects.requireNonNull(RegionArea.of(source));
        TexelBox box = game.artOf(area.texture()).boxOf(area);
        return GdxFields.construct(type, area.texture(), box.x(), box.y(), box.width(), box.height());
    }

    private Object adjusted(Object region, Value.Struct value) {
        RegionArea area = Objects.requireNonNull(RegionArea.of(region));
        GdxFields.call(
                region, "flip", area.isFlippedX() != isSet(value, FLIP_X), area.isFlippedY() != isSet(value, FLIP_Y));
        float[] uv = value.has(UV) ? numbers(value.get(UV), 4) : null;
        TextureArt sheet = game.artOf(area.texture());
        // Those of an atlas that has been packed anew would show other art.
        if (uv != null
                && sheet.boxOf(area).equals(TexelBox.of(uv[0], uv[1], uv[2], uv[3], sheet.width, sheet.height))) {
            GdxFields.call(region, "setRegion", uv[0], uv[1], uv[2], uv[3]);
            // That call moves the edges of a region of one texel.
            List<String> fields = List.of("u", "v", "u2", "v2");
            IntStream.range(0, uv.length).forEach(i -> GdxFields.set(region, fields.get(i), uv[i]));
        }
        if (value.has(OFFSET)) {
            float[] offset = numbers(value.get(OFFSET), 2);
            GdxFields.set(region, "offsetX", offset[0]);
            GdxFields.set(region, "offsetY", offset[1]);
        }
        return region;
    }
}
