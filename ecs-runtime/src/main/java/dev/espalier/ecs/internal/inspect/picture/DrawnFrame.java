package dev.espalier.ecs.internal.inspect.picture;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import java.util.List;
import java.util.Objects;

/**
 * What a game drew in one frame. Window pixels count from the top left.
 *
 * @param clearColor the background, as ARGB
 * @param camera the one that shows the world, whose units are the world's
 * @param batches one for each draw call, in order
 * @param owners what {@link DrawnShapes#owner} indexes
 * @param unreplayed a sentence for each kind of thing that the frame held and the batches do not show
 */
public record DrawnFrame(
        int width,
        int height,
        int clearColor,
        DrawCamera camera,
        List<DrawBatch> batches,
        List<DrawOwner> owners,
        List<DrawnTileLayer> tileLayers,
        List<String> unreplayed) {

    /** Maps a batch's units to the world's, so that it lies in the camera's view where it lies in the window. */
    public Affine2D toWorld(DrawBatch batch) {
        Affine2D toWindow = batch.camera().toWindow();
        return toWindow.equals(camera.toWindow())
                ? Affine2D.IDENTITY
                : camera.toWindow().inverse().times(toWindow);
    }

    public DrawOwner ownerOf(DrawBatch batch, int shape) {
        return owners.get(batch.shapes().owner(shape));
    }

    /** The textures of the batches, in the order of their first use. */
    public List<DrawnTexture> textures() {
        return batches.stream()
                .map(DrawBatch::texture)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** The frame as it shows when it is stretched over a window of this size. A size of 0 changes nothing. */
    public DrawnFrame stretchedTo(int newWidth, int newHeight) {
        if ((newWidth == width && newHeight == height)
                || Math.min(Math.min(width, height), Math.min(newWidth, newHeight)) <= 0) {
            return this;
        }
        Affine2D stretch = new Affine2D((double) newWidth / width, 0, 0, (double) newHeight / height, 0, 0);
        return new DrawnFrame(
                newWidth,
                newHeight,
                clearColor,
                camera.mapped(stretch),
                batches.stream()
                        .map(batch -> {
                            WindowBox scissor = batch.scissor();
                            return batch.with(
                                    batch.layer(),
                                    batch.camera().mapped(stretch),
                                    scissor == null ? null : scissor.mapped(stretch),
                                    batch.shapes());
                        })
                        .toList(),
                owners,
                tileLayers.stream()
                        .map(layer -> layer.with(layer.batch(), layer.camera().mapped(stretch), layer.tint()))
                        .toList(),
                unreplayed);
    }
}
