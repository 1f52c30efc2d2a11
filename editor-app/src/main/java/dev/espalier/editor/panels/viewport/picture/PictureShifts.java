package dev.espalier.editor.panels.viewport.picture;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.DrawnThing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import javafx.geometry.Point2D;

/**
 * Keeps the pictures of dragged entities with their positions until the game has drawn them there. That takes a frame
 * or two, or until a pause ends if a paused system copies the position.
 */
final class PictureShifts {

    /** An entity's transform and the centre of its picture when a drag began. */
    private record Anchor(Affine2D world, Point2D centre) {}

    private final Map<Long, Anchor> anchors = new HashMap<>();

    /** Notes where some entities and all below them are, unless an earlier move of theirs has yet to be drawn. */
    void hold(ViewportFrame frame, LongPredicate dragged, Map<Long, DrawnThing> things) {
        int end = 0;
        for (int i = 0; i < frame.nodes().size(); i++) {
            LevelNode node = frame.nodes().get(i);
            end = dragged.test(node.entity()) ? Math.max(end, node.end()) : end;
            DrawnThing thing = i < end ? things.get(node.entity()) : null;
            if (thing != null) {
                anchors.putIfAbsent(node.entity(), new Anchor(node.world(), centreOf(thing)));
            }
        }
    }

    /** Once no drag is shown, lets go of each picture that the game has moved, or may move. */
    void release(Map<Long, DrawnThing> things, boolean paused) {
        anchors.entrySet().removeIf(each -> {
            DrawnThing thing = things.get(each.getKey());
            return !paused || thing == null || !centreOf(thing).equals(each.getValue().centre);
        });
    }

    /** How far each picture is from where its entity is in this frame. A turn or a scale is left to the game. */
    Map<Long, Point2D> in(ViewportFrame frame, Map<Long, DrawnThing> things) {
        Map<Long, Point2D> shifts = new HashMap<>();
        for (LevelNode node : anchors.isEmpty() ? List.<LevelNode>of() : frame.nodes()) {
            Anchor anchor = anchors.get(node.entity());
            DrawnThing thing = things.get(node.entity());
            Affine2D now = node.world();
            if (anchor != null && thing != null && now.xx() == anchor.world.xx() && now.yy() == anchor.world.yy()) {
                Point2D target = anchor.centre.add(now.tx() - anchor.world.tx(), now.ty() - anchor.world.ty());
                shifts.put(node.entity(), target.subtract(centreOf(thing)));
            }
        }
        return shifts;
    }

    private static Point2D centreOf(DrawnThing thing) {
        BoundingRect box = thing.whole().through(thing.space());
        return new Point2D(box.centerX(), box.centerY());
    }
}
