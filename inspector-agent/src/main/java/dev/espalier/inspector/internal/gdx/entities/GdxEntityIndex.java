package dev.espalier.inspector.internal.gdx.entities;

import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives a slot to each object of the stages and physics worlds in use. On the game's thread, unless it says otherwise. */
public final class GdxEntityIndex {
    final ForeignEntityTable table;
    private final List<GdxEntity> bySlot = new ArrayList<>();
    private final IdentityHashMap<Object, GdxEntity> byObject = new IdentityHashMap<>();
    private final BitSet taken = new BitSet();
    private final Map<Class<?>, MirrorColumn> columns = new ConcurrentHashMap<>();
    private final List<Class<?>> unreported = new ArrayList<>();
    private final Queue<Object> finished = new ArrayDeque<>();
    private volatile GdxRoot[] roots = {};
    private int lowestFree;
    private long version = 1;
    private boolean edited;

    public GdxEntityIndex(ForeignEntityTable table) {
        this.table = table;
    }

    /** Adds a type of component. */
    public MirrorColumn declare(ComponentMirror mirror) {
        MirrorColumn column = new MirrorColumn(mirror, this);
        columns.put(mirror.type(), column);
        unreported.add(mirror.type());
        return column;
    }

    /** Any thread. */
    public @Nullable MirrorColumn column(Class<?> type) {
        return columns.get(type);
    }

    /** The root of a stage or a physics world, if it is in use. Any thread. */
    public @Nullable GdxRoot rootOf(@Nullable Object owner) {
        for (GdxRoot root : roots) {
            if (root.owner() == owner) {
                return root;
            }
        }
        return null;
    }

    public List<GdxRoot> roots() {
        return List.of(roots);
    }

    public boolean isEmpty() {
        return roots.length == 0;
    }

    public void addRoot(GdxRoot root) {
        GdxRoot[] more = Arrays.copyOf(roots, roots.length + 1);
        more[roots.length] = root;
        roots = more;
    }

    /** Drops a root and its entities, without touching their objects. */
    public void removeRoot(GdxRoot root) {
        finished.add(root.owner());
        roots = Arrays.stream(roots).filter(each -> each != root).toArray(GdxRoot[]::new);
        for (int slot = root.slots.nextSetBit(0); slot >= 0; slot = root.slots.nextSetBit(slot + 1)) {
            remove(at(slot));
        }
    }

    /** A stage or a physics world that has been dropped, each once; null when there is no more. */
    public @Nullable Object takeFinished() {
        return finished.poll();
    }

    /** Drops the roots that the game has finished with. See {@link GdxRoot#age}. */
    public void age(boolean rendered, long nanos) {
        boolean replaced = false;
        for (GdxRoot root : roots) {
            replaced |= root.staysUnused() && root.isUsed();
        }
        for (GdxRoot root : roots) {
            if ((root.staysUnused() && !replaced) ? root.age(false, 0) : root.age(rendered, nanos)) {
                removeRoot(root);
            }
        }
    }

    /** Drops the roots that another thread has changed. */
    public void removeOutdated() {
        for (GdxRoot root : roots) {
            if (root.isOutdated()) {
                removeRoot(root);
            }
        }
    }

    /** The game's code has run, so any order of children may have changed. Reports the new component classes. */
    public void catchUp(Consumer<Class<?>> classes) {
        version++;
        if (!unreported.isEmpty()) {
            unreported.forEach(classes);
            unreported.clear();
        }
    }

    long version() {
        return version;
    }

    void noteEdit() {
        edited = true;
    }

    /** Whether an edit has reached the game since the last call. */
    public boolean takeEdited() {
        boolean was = edited;
        edited = false;
        return was;
    }

    public @Nullable GdxEntity find(@Nullable Object object) {
        return byObject.get(object);
    }

    /** The slot of an object, or -1. */
    public int slotOf(Object object) {
        GdxEntity entity = find(object);
        return entity == null ? -1 : entity.slot;
    }

    public GdxEntity at(int slot) {
        return bySlot.get(slot);
    }

    /** Whether the slot has an object, in the game or deleted. */
    public boolean hasObject(int slot) {
        return slot < bySlot.size() && at(slot).object != null;
    }

    public void add(Object object, GdxRoot root, List<MirrorColumn> components) {
        int slot = taken.nextClearBit(lowestFree);
        taken.set(slot);
        lowestFree = slot + 1;
        if (slot == bySlot.size()) {
            bySlot.add(new GdxEntity(slot));
        }
        GdxEntity entity = at(slot);
        entity.object = object;
        entity.root = root;
        entity.columns = components;
        if (entity.components.length < components.size()) {
            entity.components = new Object[components.size()];
        }
        root.slots.set(slot);
        byObject.put(object, entity);
        setHolders(entity, true);
        table.appeared(slot);
    }

    /** The game has moved an entity below another root. */
    public void setRoot(GdxEntity entity, GdxRoot root) {
        entity.root().slots.clear(entity.slot);
        entity.root = root;
        root.slots.set(entity.slot);
    }

    /** Whether an edit has deleted the entity, and undo may bring it back. */
    public boolean isDeleted(GdxEntity entity) {
        return entity.withdrawn && !table.isAlive(entity.slot);
    }

    /** Forgets an object. A slot that undo holds stays taken until {@link #release}. */
    public void remove(GdxEntity entity) {
        boolean held = table.isHeld(entity.slot);
        forget(entity);
        table.vanished(entity.slot);
        if (!held) {
            release(entity.slot);
        }
    }

    private void forget(GdxEntity entity) {
        if (entity.object != null) {
            byObject.remove(entity.object);
            entity.root().slots.clear(entity.slot);
            setHolders(entity, false);
            entity.clear();
        }
    }

    /** Frees a slot. */
    public void release(int slot) {
        forget(at(slot));
        taken.clear(slot);
        lowestFree = Math.min(lowestFree, slot);
    }

    /** Takes a deleted entity out of the game. One whose parent goes too stays in that parent. */
    public void withdraw(int slot) {
        GdxEntity entity = at(slot);
        if (entity.object != null) {
            edited = true;
            entity.withdrawn = true;
            setHolders(entity, false);
            GdxEntity parent = find(entity.root().parentOf(entity.object));
            if (parent != null && table.isAlive(parent.slot)) {
                entity.root().move(entity, null, null);
            }
        }
    }

    /** Gives a restored entity, which is in its place already, its components again. */
    public void insert(int slot, List<Object> components) {
        for (Object component : components) {
            Objects.requireNonNull(column(component.getClass())).mirror.restore(at(slot).object(), component);
        }
        at(slot).withdrawn = false;
        setHolders(at(slot), true);
    }

    private static void setHolders(GdxEntity entity, boolean holds) {
        for (int i = 0; i < entity.columns.size(); i++) {
            entity.columns.get(i).holders.set(entity.slot, holds);
        }
    }

    /** The present components of a slot. */
    public List<Object> components(int slot) {
        GdxEntity entity = at(slot);
        return entity.columns.stream()
                .map(column -> column.mirror.read(entity.object(), null))
                .toList();
    }
}
