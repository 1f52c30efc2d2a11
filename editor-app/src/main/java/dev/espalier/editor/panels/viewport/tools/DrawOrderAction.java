package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspects;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.editor.panels.viewport.render.FrameSelection;
import dev.espalier.editor.panels.viewport.render.ViewportFigure;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Changes the draw order of the selection, with all below it, by one amount, so that it keeps its order within itself. */
public enum DrawOrderAction {
    FRONT("Bring to Front", "Shortcut+Shift+Close Bracket", 1, true),
    FORWARD("Bring Forward", "Shortcut+Close Bracket", 1, false),
    BACKWARD("Send Backward", "Shortcut+Open Bracket", -1, false),
    BACK("Send to Back", "Shortcut+Shift+Open Bracket", -1, true);

    public final String title;
    public final String keys;
    private final int way;
    private final boolean allTheWay;

    DrawOrderAction(String title, String keys, int way, boolean allTheWay) {
        this.title = title;
        this.keys = keys;
        this.way = way;
        this.allTheWay = allTheWay;
    }

    /** No edits if there is nothing to pass, or no field to write. One step passes the nearest thing that overlaps. */
    public List<Edit> edits(FrameLayout drawing, FrameSelection selected) {
        ViewportFrame frame = drawing.frame();
        BitSet chosen =
                selected.withDescendants(frame).without(drawing.locked()).nodes();
        List<ViewportFigure> figures = new ArrayList<>(drawing.figures());
        if (way < 0) {
            Collections.reverse(figures);
        }
        List<ViewportFigure> moving = figures.stream()
                .filter(figure -> chosen.get(figure.node()) && slotOf(frame, figure) != null)
                .toList();
        if (moving.isEmpty()) {
            return List.of();
        }
        BoundingRect extent = moving.stream()
                .map(ViewportFigure::bounds)
                .reduce(BoundingRect.EMPTY, BoundingRect::union)
                .grown(-1e-6);
        List<ViewportFigure> ahead = figures.subList(figures.indexOf(moving.get(0)), figures.size()).stream()
                .filter(figure -> !chosen.get(figure.node())
                        && (allTheWay || figure.bounds().touches(extent)))
                .toList();
        if (ahead.isEmpty()) {
            return List.of();
        }
        double passed = FrameLayout.orderOf(frame, ahead.get(allTheWay ? ahead.size() - 1 : 0));
        double change = passed + way - FrameLayout.orderOf(frame, moving.get(0));
        return moving.stream()
                .map(figure -> Objects.requireNonNull(slotOf(frame, figure))
                        .set(
                                drawing.node(figure.node()).entity(),
                                DraggedEntity.round(FrameLayout.orderOf(frame, figure) + change, DraggedEntity.EXACT)))
                .distinct()
                .toList();
    }

    private static @Nullable AspectField slotOf(ViewportFrame frame, ViewportFigure figure) {
        LevelNode node = frame.nodes().get(figure.node());
        MappedAspects mapped = node.mapped();
        String component;
        if (figure instanceof ViewportFigure.OfDrawn) {
            return null;
        } else if (figure instanceof ViewportFigure.OfLayer) {
            component = frame.tiling().layers().stream()
                    .map(TileLayerSummary.Layer::held)
                    .filter(held -> held.entity() == node.entity())
                    .map(TileLayerSummary.TileComponent::type)
                    .findFirst()
                    .orElse(null);
        } else if (mapped != null
                && (figure instanceof ViewportFigure.OfSprite ? mapped.hasSprite() : mapped.hasShape())) {
            // A game that draws in the order of y has no order to change.
            AspectField slot = mapped.slots().get(MappedAspect.ORDER);
            return Objects.equals(slot, mapped.slots().get(MappedAspect.Y)) ? null : slot;
        } else {
            component = figure instanceof ViewportFigure.OfSprite
                    ? frame.standard().sprite()
                    : frame.standard().shape();
        }
        return component == null
                ? null
                : new AspectField(component, FieldPath.root().key(MappedAspect.ORDER.key()), Kind.Scalar.INT, 1);
    }
}
