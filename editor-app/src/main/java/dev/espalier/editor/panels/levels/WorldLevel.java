package dev.espalier.editor.panels.levels;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.grid.SnapPopOver;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.scene.tiled.TiledWorldFile;
import java.nio.file.Path;
import javafx.geometry.Point2D;

/**
 * A level as it lies in a world, where y points down.
 *
 * @param origin where the origin of its file lies
 * @param box its rectangle
 * @param placed false while no world lists it, so that it is only shown in a free place
 */
public record WorldLevel(LevelKey key, String name, Point2D origin, BoundingRect box, int depth, boolean placed) {
    public WorldLevel shifted(double dx, double dy) {
        return new WorldLevel(
                key, name, origin.add(dx, dy), box.through(Affine2D.IDENTITY.shifted(dx, dy)), depth, placed);
    }

    /** Its rectangle around its own origin. */
    BoundingRect area() {
        return shifted(-origin.getX(), -origin.getY()).box;
    }

    /** Whether the two share more than an edge at one depth. */
    public boolean overlaps(WorldLevel other) {
        return depth == other.depth && sharesArea(other.box);
    }

    public boolean sharesArea(BoundingRect area) {
        return area.left() < box.right()
                && area.right() > box.left()
                && area.top() < box.bottom()
                && area.bottom() > box.top();
    }

    /** Such as {@code 320 × 240}. */
    public String sizeText() {
        return SnapPopOver.text(box.width()) + " × " + SnapPopOver.text(box.height());
    }

    TiledWorldFile.Entry entry(Path file) {
        return new TiledWorldFile.Entry(file, origin.getX(), origin.getY(), box.width(), box.height(), false);
    }
}
