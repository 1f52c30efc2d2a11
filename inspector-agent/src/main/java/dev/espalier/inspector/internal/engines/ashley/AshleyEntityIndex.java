package dev.espalier.inspector.internal.engines.ashley;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.utils.ImmutableArray;
import com.badlogic.gdx.utils.IntArray;
import dev.espalier.inspector.internal.engines.common.EngineAdapter;
import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Numbers an engine's entities, which have no ids, and notes which slots have each component class. */
final class AshleyEntityIndex {

    private static final int CLOCK_CHECK_INTERVAL = 64;

    private final ForeignEntityTable entityTable;
    private final List<@Nullable Entity> entities = new ArrayList<>();
    private final IntArray free = new IntArray();
    private final BitSet stale = new BitSet();
    private final Map<Class<?>, BitSet> holders = new HashMap<>();
    private final List<BitSet> allHolders = new ArrayList<>();
    private final Set<Entity> goneFromBacklog = Collections.newSetFromMap(new IdentityHashMap<>());
    private IdentityHashMap<Entity, Integer> slots = new IdentityHashMap<>();
    private Entity[] backlog = {};
    private int[] drawnAfter = {};
    private int lastDrawn;
    private int backlogDone;

    AshleyEntityIndex(ForeignEntityTable entityTable) {
        this.entityTable = entityTable;
    }

    /** Starts indexing the existing entities. They are numbered over several frames if there are many. */
    void begin(ImmutableArray<Entity> present) {
        backlog = present.toArray(Entity.class);
        slots = new IdentityHashMap<>(backlog.length);
    }

    /** Brings the holders up to date, and says whether every entity has its slot. */
    boolean catchUp() {
        long start = backlog.length == 0 ? 0 : System.nanoTime();
        while (backlogDone < backlog.length) {
            Entity entity = backlog[backlogDone++];
            if (!goneFromBacklog.contains(entity) && slotOf(entity) < 0) {
                int slot = number(entity);
                entityTable.appeared(slot);
                refresh(slot);
            }
            if (backlogDone % CLOCK_CHECK_INTERVAL == 0 && System.nanoTime() - start > EngineAdapter.LISTING_NANOS) {
                return false;
            }
        }
        if (backlogDone > 0) {
            backlog = new Entity[0];
            backlogDone = 0;
            goneFromBacklog.clear();
        }
        for (int slot = stale.nextSetBit(0); slot >= 0; slot = stale.nextSetBit(slot + 1)) {
            refresh(slot);
        }
        stale.clear();
        return true;
    }

    private void refresh(int slot) {
        for (int i = 0; i < allHolders.size(); i++) {
            // Clearing a set's last bit makes it look for the one before, so only a bit that is set is cleared.
            if (allHolders.get(i).get(slot)) {
                allHolders.get(i).clear(slot);
            }
        }
        Entity entity = entities.get(slot);
        if (entity != null && entityTable.isAlive(slot)) {
            ImmutableArray<Component> components = entity.getComponents();
            for (int i = 0; i < components.size(); i++) {
                holders(components.get(i).getClass()).set(slot);
            }
        }
    }

    BitSet holders(Class<?> type) {
        BitSet known = holders.get(type);
        if (known == null) {
            known = new BitSet();
            holders.put(type, known);
            allHolders.add(known);
        }
        return known;
    }

    void added(Entity entity) {
        int slot = slotOf(entity);
        if (slot >= 0 && entityTable.isHeld(slot)) {
            // The game has added an object again that the inspector destroyed, so undo can no longer restore it.
            entities.set(slot, null);
            slot = -1;
        }
        if (slot < 0) {
            slot = number(entity);
        }
        entityTable.appeared(slot);
        stale.set(slot);
    }

    void changed(Entity entity) {
        int slot = slotOf(entity);
        if (slot >= 0) {
            stale.set(slot);
        }
    }

    void removed(Entity entity) {
        if (backlog.length > 0) {
            goneFromBacklog.add(entity);
        }
        int slot = slotOf(entity);
        if (slot >= 0) {
            stale.set(slot);
            if (!entityTable.isHeld(slot)) {
                entityTable.vanished(slot);
                release(slot);
            }
        }
    }

    int number(Entity entity) {
        if (free.size == 0) {
            free.add(entities.size());
            entities.add(null);
        }
        int slot = free.pop();
        entities.set(slot, entity);
        slots.put(entity, slot);
        return slot;
    }

    void release(int slot) {
        Entity entity = entities.set(slot, null);
        if (entity != null) {
            slots.remove(entity);
        }
        free.add(slot);
    }

    int slotOf(Object entity) {
        Integer slot = entity instanceof Entity own ? slots.get(own) : null;
        return slot == null ? -1 : slot;
    }

    /** As {@link #slotOf}. A game draws in much the same order in each frame, so a guess mostly saves the search. */
    int slotOfDrawn(Object entity) {
        if (at(lastDrawn) == entity) {
            return lastDrawn;
        }
        int slot = lastDrawn < drawnAfter.length ? drawnAfter[lastDrawn] : 0;
        if (at(slot) != entity) {
            slot = slotOf(entity);
            if (slot < 0) {
                return slot;
            }
            if (lastDrawn >= drawnAfter.length) {
                drawnAfter = Arrays.copyOf(drawnAfter, Math.max(entities.size(), 2 * lastDrawn + 1));
            }
            drawnAfter[lastDrawn] = slot;
        }
        lastDrawn = slot;
        return slot;
    }

    @Nullable
    Entity at(int slot) {
        return slot < entities.size() ? entities.get(slot) : null;
    }
}
