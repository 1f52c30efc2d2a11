package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.internal.mapping.library.art.ArtKind;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing.ListedAnimation;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing.ListedRegion;
import dev.espalier.reflect.internal.mapping.library.art.ArtValues;
import dev.espalier.reflect.internal.mapping.library.art.GameArt;
import dev.espalier.reflect.internal.mapping.library.art.SpriteRegions;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What art a field shows, and what it can be given: in a texture, a region, a drawable, a sprite or an animation. */
public final class ArtChoices {
    private static final String FRAMES = "keyFrames";
    private static final String FRAME_DURATION = "frameDuration";
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final float DEFAULT_FRAME_SECONDS = 0.1f;

    /** One row of the picker. {@code picture} is the name of the art for its thumbnail. */
    public record Choice(String title, String detail, String picture, UnaryOperator<Value> change) {}

    private ArtChoices() {}

    /** {@code NONE} for a field that holds no art. */
    public static ArtKind kindOf(FieldModel field) {
        TypeDef type = field.shape().editor() == FieldShape.Editor.SEALED ? FieldPartLister.caseOf(field) : null;
        type = type != null ? type : field.shape().type();
        if (type == null || (type.form() != TypeDef.Form.STRUCT && !KindQueries.isArt(type))) {
            return ArtKind.NONE;
        }
        String name = type.name().replaceFirst("(?<=\\.Animation)Of\\w+$", "");
        ArtKind kind = name.endsWith(".TextureAtlas.AtlasSprite") ? ArtKind.SPRITE : ArtKind.named(name);
        return kind == ArtKind.ANIMATION && !animatesArt(field, type) ? ArtKind.NONE : kind;
    }

    /** A font and a map's object are only named. */
    public static boolean hasPicture(FieldModel field) {
        return kindOf(field) != ArtKind.FONT && kindOf(field) != ArtKind.MAP_OBJECT;
    }

    /** An animation can hold anything. */
    private static boolean animatesArt(FieldModel field, TypeDef type) {
        return holdsBareFrames(field, type) || nameIn(field.value()) != null;
    }

    private static boolean holdsBareFrames(FieldModel field, @Nullable TypeDef animation) {
        Schema schema = field.host().schema();
        FieldDef frames = animation == null ? null : animation.field(FRAMES);
        return frames != null
                && KindQueries.isArt(KindQueries.typeOf(schema, KindQueries.ofItem(schema, frames.kind())));
    }

    /** The name of the art in a value, which for an animation is that of its first frame. */
    public static @Nullable String nameIn(Value value) {
        if (!(value instanceof Value.Struct struct)) {
            return null;
        }
        if (struct.get(ValueTrees.ASSET) instanceof Value.Text name) {
            return name.value().isEmpty() ? null : name.value();
        }
        if (struct.get(SpriteRegions.TEXTURE) instanceof Value.Struct texture) {
            return texture.get(SpriteRegions.REGION) instanceof Value.Text name ? name.value() : nameIn(texture);
        }
        List<Value> frames = framesIn(struct);
        return nameIn(frames.isEmpty() ? struct.get(ValueTrees.BARE) : frames.get(0));
    }

    /** Whether a change gives a value other art, or other frames. */
    public static boolean isOtherArt(Value old, Value next) {
        String name = nameIn(next);
        return name != null && !(name.equals(nameIn(old)) && framesIn(old).equals(framesIn(next)));
    }

    private static List<Value> framesIn(Value animation) {
        return animation instanceof Value.Struct struct && struct.get(FRAMES) instanceof Value.Items frames
                ? frames.items()
                : List.of();
    }

    /** Such as {@code hero[2], flipped} or {@code walk, 4 frames}. */
    public static String caption(FieldModel field, @Nullable ArtLibrary library) {
        String name = nameIn(field.value());
        if (field.isMixed() || name == null) {
            return field.isMixed() ? "Mixed" : field.value().isNull() ? "null" : "No texture";
        }
        String caption = library == null ? name : library.captionOf(name);
        int frames = framesIn(field.value()).size();
        Value.Struct value = field.value().asStruct();
        return frames > 0
                ? GameArt.withoutIndex(caption) + ", " + frames + (frames == 1 ? " frame" : " frames")
                : value.has(ArtValues.FLIP_X) || value.has(ArtValues.FLIP_Y) ? caption + ", flipped" : caption;
    }

    /** Those on the texture that the field shows now come first. */
    public static List<Choice> of(FieldModel field, ArtListing art) {
        Stream<Choice> choices = switch (kindOf(field)) {
            case TEXTURE -> textures(art, ArtChoices::named);
            case REGION, ATLAS_REGION -> regions(art, ArtChoices::flippedAlike);
            case DRAWABLE, NINE_PATCH -> regions(art, ArtChoices::named);
            case SPRITE -> regions(art, ArtChoices::sprite);
            case ANIMATION -> animations(field, art);
            case NONE -> captions(field, art);
            case FONT, MAP_OBJECT, ATLAS -> Stream.empty();
        };
        String now = Objects.requireNonNullElse(nameIn(field.value()), "");
        String page = now.substring(0, now.indexOf(GameArt.REGION_MARK) + 1);
        return choices.sorted(Comparator.comparing(
                                (Choice choice) -> !choice.picture().startsWith(page))
                        .thenComparing(choice -> choice.picture().indexOf(GameArt.REGION_MARK) < 0)
                        .thenComparing(choice -> padded(choice.title())))
                .toList();
    }

    /** A key by which {@code walk[2]} sorts before {@code walk[10]}. */
    private static String padded(String title) {
        return NUMBER.matcher(title.toLowerCase(Locale.ROOT))
                .replaceAll(number -> "0".repeat(Math.max(0, 9 - number.group().length())) + number.group());
    }

