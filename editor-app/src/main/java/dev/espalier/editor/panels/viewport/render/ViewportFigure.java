package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.editor.panels.viewport.arrange.DrawableCopies;
import dev.espalier.editor.ui.theme.FxColors;
import java.util.List;
import javafx.geometry.Dimension2D;
import org.jspecify.annotations.Nullable;

/** A sprite, a shape, a layer or what a game drew, ready to draw and to pick. */
public sealed interface ViewportFigure {
    /** Its entity's index among the frame's nodes. */
    int node();

    Affine2D world();

    /** Its extent in its own space. */
    BoundingRect local();

    /** Its extent in the world. */
    BoundingRect bounds();

    int order();

    /** Whether a point of the world is on it, or within this distance of its outline. */
    boolean hits(double x, double y, double slack);

    /**
     * A sprite, and the pixels of its image that it shows.
     *
     * @param image its URI, with its colour key
     * @param mirrored whether it is in a map that is mirrored for a y axis that points up
     */
    record OfSprite(
            int node,
            Affine2D world,
            BoundingRect local,
            BoundingRect bounds,
            Sprite sprite,
            String image,
            BoundingRect source,
            double pixelsPerUnit,
            boolean mirrored,
            @Nullable NineSlice slices)
            implements ViewportFigure {
        private static final Dimension2D PLACEHOLDER = new Dimension2D(32, 32);

        static OfSprite of(
                int index,
                LevelNode node,
                Sprite stored,
                String uri,
                @Nullable Dimension2D image,
                double pixelsPerUnit,
                boolean mirrored,
                @Nullable NineSlice slices) {
            Sprite sprite = stored;
            double left = Math.max(0, sprite.sourceX);
            double top = Math.max(0, sprite.sourceY);
            boolean inside = image != null && left < image.getWidth() && top < image.getHeight();
            double restX = image != null && inside ? image.getWidth() - left : PLACEHOLDER.getWidth();
            double restY = image != null && inside ? image.getHeight() - top : PLACEHOLDER.getHeight();
            BoundingRect source = new BoundingRect(
                    left,
                    top,
                    left + (sprite.sourceWidth > 0 ? sprite.sourceWidth : restX),
                    top + (sprite.sourceHeight > 0 ? sprite.sourceHeight : restY));
            if (pixelsPerUnit != 1 && !(sprite.width > 0 && sprite.height > 0)) {
                sprite = DrawableCopies.resized(
                        sprite,
                        sprite.width > 0 ? sprite.width : source.width() / pixelsPerUnit,
                        sprite.height > 0 ? sprite.height : source.height() / pixelsPerUnit);
            }
            BoundingRect local = BoundingRect.around(
                    sprite.width > 0 ? sprite.width : source.width(),
                    sprite.height > 0 ? sprite.height : source.height(),
                    sprite.pivotX,
                    sprite.pivotY);
            return new OfSprite(
                    index,
                    node.world(),
                    local,
                    local.through(node.world()),
                    sprite,
                    uri,
                    source,
                    pixelsPerUnit,
                    mirrored,
                    slices);
        }

        @Override
        public int order() {
            return sprite.order;
        }

        @Override
        public boolean hits(double x, double y, double slack) {
            Affine2D back = world.inverse();
            return local.contains(back.x(x, y), back.y(x, y));
        }
    }

    /** A layer. It lies behind so much else that a click never picks it. */
    record OfLayer(
            int node,
            Affine2D world,
            BoundingRect local,
            BoundingRect bounds,
            ViewportLayer layer,
            int order,
            boolean mirrored)
            implements ViewportFigure {
        static OfLayer of(int index, LevelNode node, ViewportLayer layer, boolean mirrored) {
            BoundingRect extent = layer.extent();
            return new OfLayer(
                    index, node.world(), extent, extent.through(node.world()), layer, layer.order(), mirrored);
        }

        @Override
        public boolean hits(double x, double y, double slack) {
            return false;
        }
    }

    /** The box around what a running game drew for an entity. The game's picture shows it, and is what a click hits. */
    record OfDrawn(int node, Affine2D world, BoundingRect bounds) implements ViewportFigure {

        @Override
        public BoundingRect local() {
            return DrawnThing.UNIT;
        }

