package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.viewport.Frame;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A set of entities, as indexes into one frame's nodes and dots. */
record Chosen(BitSet nodes, BitSet dots) {

    /** Finds these handles, which are sorted. */
    static Chosen in(Frame frame, long... entities) {
        Chosen chosen = new Chosen(new BitSet(), new BitSet());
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

    static Chosen in(Frame frame, Collection<Long> entities) {
        return in(frame, entities.stream().mapToLong(Long::longValue).sorted().toArray());
    }

    /** These entities without the given ones. */
    Chosen without(Chosen others) {
        Chosen rest = new Chosen((BitSet) nodes.clone(), (BitSet) dots.clone());
        rest.nodes.andNot(others.nodes);
        rest.dots.andNot(others.dots);
        return rest;
    }

    /** The name of the first of these, if the frame carries it. */
    @Nullable
    String firstName(Frame frame) {
        if (!nodes.isEmpty()) {
            return frame.nodes().get(nodes.nextSetBit(0)).name();
        }
        return dots.isEmpty() ? null : frame.dots().name(dots.nextSetBit(0));
    }

    boolean isEmpty() {
        return nodes.isEmpty() && dots.isEmpty();
    }

    /** These, and every node below them. */
    Chosen withDescendants(Frame frame) {
        BitSet all = new BitSet();
        for (int i = nodes.nextSetBit(0);
                i >= 0;
                i = nodes.nextSetBit(frame.nodes().get(i).end())) {
            all.set(i, frame.nodes().get(i).end());
        }
        return new Chosen(all, dots);
    }
}