    private static Stream<Choice> textures(ArtListing art, BiFunction<String, Value, Value> value) {
        return art.textures().stream()
                .filter(texture -> !texture.name().isEmpty())
                .map(texture -> new Choice(
                        texture.name(),
                        texture.width() + " × " + texture.height(),
                        texture.name(),
                        old -> value.apply(texture.name(), old)));
    }

    private static Stream<Choice> regions(ArtListing art, BiFunction<String, Value, Value> value) {
        return Stream.concat(
                art.regions().stream()
                        .map(region -> new Choice(
                                region.caption(),
                                fileOf(region.name()),
                                region.name(),
                                old -> value.apply(region.name(), old))),
                textures(art, value));
    }

    private static String fileOf(String region) {
        return region.substring(
                region.lastIndexOf('/', region.indexOf(GameArt.REGION_MARK)) + 1, region.indexOf(GameArt.REGION_MARK));
    }

    private static Value named(String name, Value old) {
        return BlankValues.asset(name);
    }

    /** A game whose y axis points down has flipped all of its regions. */
    private static Value flippedAlike(String name, Value old) {
        Value.Struct value = BlankValues.asset(name).asStruct();
        for (String flip : List.of(ArtValues.FLIP_X, ArtValues.FLIP_Y)) {
            value = old instanceof Value.Struct before && before.has(flip) ? value.with(flip, before.get(flip)) : value;
        }
        return value;
    }

    private static Value sprite(String name, Value old) {
        int mark = name.indexOf(GameArt.REGION_MARK);
        Value.Struct texture =
                BlankValues.asset(mark < 0 ? name : name.substring(0, mark)).asStruct();
        Value.Struct sprite = old.isNull() ? Value.struct().build() : old.asStruct();
        return sprite.with(SpriteRegions.TEXTURE, texture.with(SpriteRegions.REGION, Value.of(name)));
    }

    /** Those that the game keeps, and then an atlas's regions of one name, which a game would make one of. */
    private static Stream<Choice> animations(FieldModel field, ArtListing art) {
        Map<String, List<String>> numbered = new LinkedHashMap<>();
        for (ListedRegion region : art.regions()) {
            if (region.name().endsWith("]")) {
                numbered.computeIfAbsent(GameArt.withoutIndex(region.name()), first -> new ArrayList<>())
                        .add(region.name());
            }
        }
        art.animations()
                .forEach(kept ->
                        numbered.values().removeIf(frames -> Set.copyOf(frames).equals(Set.copyOf(kept.frames()))));
        boolean bare = holdsBareFrames(field, field.shape().type());
        Map<String, Long> namesakes = art.animations().stream()
                .collect(Collectors.groupingBy(ListedAnimation::caption, Collectors.counting()));
        return Stream.concat(
                        art.animations().stream()
                                .map(each -> namesakes.getOrDefault(each.caption(), 0L) > 1 ? byFrames(each) : each),
                        numbered.entrySet().stream()
                                .map(each -> new ListedAnimation(
                                        each.getKey().substring(each.getKey().indexOf(GameArt.REGION_MARK) + 1),
                                        each.getValue().stream()
                                                .sorted(Comparator.comparing(String::length)
                                                        .thenComparing(Comparator.naturalOrder()))
                                                .toList(),
                                        0)))
                .map(each -> new Choice(
                        each.caption(),
                        each.frames().size() + (each.frames().size() == 1 ? " frame" : " frames"),
                        each.frames().get(0),
                        old -> animation(each, old, bare)));
    }

    /** The name of a cache says nothing about the animations in it. */
    private static ListedAnimation byFrames(ListedAnimation animation) {
        String first = animation.frames().get(0);
        String region = GameArt.withoutIndex(first.substring(first.indexOf(GameArt.REGION_MARK) + 1));
        return new ListedAnimation(region, animation.frames(), animation.frameDuration());
    }

    private static Value animation(ListedAnimation chosen, Value old, boolean bare) {
        Value.Struct before =
                old.isNull() ? Value.struct().put("playMode", "NORMAL").build() : old.asStruct();
        float seconds = chosen.frameDuration() > 0
                ? (float) chosen.frameDuration()
                : before.has(FRAME_DURATION) ? before.get(FRAME_DURATION).asFloat() : DEFAULT_FRAME_SECONDS;
        Value first = framesIn(old).isEmpty() ? Value.ofNull() : framesIn(old).get(0);
        List<Value> frames = chosen.frames().stream()
                .map(name -> bare || first.isNull()
                        ? flippedAlike(name, first)
                        : first.asStruct()
                                .with(
                                        ValueTrees.BARE,
                                        flippedAlike(name, first.asStruct().get(ValueTrees.BARE))))
                .toList();
        return before.with(FRAMES, Value.items(frames))
                .with(FRAME_DURATION, Value.of(seconds))
                .with("animationDuration", Value.of(seconds * frames.size()))
                .with("lastFrameNumber", Value.of(0))
                .with("lastStateTime", Value.of(0f));
    }

    /** For text by which the game looks its art up: the names of the same sort as the present one. */
    private static Stream<Choice> captions(FieldModel field, ArtListing art) {
        String now = field.value() instanceof Value.Text text ? text.value() : "";
        Map<String, String> pictures = new TreeMap<>();
        if (art.animations().stream().anyMatch(each -> each.caption().equals(now))) {
            art.animations()
                    .forEach(each ->
                            pictures.putIfAbsent(each.caption(), each.frames().get(0)));
        } else {
            art.regions().forEach(each -> pictures.putIfAbsent(GameArt.withoutIndex(each.caption()), each.name()));
        }
        return pictures.entrySet().stream()
                .map(each -> new Choice(each.getKey(), "", each.getValue(), old -> Value.of(each.getKey())));
    }
}