        @Override
        public int order() {
            return 0;
        }

        @Override
        public boolean hits(double x, double y, double slack) {
            return false;
        }
    }

    /** A shape, and the words in its box. */
    record OfShape(
            int node,
            Affine2D world,
            BoundingRect local,
            BoundingRect bounds,
            Shape shape,
            @Nullable TextBlock text) implements ViewportFigure {
        private static final int ELLIPSE_CORNERS = 96;

        public static OfShape of(int index, Affine2D world, Shape shape) {
            BoundingRect local = switch (shape.kind) {
                case RECTANGLE, ELLIPSE -> BoundingRect.around(shape.width, shape.height, shape.pivotX, shape.pivotY);
                case POINT -> BoundingRect.at(0, 0);
                case POLYGON, POLYLINE ->
                    shape.points.stream()
                            .map(point -> BoundingRect.at(point.x(), point.y()))
                            .reduce(BoundingRect::union)
                            .orElse(BoundingRect.at(0, 0));
            };
            OfShape boxed = new OfShape(index, world, local, local.through(world), shape, null);
            boolean upright = world.xy() == 0 && world.yx() == 0;
            return upright || boxed.isPoint() ? boxed : new OfShape(index, world, local, boxed.hull(), shape, null);
        }

        OfShape with(@Nullable TextBlock words) {
            return words == null ? this : new OfShape(node, world, local, bounds, shape, words);
        }

        /** A turned ellipse or polygon is smaller than its turned box. */
        private BoundingRect hull() {
            double[][] corners = outline(world);
            BoundingRect box = BoundingRect.EMPTY;
            for (int i = 0; i < corners[0].length; i++) {
                box = box.union(BoundingRect.at(corners[0][i], corners[1][i]));
            }
            return box;
        }

        @Override
        public int order() {
            return shape.order;
        }

        /** Whether it has no extent, and is drawn as a pin of a fixed size. */
        public boolean isPoint() {
            return local.width() == 0 && local.height() == 0;
        }

        boolean isClosed() {
            return shape.kind != Shape.Kind.POLYLINE;
        }

        @Override
        public boolean hits(double x, double y, double slack) {
            if (isPoint()) {
                return Math.hypot(x - bounds.left(), y - bounds.top()) <= 2 * slack;
            }
            double[][] corners = outline(world);
            double[] xs = corners[0];
            double[] ys = corners[1];
            int windings = 0;
            for (int i = isClosed() ? 0 : 1; i < xs.length; i++) {
                int before = (i + xs.length - 1) % xs.length;
                double dx = xs[i] - xs[before];
                double dy = ys[i] - ys[before];
                double px = x - xs[before];
                double py = y - ys[before];
                double along = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy)));
                if (Math.hypot(px - along * dx, py - along * dy) <= slack) {
                    return true;
                }
                if ((ys[before] > y) != (ys[i] > y) && px < dx * py / dy) {
                    windings += dy > 0 ? 1 : -1;
                }
            }
            // A click inside an unfilled outline picks whatever shows through it.
            return isClosed()
                    && windings != 0
                    && (text != null || FxColors.parse(shape.fill).getOpacity() > 0);
        }

        @Override
        public double[][] outline(Affine2D map) {
            if (shape.kind == Shape.Kind.RECTANGLE) {
                return ViewportFigure.super.outline(map);
            }
            boolean round = shape.kind == Shape.Kind.ELLIPSE;
            List<Shape.Vertex> points = shape.points;
            double[][] corners = new double[2][round ? ELLIPSE_CORNERS : points.size()];
            for (int i = 0; i < corners[0].length; i++) {
                double turn = 2 * Math.PI * i / ELLIPSE_CORNERS;
                double x = round
                        ? local.centerX() + Math.cos(turn) * local.width() / 2
                        : points.get(i).x();
                double y = round
                        ? local.centerY() + Math.sin(turn) * local.height() / 2
                        : points.get(i).y();
                corners[0][i] = map.x(x, y);
                corners[1][i] = map.y(x, y);
            }
            return corners;
        }
    }

    /** The x and then the y coordinates of its corners, transformed from its own space. */
    default double[][] outline(Affine2D map) {
        return local().corners(map);
    }
}
