package dev.espalier.ecs.internal.inspect.picture;

/**
 * A texture as a batch sampled it.
 *
 * @param revision changes when its pixels do
 * @param smooth whether it is interpolated when magnified
 */
public record DrawnTexture(int id, int revision, int width, int height, Wrap uWrap, Wrap vWrap, boolean smooth) {
    /** What lies beyond a texture's edge. */
    public enum Wrap {
        CLAMP,
        REPEAT,
        MIRROR;

        /** The column or row that a texture coordinate falls in. */
        public int texel(double coordinate, int size) {
            long texel = (long) Math.floor(coordinate * size);
            return switch (this) {
                case CLAMP -> (int) Math.max(0, Math.min(size - 1, texel));
                case REPEAT -> Math.floorMod(texel, size);
                case MIRROR -> {
                    int folded = Math.floorMod(texel, 2 * size);
                    yield folded < size ? folded : 2 * size - 1 - folded;
                }
            };
        }
    }
}
