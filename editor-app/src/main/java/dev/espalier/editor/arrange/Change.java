package dev.espalier.editor.arrange;

import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.internal.viewport.Aspect;
import dev.espalier.ecs.internal.viewport.Dots;
import dev.espalier.ecs.internal.viewport.Frame;
import dev.espalier.ecs.internal.viewport.LevelNode;
import dev.espalier.ecs.internal.viewport.Pose;
import dev.espalier.ecs.internal.viewport.PositionFields;
import dev.espalier.ecs.patch.Edit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The edits that one drag or command makes to some entities, and a preview of the frame once they are applied. */
public final class Change {
    private final List<Held> held;
    private final Map<Long, Held> nodes = new HashMap<>();
    private final List<Held> dots = new ArrayList<>();
    private final @Nullable PositionFields position;

    public Change(Frame frame, List<Held> held) {
        this.held = held;
        position = frame.position();
        for (Held each : held) {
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
    public static Change of(Frame frame, BitSet chosen, BitSet chosenDots, BitSet locked) {
        List<Held> held = new ArrayList<>();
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
                    Held one = Held.of(frame, node, group);
                    if (one != null && one.has(Aspect.X)) {
                        held.add(one);
                        carried.set(i);
                    } else {
                        folders.put(i, group);
                    }
                }
            }
        }
        chosenDots.stream()
                .mapToObj(dot -> Held.ofDot(frame, dot))
                .filter(Objects::nonNull)
                .forEach(held::add);
        return new Change(frame, held);
    }

    public List<Held> held() {
        return held;
    }

    public List<Edit> edits() {
        List<Edit> edits = new ArrayList<>();
        held.forEach(each -> each.addEdits(edits));
        return edits;
    }

    /** Whether the frame shows the latest edits for every entity that it still has. */
    public boolean hasLanded(Frame frame) {
        for (LevelNode node : nodes.isEmpty() ? List.<LevelNode>of() : frame.nodes()) {
            Held one = nodes.get(node.entity());
            if (one != null && !one.isAt(node)) {
                return false;
            }
        }
        return dots.stream().noneMatch(one -> lagging(frame, one) >= 0);
    }

    /** The index of the entity's dot if the frame shows it somewhere else, or -1. */
    private int lagging(Frame frame, Held one) {
        Dots real = frame.dots();
        int dot = Objects.equals(position, frame.position()) ? real.find(one.entity()) : -1;
        return dot >= 0 && (real.x(dot) != one.after(Aspect.X) || real.y(dot) != one.after(Aspect.Y)) ? dot : -1;
    }

    public Frame preview(Frame frame) {
        List<LevelNode> shown = new ArrayList<>(frame.nodes());
        BitSet changed = new BitSet();
        for (int i = 0; i < shown.size() && !nodes.isEmpty(); i++) {
            LevelNode node = shown.get(i);
            Held one = nodes.get(node.entity());
            if (one != null || (node.followsParent() && changed.get(node.parent()))) {
                Affine above = node.parent() < 0
                        ? Affine.IDENTITY
                        : shown.get(node.parent()).world();
                shown.set(
                        i,
                        one != null
                                ? one.preview(node, above)
                                : node.with(
                                        Pose.below(above, node.pose()),
                                        node.pose(),
                                        node.sprite(),
                                        node.shape(),
                                        node.mapped()));
                changed.set(i);
            }
        }
        Dots moved = dots.isEmpty() ? frame.dots() : frame.dots().copy();
        for (Held one : dots) {
            int dot = lagging(frame, one);
            if (dot >= 0) {
                moved.move(dot, one.after(Aspect.X), one.after(Aspect.Y));
            }
        }
        return frame.with(shown, moved);
    }
}
