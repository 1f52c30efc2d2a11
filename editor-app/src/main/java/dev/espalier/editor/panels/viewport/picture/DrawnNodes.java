package dev.espalier.editor.panels.viewport.picture;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.render.DrawnThing;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a frame of positions agree with a picture, so that the viewport's tools work on what the game draws. */
public final class DrawnNodes {

    private DrawnNodes() {}

    /**
     * Gives each entity that is drawn a node, if only one without a position. A tree that another camera draws, such
     * as a stage, is moved to where its picture shows.
     */
    public static ViewportFrame added(ViewportFrame frame, Map<Long, DrawnThing> things) {
        List<LevelNode> nodes = new ArrayList<>(frame.nodes());
        int found = 0;
        for (int root = 0; root < nodes.size(); root = nodes.get(root).end()) {
            Affine2D space = null;
            for (int i = root; i < nodes.get(root).end(); i++) {
                DrawnThing thing = things.get(nodes.get(i).entity());
                found += thing == null ? 0 : 1;
                space = space == null && thing != null ? thing.space() : space;
            }
            for (int i = root;
                    space != null
                            && !space.equals(Affine2D.IDENTITY)
                            && i < nodes.get(root).end();
                    i++) {
                LevelNode it = nodes.get(i);
                nodes.set(i, it.with(space.times(it.world()), it.pose(), it.sprite(), it.shape(), it.mapped()));
            }
        }
        if (found < things.size()) {
            Set<Long> rest = new LinkedHashSet<>(things.keySet());
            nodes.forEach(node -> rest.remove(node.entity()));
            for (long entity : rest) {
                nodes.add(new LevelNode(
                        entity, -1, nodes.size() + 1, null, Affine2D.IDENTITY, null, null, null, null, null));
            }
        }
        return frame.with(nodes, frame.dots());
    }
}
