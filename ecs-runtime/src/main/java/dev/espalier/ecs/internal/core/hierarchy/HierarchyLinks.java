package dev.espalier.ecs.internal.core.hierarchy;

import dev.espalier.ecs.internal.core.storage.PagedArray;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import org.jspecify.annotations.Nullable;

/**
 * The ordered parent and child links, by slot. The roots that were given a position come first, followed in slot order
 * by the <em>loose</em> ones that never were, so a plain create need not update this class.
 */
final class HierarchyLinks {
    static final int ROOT = -1;

    private static final class Node {
        int parent = ROOT;
        SiblingList.@Nullable Chunk chunk;

        @Nullable
        SiblingList children;
    }

    private final SlotAllocator slots;
    private final PagedArray<Node> nodes = new PagedArray<>();
    private final SlotBitmap placed = new SlotBitmap();
    private final SlotBitmap linked = new SlotBitmap();
    private SiblingList roots = new SiblingList();
    private int placedCount;

    HierarchyLinks(SlotAllocator slots) {
        this.slots = slots;
    }

    /** The slots that have, or once had, a parent, a child or a place. */
    SlotBitmap linked() {
        return linked;
    }

    int parent(int slot) {
        Node node = nodes.get(slot);
        return node == null ? ROOT : node.parent;
    }

    int childCount(int parent) {
        if (parent == ROOT) {
            return roots.size() + slots.count() - placedCount;
        }
        Node node = nodes.get(parent);
        return node == null || node.children == null ? 0 : node.children.size();
    }

    int[] children(int parent, int offset, int limit) {
        int[] found = new int[Math.max(0, Math.min(limit, childCount(parent) - offset))];
        if (found.length > 0) {
            int written = listOf(parent).copy(offset, found);
            if (written < found.length) {
                copyLoose(Math.max(0, offset - roots.size()), found, written);
            }
        }
        return found;
    }

    private void copyLoose(int from, int[] out, int start) {
        int skip = from;
        int written = start;
        for (int word = 0; written < out.length; word++) {
            long loose = loose(word);
            if (Long.bitCount(loose) <= skip) {
                skip -= Long.bitCount(loose);
                continue;
            }
            for (; loose != 0 && written < out.length; loose &= loose - 1) {
                if (skip > 0) {
                    skip--;
                } else {
                    out[written++] = (word << 6) + Long.numberOfTrailingZeros(loose);
                }
            }
        }
    }

    int indexOf(int slot) {
        Node node = nodes.get(slot);
        if (node != null && node.chunk != null) {
            return listOf(node.parent).indexOf(node.chunk, slot);
        }
        // Counting from the end is quick for the newest entities, which are the ones that get moved.
        int after = Long.bitCount(loose(slot >>> 6) & (-2L << slot));
        for (int word = (slot >>> 6) + 1; word <= (slots.limit() - 1) >>> 6; word++) {
            after += Long.bitCount(loose(word));
        }
        return childCount(ROOT) - 1 - after;
    }

    private long loose(int word) {
        return slots.alive().word(word) & ~placed.word(word);
    }

    /** Moves a slot to end up at this index, or last if there are fewer. */
    void move(int slot, int parent, int index) {
        detach(slot);
        int target = Math.min(index, childCount(parent) - (parent == ROOT ? 1 : 0));
        if (parent == ROOT && target >= roots.size()) {
            if (indexOf(slot) == target) {
                return;
            }
            for (int other : children(ROOT, roots.size(), target - roots.size() + 1)) {
                if (other != slot && roots.size() < target) {
                    attach(other, ROOT, roots.size());
                }
            }
        }
        attach(slot, parent, target);
    }

    int placedRoots() {
        return roots.size();
    }

    /** Puts a loose root after the last slot that has a place under a parent. */
    void append(int slot, int parent) {
        attach(slot, parent, listOf(parent).size());
    }

    private void attach(int slot, int parent, int index) {
        node(slot).parent = parent;
        listOf(parent).insert(index, slot, (chunk, member) -> node(member).chunk = chunk);
        placed.set(slot);
        placedCount++;
    }

    /** Makes a slot a loose root. */
    void detach(int slot) {
        Node node = nodes.get(slot);
        if (node != null && node.chunk != null) {
            listOf(node.parent).remove(node.chunk, slot);
            node.chunk = null;
            node.parent = ROOT;
            placed.clear(slot);
            placedCount--;
        }
    }

    /** Forgets a slot that is known and has no children. */
    void drop(int slot) {
        detach(slot);
        nodes.clear(slot);
        linked.clear(slot);
    }

    void clear() {
        nodes.clearAll();
        linked.clearAll();
        placed.clearAll();
        roots = new SiblingList();
        placedCount = 0;
    }

    private SiblingList listOf(int parent) {
        if (parent == ROOT) {
            return roots;
        }
        Node node = node(parent);
        if (node.children == null) {
            node.children = new SiblingList();
        }
        return node.children;
    }

    private Node node(int slot) {
        Node node = nodes.get(slot);
        if (node == null) {
            node = new Node();
            nodes.set(slot, node);
            linked.set(slot);
        }
        return node;
    }
}
