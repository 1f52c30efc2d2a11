package dev.espalier.ecs.draw;

import dev.espalier.ecs.internal.level.effects.ShownFrame;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.ecs.level.WorldTransform;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lays out one sprite or one layer, with no world. {@link Scenery} and the editor are both built on these calls. Each
 * takes a matrix as {@link WorldTransform#matrix} gives it, and leaves {@code visible} and colour keys to the caller.
 */
public final class Pieces {
    private Pieces() {}

    /** The size of the image counts only where the sprite's source rectangle reaches to its edge. */
    public static Piece ofSprite(Sprite sprite, double[] matrix, int imageWidth, int imageHeight) {
        return new Piece(lookOf(
                sprite,
                Objects.toString(sprite.image, ""),
                0,
                ShownFrame.NEVER,
                affine(matrix),
                imageWidth,
                imageHeight));
    }

    static Piece.Look lookOf(
            Sprite sprite,
            String image,
            int colorKey,
            long changesAt,
            Affine2D world,
            int imageWidth,
            int imageHeight) {
        int left = Math.max(0, sprite.sourceX);
        int top = Math.max(0, sprite.sourceY);
        int across = sprite.sourceWidth > 0 ? sprite.sourceWidth : Math.max(0, imageWidth - left);
        int down = sprite.sourceHeight > 0 ? sprite.sourceHeight : Math.max(0, imageHeight - top);
        double width = sprite.width > 0 ? sprite.width : (double) across;
        double height = sprite.height > 0 ? sprite.height : (double) down;
        Affine2D own = new Affine2D(
                sprite.flipX ? -width : width,
                0,
                0,
                sprite.flipY ? -height : height,
                ((sprite.flipX ? 1.0 : 0.0) - sprite.pivotX) * width,
                ((sprite.flipY ? 1.0 : 0.0) - sprite.pivotY) * height);
        int color = ArgbColors.faded(ArgbColors.parse(sprite.tint), sprite.opacity);
        return new Piece.Look(
                image,
                left,
                top,
                across,
                down,
                sprite.flipX,
                sprite.flipY,
                false,
                color,
                colorKey,
                changesAt,
                world.times(own));
    }

    /**
     * Gives the tiles that touch an area, from the bottom up, in time proportional to the cells near that area. A tile
     * that its tileset lacks covers its cell, and has the empty text for an image.
     *
     * @param tilesets what the layer's links lead to, by position; null where one leads nowhere
     */
    public static void ofTiles(
            TileLayer layer,
            List<? extends @Nullable Tileset> tilesets,
            double[] matrix,
            Area area,
            Consumer<Piece> sink) {
        List<@Nullable TilesetData> plain = new ArrayList<>();
        tilesets.forEach(it -> plain.add(it == null ? null : new TilesetData(it, new TilesetDetails())));
        ofTiles(layer, plain, matrix, area, 0, sink);
    }

    /** The same with the tilesets' details: animated tiles show their frames at a time, and nine-slice tiles their parts. */
    public static void ofTiles(
            TileLayer layer,
            List<? extends @Nullable TilesetData> tilesets,
            double[] matrix,
            Area area,
            long millis,
            Consumer<Piece> sink) {
        new TileLayout(layer, tilesets, false, affine(matrix), millis).visit(area, sink);
    }

    /** As {@link Scenery#colliders}, with the data of the tilesets that the layer's links lead to. */
    public static List<TileCollider> collidersOf(
            TileLayer layer, List<? extends @Nullable TilesetData> tilesets, double[] matrix, Area area) {
        return TileColliderLayout.of(layer, tilesets, affine(matrix), area);
    }

    static Affine2D affine(double[] matrix) {
        return new Affine2D(matrix[0], matrix[1], matrix[2], matrix[3], matrix[4], matrix[5]);
    }
}
