package dev.espalier.ecs.internal.inspect.picture;

/**
 * A shape that shows at a point.
 *
 * @param batch an index into {@link DrawnFrame#batches}
 * @param texelX the column of the texture that shows there; 0 with no texture
 */
public record FrameHit(int batch, int shape, DrawOwner owner, int texelX, int texelY) {}
