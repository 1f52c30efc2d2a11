package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.viewport.Aspect;
import dev.espalier.ecs.internal.viewport.Frame;
import dev.espalier.ecs.internal.viewport.LevelNode;
import dev.espalier.ecs.internal.viewport.Mapped;
import dev.espalier.ecs.internal.viewport.Slot;
import dev.espalier.ecs.internal.viewport.Tiling;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.arrange.Held;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Changes the draw order of the selection, with all below it, by one amount, so that it keeps its order within itself. */
enum Stacking {
    FRONT("Bring to Front", "Shortcut+Shift+Close Bracket", 1, true),
    FORWARD("Bring Forward", "Shortcut+Close Bracket", 1, false),
    BACKWARD("Send Backward", "Shortcut+Open Bracket", -1, false),
    BACK("Send to Back", "Shortcut+Shift+Open Bracket", -1, true);

    final String title;
    final String keys;
    private final int way;
    private final boolean allTheWay;

    Stacking(String title, String keys, int way, boolean allTheWay) {
        this.title = title;
        this.keys = keys;
        this.way = way;
        this.allTheWay = allTheWay;
    }

    /** No edits if there is nothing to pass, or no field to write. One step passes the nearest thing that overlaps. */
    List<Edit> edits(Drawing drawing, Chosen selected) {
        Frame frame = drawing.frame();
        BitSet chosen =
                selected.withDescendants(frame).without(drawing.locked()).nodes();
        List<Figure> figures = new ArrayList<>(drawing.figures());
        if (way < 0) {
            Collections.reverse(figures);
        }
        List<Figure> moving = figures.stream()
                .filter(figure -> chosen.get(figure.node()) && slotOf(frame, figure) != null)
                .toList();
        if (moving.isEmpty()) {
            return List.of();
        }
        Box extent = moving.stream()
                .map(Figure::bounds)
                .reduce(Box.EMPTY, Box::union)
                .grown(-1e-6);
        List<Figure> ahead = figures.subList(figures.indexOf(moving.get(0)), figures.size()).stream()
                .filter(figure -> !chosen.get(figure.node())
                        && (allTheWay || figure.bounds().touches(extent)))
                .toList();
        if (ahead.isEmpty()) {
            return List.of();
        }
        double passed = Drawing.orderOf(frame, ahead.get(allTheWay ? ahead.size() - 1 : 0));
        double change = passed + way - Drawing.orderOf(frame, moving.get(0));
        return moving.stream()
                .map(figure -> Objects.requireNonNull(slotOf(frame, figure))
                        .set(
                                drawing.node(figure.node()).entity(),
                                Held.round(Drawing.orderOf(frame, figure) + change, Held.EXACT)))
                .distinct()
                .toList();
    }

    private static @Nullable Slot slotOf(Frame frame, Figure figure) {
        LevelNode node = frame.nodes().get(figure.node());
        Mapped mapped = node.mapped();
        String component;
        if (figure instanceof Figure.OfLayer) {
            component = frame.tiling().layers().stream()
                    .map(Tiling.Layer::held)
                    .filter(held -> held.entity() == node.entity())
                    .map(Tiling.Held::type)
                    .findFirst()
                    .orElse(null);
        } else if (mapped != null && (figure instanceof Figure.OfSprite ? mapped.hasSprite() : mapped.hasShape())) {
            // A game that draws in the order of y has no order to change.
            Slot slot = mapped.slots().get(Aspect.ORDER);
            return Objects.equals(slot, mapped.slots().get(Aspect.Y)) ? null : slot;
        } else {
            component = figure instanceof Figure.OfSprite
                    ? frame.standard().sprite()
                    : frame.standard().shape();
        }
        return component == null
                ? null
                : new Slot(component, FieldPath.root().key(Aspect.ORDER.key()), Kind.Scalar.INT, 1);
    }
}
