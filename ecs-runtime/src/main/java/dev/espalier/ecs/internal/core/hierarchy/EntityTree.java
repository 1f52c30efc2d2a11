package dev.espalier.ecs.internal.core.hierarchy;

import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The entity hierarchy, by handle. It checks each change before making it. */
public final class EntityTree implements HierarchyAccess {
    private final SlotAllocator slots;
    private final HierarchyLinks links;
    private final EntityNameIndex names;
    private final boolean uniqueNames;

    public EntityTree(SlotAllocator slots, boolean uniqueNames) {
        this.slots = slots;
        this.links = new HierarchyLinks(slots);
        this.names = new EntityNameIndex(links);
        this.uniqueNames = uniqueNames;
    }

    @Override
    public long parent(long entity) {
        return slots.handleOrNone(links.parent(slots.require(entity)));
    }

    @Override
    public int childCount(long parent) {
        return links.childCount(slotOrRoot(parent));
    }

    @Override
    public long[] children(long parent, int offset, int limit) {
        return handles(links.children(slotOrRoot(parent), offset, limit));
    }

    @Override
    public int indexOf(long entity) {
        return links.indexOf(slots.require(entity));
    }

    @Override
    public void move(long entity, long parent, int index) {
        int slot = slots.require(entity);
        int above = slotOrRoot(parent);
        if (index < 0) {
            throw slots.signals()
                    .violation(Reason.BAD_VALUE, "an index among siblings starts at 0, but this one is " + index);
        }
        requireNoCycle(slot, above);
        requireFreeName(above, slot, names.get(slot));
        names.leave(slot);
        links.move(slot, above, index);
        names.enter(slot);
    }

    /** How many roots were given a position. They come first, and the others follow in slot order. */
    public int placedRoots() {
        return links.placedRoots();
    }

    /** Appends an entity that has no name, position or children after a parent's last positioned child. */
    public void append(long entity, long parent) {
        links.append(slots.require(entity), slotOrRoot(parent));
    }

    /** Makes an entity a root, without giving it a position among them. */
    public void orphan(long entity) {
        int slot = slots.require(entity);
        if (links.parent(slot) != HierarchyLinks.ROOT) {
            requireFreeName(HierarchyLinks.ROOT, slot, names.get(slot));
            detach(slot);
        }
    }

    private void detach(int slot) {
        names.leave(slot);
        links.detach(slot);
        names.enter(slot);
    }

    @Override
    public @Nullable String name(long entity) {
        return names.get(slots.require(entity));
    }

    @Override
    public void rename(long entity, @Nullable String name) {
        int slot = slots.require(entity);
        requireFreeName(links.parent(slot), slot, name);
        names.set(slot, name);
    }

    @Override
    public long[] named(long parent, String name) {
        return handles(names.find(slotOrRoot(parent), name));
    }

    @Override
    public boolean hasUniqueNames() {
        return uniqueNames;
    }

    /** Refuses if the children of a slot could not become roots when it dies. */
    public void requireOrphanable(int slot) {
        if (uniqueNames) {
            for (int child : links.children(slot, 0, Integer.MAX_VALUE)) {
                requireFreeName(HierarchyLinks.ROOT, slot, names.get(child));
            }
        }
    }

    /** The slots that may have children. */
    public SlotBitmap linked() {
        return links.linked();
    }

    /** The slots of a word for which {@link #drop} has something to do. */
    public long known(int word) {
        return links.linked().word(word) | names.named().word(word);
    }

    /** Forgets a dying entity; its children become roots. */
    public void drop(int slot) {
        if (names.get(slot) != null) {
            names.set(slot, null);
        }
        if (links.linked().get(slot)) {
            for (int child : links.children(slot, 0, Integer.MAX_VALUE)) {
                detach(child);
            }
            names.dropIndexOf(slot);
            links.drop(slot);
        }
    }

    public void clear() {
        links.clear();
        names.clear();
    }

    private void requireNoCycle(int slot, int parent) {
        // A leaf cannot be an ancestor, which keeps building a deep chain linear.
        if (slot != parent && links.childCount(slot) == 0) {
            return;
        }
        for (int above = parent; above != HierarchyLinks.ROOT; above = links.parent(above)) {
            if (above == slot) {
                throw slots.signals()
                        .violation(
                                Reason.CYCLE,
                                slot == parent
                                        ? describe(slot) + " cannot be its own parent"
                                        : describe(slot) + " cannot go under " + describe(parent)
                                                + ", which is below it");
            }
        }
    }

    private void requireFreeName(int parent, int except, @Nullable String name) {
        if (uniqueNames
                && name != null
                && Arrays.stream(names.find(parent, name)).anyMatch(other -> other != except)) {
            throw slots.signals()
                    .violation(
                            Reason.ALREADY_PRESENT,
                            (parent == HierarchyLinks.ROOT ? "a root" : "a child of " + describe(parent))
                                    + " is already named \"" + name + "\", and this world refuses repeated names");
        }
    }

    /** A live slot's entity, for a message. */
    public String describe(int slot) {
        return WorldLookup.describe(this, slots.handle(slot));
    }

    private int slotOrRoot(long parent) {
        return parent == HandleBits.NONE ? HierarchyLinks.ROOT : slots.require(parent);
    }

    private long[] handles(int[] found) {
        long[] handles = new long[found.length];
        for (int i = 0; i < found.length; i++) {
            handles[i] = slots.handle(found[i]);
        }
        return handles;
    }
}
