package dev.espalier.editor.panels.viewport.arrange;

import dev.espalier.ecs.internal.inspect.viewport.EntityPose;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.PositionDots;
import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.patch.Edit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The edits that one drag or command makes to some entities, and a preview of the frame once they are applied. */
public final class ArrangeChange {
    private final List<DraggedEntity> held;
    private final Map<Long, DraggedEntity> nodes = new HashMap<>();
    private final List<DraggedEntity> dots = new ArrayList<>();
    private final @Nullable PositionFields position;

    public ArrangeChange(ViewportFrame frame, List<DraggedEntity> held) {
        this.held = held;
        position = frame.position();
        for (DraggedEntity each : held) {
            if (each.node() == null) {
                dots.add(each);
            } else {
                nodes.put(each.entity(), each);
            }
        }
    }

    /**
     * Starts a move of the chosen nodes and dots. One that moves with a dragged parent is not written, and a chosen
     * folder stands for its contents.
     */
    public static ArrangeChange of(ViewportFrame frame, BitSet chosen, BitSet chosenDots, BitSet locked) {
        List<DraggedEntity> held = new ArrayList<>();
        BitSet carried = new BitSet();
        Map<Integer, Integer> folders = new HashMap<>();
        for (int top = chosen.nextSetBit(0);
                top >= 0;
                top = chosen.nextSetBit(frame.nodes().get(top).end())) {
            for (int i = top; i < frame.nodes().get(top).end(); i++) {
                LevelNode node = frame.nodes().get(i);
                Integer group = folders.getOrDefault(node.parent(), chosen.get(i) ? Integer.valueOf(i) : null);
                if (node.followsParent() && carried.get(node.parent())) {
                    carried.set(i);
                } else if (group != null && !locked.get(i)) {
                    DraggedEntity one = DraggedEntity.of(frame, node, group);
                    if (one != null && one.has(MappedAspect.X)) {
                        held.add(one);
                        carried.set(i);
                    } else {
                        folders.put(i, group);
                    }
                }
            }
        }
        chosenDots.stream()
                .mapToObj(dot -> DraggedEntity.ofDot(frame, dot))
                .filter(Objects::nonNull)
                .forEach(held::add);
        return new ArrangeChange(frame, held);
    }

    public List<DraggedEntity> held() {
        return held;
    }

    public List<Edit> edits() {
        List<Edit> edits = new ArrayList<>();
        held.forEach(each -> each.addEdits(edits));
        return edits;
    }

    /** Whether the frame shows the latest edits for every entity that it still has. */
    public boolean isAppliedIn(ViewportFrame frame) {
        for (LevelNode node : nodes.isEmpty() ? List.<LevelNode>of() : frame.nodes()) {
            DraggedEntity one = nodes.get(node.entity());
            if (one != null && !one.isAt(node)) {
                return false;
            }
        }
        return dots.stream().noneMatch(one -> lagging(frame, one) >= 0);
    }

    /** The index of the entity's dot if the frame shows it somewhere else, or -1. */
    private int lagging(ViewportFrame frame, DraggedEntity one) {
        PositionDots real = frame.dots();
        int dot = Objects.equals(position, frame.position()) ? real.find(one.entity()) : -1;
        return dot >= 0 && (real.x(dot) != one.after(MappedAspect.X) || real.y(dot) != one.after(MappedAspect.Y))
                ? dot
                : -1;
    }

    public ViewportFrame preview(ViewportFrame frame) {
        List<LevelNode> shown = new ArrayList<>(frame.nodes());
        BitSet changed = new BitSet();
        for (int i = 0; i < shown.size() && !nodes.isEmpty(); i++) {
            LevelNode node = shown.get(i);
            DraggedEntity one = nodes.get(node.entity());
            if (one != null || (node.followsParent() && changed.get(node.parent()))) {
                Affine2D above = node.parent() < 0
                        ? Affine2D.IDENTITY
                        : shown.get(node.parent()).world();
                shown.set(
                        i,
                        one != null
                                ? one.preview(node, above)
                                : node.with(
                                        EntityPose.below(above, node.pose()),
                                        node.pose(),
                                        node.sprite(),
                                        node.shape(),
                                        node.mapped()));
                changed.set(i);
            }
        }
        PositionDots moved = dots.isEmpty() ? frame.dots() : frame.dots().copy();
        for (DraggedEntity one : dots) {
            int dot = lagging(frame, one);
            if (dot >= 0) {
                moved.move(dot, one.after(MappedAspect.X), one.after(MappedAspect.Y));
            }
        }
        return frame.with(shown, moved);
    }
}
