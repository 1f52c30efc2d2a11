package dev.espalier.reflect.internal.mapping.library.art;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;

/** The kinds of libGDX object that art is made of. */
public enum ArtKind {
    TEXTURE("graphics.Texture"),
    /** Comes before {@link #REGION}, which it extends. A sprite is data that holds a texture. */
    SPRITE("graphics.g2d.Sprite"),
    ATLAS_REGION("graphics.g2d.TextureAtlas$AtlasRegion"),
    REGION("graphics.g2d.TextureRegion"),
    ANIMATION("graphics.g2d.Animation"),
    NINE_PATCH("graphics.g2d.NinePatch"),
    DRAWABLE("scenes.scene2d.utils.Drawable"),
    FONT("graphics.g2d.BitmapFont"),
    MAP_OBJECT("maps.MapObject"),
    ATLAS("graphics.g2d.TextureAtlas"),
    NONE("");

    private static final ClassValue<ArtKind> KINDS = new ClassValue<>() {
        @Override
        protected ArtKind computeValue(Class<?> type) {
            ArtKind own = named(type.getName());
            return own != NONE
                    ? own
                    : Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
                            .map(this::get)
                            .min(Comparator.naturalOrder())
                            .orElse(NONE);
        }
    };

    private final String className;

    ArtKind(String className) {
        this.className = className;
    }

    public static ArtKind of(Class<?> type) {
        return KINDS.get(type);
    }

    /** The kind of one of libGDX's own classes, by its binary or canonical name. */
    public static ArtKind named(String className) {
        if (className.startsWith(GdxFields.GDX + "scenes.scene2d.utils.") && className.endsWith("Drawable")) {
            return DRAWABLE;
        }
        if (className.startsWith(GdxFields.GDX + "maps.") && className.endsWith("MapObject")) {
            return MAP_OBJECT;
        }
        String dotted = className.replace('$', '.');
        return Arrays.stream(values())
                .filter(kind -> dotted.equals(GdxFields.GDX + kind.className.replace('$', '.')))
                .findFirst()
                .orElse(NONE);
    }

    /** Whether objects of this kind are stored by name. */
    public boolean isNamed() {
        return this != SPRITE && this != ANIMATION && this != ATLAS && this != NONE;
    }

    boolean isRegion() {
        return this == REGION || this == ATLAS_REGION;
    }

    Class<?> classBeside(Class<?> neighbour) {
        return GdxFields.load(neighbour, className);
    }
}
