package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.editor.ui.theme.FxColors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/**
 * A {@link LevelBounds} of a frame.
 *
 * @param type the component's name as used in edits
 * @param world the transform from its entity's space to the world's
 */
public record FramedLevelBounds(long entity, String type, LevelBounds bounds, Affine2D world) {
    public static List<FramedLevelBounds> in(ViewportFrame frame) {
        List<TileLayerSummary.TileComponent> held = LevelEffects.ofType(frame.tiling(), LevelBounds.class);
        if (held.isEmpty()) {
            return List.of();
        }
        Map<Long, Affine2D> places = new HashMap<>();
        held.forEach(it -> places.put(it.entity(), Affine2D.IDENTITY));
        for (LevelNode node : frame.nodes()) {
            // Looking every node up would box its handle, and most scenes are one level.
            if (held.size() > 1 || node.entity() == held.get(0).entity()) {
                places.replace(node.entity(), node.world());
            }
        }
        return held.stream()
                .map(it -> new FramedLevelBounds(
                        it.entity(),
                        it.type(),
                        LenientComponentReader.into(new LevelBounds(), LevelBounds.class, it.fields()),
                        places.getOrDefault(it.entity(), Affine2D.IDENTITY)))
                .toList();
    }

    /** The rectangle in its entity's space. */
    public BoundingRect local() {
        return BoundingRect.sized(bounds.x, bounds.y, bounds.width, bounds.height);
    }

    public BoundingRect inWorld() {
        return local().through(world);
    }

    public void paintBackground(GraphicsContext g, ViewportCamera camera) {
        double[][] corners = local().corners(camera.toScreen().times(world));
        g.setFill(FxColors.parse(bounds.background));
        g.fillPolygon(corners[0], corners[1], corners[0].length);
    }

    public void paintOutline(GraphicsContext g, ViewportCamera camera, Color color) {
        double[][] corners = local().corners(camera.toScreen().times(world));
        g.setStroke(color);
        g.setLineWidth(1);
        g.strokePolygon(corners[0], corners[1], corners[0].length);
    }
}
