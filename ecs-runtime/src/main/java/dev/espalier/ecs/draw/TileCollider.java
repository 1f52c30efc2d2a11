package dev.espalier.ecs.draw;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.tiles.TileShapeOutlines;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileProperties;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.TilesetData;
import java.util.List;

/** One collision shape of a placed tile, in the world: flips, rotation and transforms are included. Immutable. */
public final class TileCollider {
    private final TileGrid.Cell cell;
    private final TilesetData tileset;
    private final int tile;
    private final TileShape shape;
    private final Affine2D place;
    private final double middleY;
    private final double[] points;
    private final Area bounds;

    /** {@code place} leads from the pixels of the tile's picture to the world, where its middle is at {@code middleY}. */
    TileCollider(TileGrid.Cell cell, TilesetData tileset, int tile, TileShape shape, Affine2D place, double middleY) {
        this.cell = cell;
        this.tileset = tileset;
        this.tile = tile;
        this.shape = shape;
        this.place = place;
        this.middleY = middleY;
        List<Shape.Vertex> outline = TileShapeOutlines.of(shape);
        boolean reversed = place.determinant() < 0;
        points = new double[2 * outline.size()];
        double left = Double.POSITIVE_INFINITY;
        double top = Double.POSITIVE_INFINITY;
        double right = Double.NEGATIVE_INFINITY;
        double bottom = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < outline.size(); i++) {
            Shape.Vertex corner = outline.get(reversed ? outline.size() - 1 - i : i);
            points[2 * i] = place.x(corner.x(), corner.y());
            points[2 * i + 1] = place.y(corner.x(), corner.y());
            left = Math.min(left, x(i));
            top = Math.min(top, y(i));
            right = Math.max(right, x(i));
            bottom = Math.max(bottom, y(i));
        }
        bounds = new Area(left, top, right, bottom);
    }

    /** The cell that holds the tile. */
    public TileGrid.Cell cell() {
        return cell;
    }

    public TilesetData tileset() {
        return tileset;
    }

    /** The tile's number in its {@link #tileset}. */
    public int tile() {
        return tile;
    }

    /** The shape as its tileset has it, with its kind, name and class. */
    public TileShape shape() {
        return shape;
    }

    /** The shape's properties, over the defaults of its class. The tile's own are {@code tileset().properties(tile())}. */
    public TileProperties properties() {
        return tileset.properties(shape.className(), shape.properties());
    }

    /** The number of corners: 4 for a rectangle, 24 for an ellipse, 1 for a point. A mirror keeps their winding. */
    public int size() {
        return points.length / 2;
    }

    public double x(int corner) {
        return points[2 * corner];
    }

    public double y(int corner) {
        return points[2 * corner + 1];
    }

    /** The corners as x, y, x, y and so on, which is the form that libGDX and Box2D take. */
    public float[] vertices() {
        float[] vertices = new float[points.length];
        for (int i = 0; i < points.length; i++) {
            vertices[i] = (float) points[i];
        }
        return vertices;
    }

    /** The box around it, which is the shape itself for a rectangle that is turned only by quarters. */
    public Area bounds() {
        return bounds;
    }

    /** This shape mirrored top to bottom in its tile, for a game with y up that draws each tile so to keep it upright. */
    public TileCollider mirroredInTile() {
        Affine2D mirror = new Affine2D(1, 0, 0, -1, 0, 2 * middleY);
        return new TileCollider(cell, tileset, tile, shape, mirror.times(place), middleY);
    }

    @Override
    public String toString() {
        return shape.kind() + " of tile " + tile + " in " + bounds;
    }
}
