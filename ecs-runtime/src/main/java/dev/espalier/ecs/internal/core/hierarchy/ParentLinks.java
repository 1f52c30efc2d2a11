package dev.espalier.ecs.internal.core.hierarchy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Walks trees that are given as each node's parent, as files and merges have them. They may have cycles. */
public final class ParentLinks {
    private ParentLinks() {}

    /**
     * The rows with parents before children and siblings in row order. Rows in or below a cycle are left out.
     *
     * @param parents by row, the parent's row plus one, or 0 for a root
     */
    public static int[] preorder(int[] parents) {
        int count = parents.length;
        int[] firstChild = new int[count + 1];
        int[] nextSibling = new int[count + 1];
        for (int link = count; link > 0; link--) {
            nextSibling[link] = firstChild[parents[link - 1]];
            firstChild[parents[link - 1]] = link;
        }
        int[] order = new int[count];
        int found = 0;
        int at = firstChild[0];
        while (at != 0) {
            order[found++] = at - 1;
            if (firstChild[at] != 0) {
                at = firstChild[at];
            } else {
                while (at != 0 && nextSibling[at] == 0) {
                    at = parents[at - 1];
                }
                at = nextSibling[at];
            }
        }
        return found == count ? order : Arrays.copyOf(order, found);
    }

    /** The cycles that the parents of some nodes lead into, each from the node where it was entered. Takes linear time. */
    public static <T> List<List<T>> cycles(Iterable<T> starts, Function<T, @Nullable T> parentOf) {
        List<List<T>> cycles = new ArrayList<>();
        Set<T> seen = new HashSet<>();
        for (T start : starts) {
            List<T> way = new ArrayList<>();
            T at = start;
            for (; at != null && seen.add(at); at = parentOf.apply(at)) {
                way.add(at);
            }
            if (way.contains(at)) {
                cycles.add(way.subList(way.indexOf(at), way.size()));
            }
        }
        return cycles;
    }
}
