package dev.espalier.reflect.internal.mapping.library.art;

/**
 * What is known about one texture of a running game. Formats, filters and wraps have the names of libGDX's constants.
 *
 * @param revision grows whenever the pixels may have changed
 * @param name its file, or else the field that holds it, as in {@code @Assets.white}; empty if neither is known
 * @param bytes an estimate of its video memory, with its mipmaps
 */
public record GameTexture(
        int id,
        int revision,
        String name,
        int width,
        int height,
        long bytes,
        String format,
        String minFilter,
        String magFilter,
        String uWrap,
        String vWrap) {}
