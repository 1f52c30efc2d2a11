package dev.espalier.ecs.internal.inspect.picture;

/**
 * A layer of a tile map that a frame drew. The frame holds only the tiles that the game's camera did not cull.
 *
 * @param revision changes when its cells do
 * @param batch the index of the batch that holds its last tile, or would
 * @param camera maps the whole layer's corners to the window, with the layer's offset and parallax
 * @param tint multiplies every tile, as ARGB
 */
public record DrawnTileLayer(int id, int revision, String name, int batch, DrawCamera camera, int tint) {
    public DrawnTileLayer with(int newBatch, DrawCamera newCamera, int newTint) {
        return new DrawnTileLayer(id, revision, name, newBatch, newCamera, newTint);
    }
}
