package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A set of entities, as indexes into one frame's nodes and dots. */
public record FrameSelection(BitSet nodes, BitSet dots) {

    /** Finds these handles, which are sorted. */
    public static FrameSelection in(ViewportFrame frame, long... entities) {
        FrameSelection chosen = new FrameSelection(new BitSet(), new BitSet());
        for (int i = 0; entities.length > 0 && i < frame.nodes().size(); i++) {
            if (Arrays.binarySearch(entities, frame.nodes().get(i).entity()) >= 0) {
                chosen.nodes.set(i);
            }
        }
        for (long entity : entities) {
            int dot = frame.dots().find(entity);
            if (dot >= 0) {
                chosen.dots.set(dot);
            }
        }
        return chosen;
    }

    public static FrameSelection in(ViewportFrame frame, Collection<Long> entities) {
        return in(frame, entities.stream().mapToLong(Long::longValue).sorted().toArray());
    }

    /** These entities without the given ones. */
    public FrameSelection without(FrameSelection others) {
        FrameSelection rest = new FrameSelection((BitSet) nodes.clone(), (BitSet) dots.clone());
        rest.nodes.andNot(others.nodes);
        rest.dots.andNot(others.dots);
        return rest;
    }

    /** The name of the first of these, if the frame carries it. */
    public @Nullable String firstName(ViewportFrame frame) {
        if (!nodes.isEmpty()) {
            return frame.nodes().get(nodes.nextSetBit(0)).name();
        }
        return dots.isEmpty() ? null : frame.dots().name(dots.nextSetBit(0));
    }

    public boolean isEmpty() {
        return nodes.isEmpty() && dots.isEmpty();
    }

    /** These, and every node below them. */
    public FrameSelection withDescendants(ViewportFrame frame) {
        BitSet all = new BitSet();
        for (int i = nodes.nextSetBit(0);
                i >= 0;
                i = nodes.nextSetBit(frame.nodes().get(i).end())) {
            all.set(i, frame.nodes().get(i).end());
        }
        return new FrameSelection(all, dots);
    }
}
