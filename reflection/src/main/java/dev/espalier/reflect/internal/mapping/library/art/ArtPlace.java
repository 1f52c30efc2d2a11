package dev.espalier.reflect.internal.mapping.library.art;

import java.lang.reflect.Field;

/**
 * Where a game keeps a piece of art: the nearest field of its own, and the key or index within that.
 *
 * @param owner the simple name of the field's class
 * @param caption what a programmer would call the art, such as {@code bobJump[1]}
 */
record ArtPlace(String owner, String path, String caption) {
    static final ArtPlace UNKNOWN = new ArtPlace("", "", "");

    boolean isKnown() {
        return !owner.isEmpty();
    }

    static ArtPlace of(Field field) {
        String owner = field.getDeclaringClass().getName();
        return new ArtPlace(owner.substring(owner.lastIndexOf('.') + 1), field.getName(), field.getName());
    }

    ArtPlace item(int index) {
        return new ArtPlace(owner, path + "[" + index + "]", caption + "[" + index + "]");
    }

    ArtPlace captioned(String better) {
        return new ArtPlace(owner, path, better);
    }

    /** A key says more about the art than the name of its map does. */
    ArtPlace entry(String key) {
        return new ArtPlace(owner, path + "[" + key + "]", key);
    }

    @Override
    public String toString() {
        return owner + "." + path;
    }
}
