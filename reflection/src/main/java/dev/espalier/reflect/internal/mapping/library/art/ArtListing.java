package dev.espalier.reflect.internal.mapping.library.art;

import java.util.List;

/** All the named art that a game has loaded. */
public record ArtListing(List<GameTexture> textures, List<ListedRegion> regions, List<ListedAnimation> animations) {
    /**
     * A region of an atlas, or one that the game cut by hand and keeps.
     *
     * @param name as a value has it
     * @param caption its name in the atlas, or the field that holds it
     * @param turned whether it was packed on its side
     */
    public record ListedRegion(String name, String caption, int texture, TexelBox box, boolean turned) {}

    /** An animation that the game keeps, with the names of its frames. */
    public record ListedAnimation(String caption, List<String> frames, double frameDuration) {}
}
