package dev.espalier.reflect.internal.mapping.library.art;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns any kind of named art into its value, and finds or builds the art that a value names. On the game's thread. */
public final class ArtValues {
    public static final String FLIP_X = "flipX";
    public static final String FLIP_Y = "flipY";

    private static final String KEPT_AT = ValueTrees.KEPT_AT;

    private final Class<?> type;
    private final ArtKind kind;
    private final GameArt game;
    private final RegionValues regions;
    private final DrawableValues drawables;

    /** @param type the class of libGDX that a place is declared with */
    public ArtValues(Class<?> type) {
        this.type = type;
        kind = ArtKind.of(type);
        game = GameArt.beside(type);
        regions = new RegionValues(game, type);
        drawables = new DrawableValues(this, type);
    }

    /** Whether this is one of libGDX's own classes whose objects are stored by name. */
    public static boolean isArtClass(Class<?> type) {
        return ArtKind.named(type.getName()).isNamed();
    }

    /** Whether an object in such a place is art. A sprite extends a region, and is data. */
    public boolean covers(Object object) {
        return kind.isRegion() ? isArtClass(object.getClass()) : type.isInstance(object);
    }

    /** Null for art that has no name, such as a texture that was generated and is in no field of the game's. */
    public Value.@Nullable Struct encode(Object art) {
        ArtKind actual = ArtKind.of(art.getClass());
        if (actual.isRegion()) {
            return regions.encode(art);
        }
        RegionArea area = RegionArea.of(art);
        String name =
                actual == ArtKind.MAP_OBJECT ? MapObjectNames.of(art) : area == null ? null : game.nameOf(art, area);
        if (actual == ArtKind.TEXTURE || actual == ArtKind.MAP_OBJECT) {
            return name == null ? null : RegionValues.named(name);
        }
        ArtPlace place = game.placeOf(art);
        Value.Struct state = actual == ArtKind.FONT ? null : drawables.encode(art);
        if (actual == ArtKind.FONT) {
            name = TextureCatalog.pathOf(GdxFields.find(GdxFields.get(art, "data"), "fontFile"));
        }
        if (state == null && place == null && (actual != ArtKind.FONT || name == null)) {
            return null;
        }
        Value.Struct.Builder value =
                Value.struct().put(ValueTrees.ASSET, name != null ? name : place != null ? "@" + place : "");
        if (place != null) {
            value.put(KEPT_AT, place.toString());
        }
        return (state == null ? value : value.putAll(state)).build();
    }

    /**
     * The art that a value names.
     *
     * @param replaced what an edit takes out of the place
     * @throws ValueException that names the art, if the game has not loaded it
     */
    public Object decode(Value value, @Nullable Object replaced) {
        return decode(type, value, replaced);
    }

    Object decode(Class<?> wanted, Value value, @Nullable Object replaced) {
        Value.Struct art = value instanceof Value.Text text ? RegionValues.named(text.value()) : value.asStruct();
        if (!(art.get(ValueTrees.ASSET) instanceof Value.Text name)) {
            throw ValueException.expected("the name of some art, such as {\"$asset\": \"sprites.png#hero\"}", value);
        }
        ArtKind wantedKind = ArtKind.of(wanted);
        if (wantedKind.isRegion()) {
            return regions.decode(wanted, art, replaced);
        }
        if (wantedKind == ArtKind.TEXTURE) {
            return regions.texture(name.value());
        }
        if (wantedKind == ArtKind.MAP_OBJECT) {
            Object found = game.findOrSearch(() -> game.keptAt(name.value()).stream()
                    .filter(wanted::isInstance)
                    .findFirst()
                    .orElse(null));
            if (found == null) {
                throw RegionValues.notLoaded("a map with the object " + name.value(), List.of(), "");
            }
            return found;
        }
        if (art.has(KEPT_AT) || wantedKind == ArtKind.FONT) {
            Supplier<@Nullable Object> lookUp = () -> kept(wanted, name.value(), art.get(KEPT_AT));
            Object kept = art.has(DrawableValues.CLASS) ? game.findIfCheap(lookUp) : game.findOrSearch(lookUp);
            if (kept != null) {
                return kept;
            }
            if (!art.has(DrawableValues.CLASS)) {
                throw RegionValues.notLoaded("the " + wanted.getSimpleName() + " " + name.value(), List.of(), "");
            }
        }
        if (!art.has(DrawableValues.CLASS)) {
            return drawables.showing(wanted, regions.decode(ArtKind.REGION.classBeside(type), art, null));
        }
        Object made = drawables.decode(wanted, art);
        SpriteRegions.show(
                ArtKind.of(made.getClass()) == ArtKind.DRAWABLE ? RegionArea.contentOf(made) : made, name.value());
        return made;
    }

    /** The shared object of this name. Only a font may have moved to another place. */
    private @Nullable Object kept(Class<?> wanted, String name, Value place) {
        List<Object> there = place instanceof Value.Text text ? game.keptAt(text.value()) : List.of();
        List<Object> candidates = there.isEmpty() && ArtKind.of(wanted) == ArtKind.FONT ? game.keptAt(null) : there;
        List<Object> fitting = candidates.stream()
                .filter(wanted::isInstance)
                .filter(each -> RegionArea.of(each) == null
                        || TextureCatalog.isLoaded(
                                Objects.requireNonNull(RegionArea.of(each)).texture()))
                .filter(each -> Optional.ofNullable(encode(each))
                        .filter(own -> own.get(ValueTrees.ASSET).asText().equals(name))
                        .isPresent())
                .toList();
        return fitting.size() == 1
                        || (!fitting.isEmpty() && ArtKind.of(wanted) == ArtKind.FONT && !name.startsWith("@"))
                ? fitting.get(0)
                : null;
    }

    /** What a copy of the art's holder gets: the same object, unless it is a region that the holder may change. */
    public Object forCopy(Object art) {
        return isOwnRegion(art) && RegionArea.of(art) != null ? GdxFields.construct(art.getClass(), art) : art;
    }

    /** Whether this is a region that the game does not share, so that a write may change it in place. */
    public boolean isOwnRegion(Object art) {
        return isArtClass(art.getClass()) && ArtKind.of(art.getClass()).isRegion() && !regions.isShared(art);
    }

    /** Reads a region's fields now, and gives the action that writes them to another region. */
    public static Runnable transfer(Object source, Object target) {
        Map<String, @Nullable Object> fields = new HashMap<>();
        GdxFields.all(source.getClass()).stream()
                .filter(field -> field.getDeclaringClass().isInstance(target))
                .forEach(field -> fields.put(field.getName(), ReflectiveFields.get(field, source)));
        return () -> fields.forEach((name, value) -> GdxFields.set(target, name, value));
    }
}
