package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.EntityService;
import com.github.quillraven.fleks.collection.BitArray;
import dev.espalier.inspector.internal.engines.common.EngineAdapter;
import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import kotlin.Unit;
import org.jspecify.annotations.Nullable;

/** Follows a world's entities, whose ids are their slots, and notes which slots each pool has. */
final class FleksEntityIndex {
    private static final int CLOCK_CHECK_INTERVAL = 64;
    private static final BitArray NO_BITS = new BitArray(0);

    private final EntityService service;
    private final ForeignEntityTable entityTable;
    private final FleksPools pools;
    private final BitSet stale = new BitSet();

    /** The newest entity of each id. */
    private @Nullable Entity[] entities = {};

    private boolean listing;

    FleksEntityIndex(EntityService service, ForeignEntityTable entityTable, FleksPools pools) {
        this.service = service;
        this.entityTable = entityTable;
        this.pools = pools;
    }

    ForeignEntityTable table() {
        return entityTable;
    }

    /** Notes the existing entities. Their components are looked at over several frames if there are many. */
    void begin() {
        listing = true;
        service.forEach((world, entity) -> {
            added(entity);
            return Unit.INSTANCE;
        });
    }

    /** Brings the pools up to date, and says whether they are complete. */
    boolean catchUp() {
        long start = listing ? System.nanoTime() : 0;
        int done = 0;
        for (int slot = stale.nextSetBit(0); slot >= 0; slot = stale.nextSetBit(slot + 1)) {
            refresh(slot);
            if (listing
                    && ++done % CLOCK_CHECK_INTERVAL == 0
                    && System.nanoTime() - start > EngineAdapter.LISTING_NANOS) {
                stale.clear(0, slot + 1);
                return false;
            }
        }
        stale.clear();
        listing = false;
        return true;
    }

    private void refresh(int slot) {
        List<FleksPool> all = pools.all();
        for (int i = 0; i < all.size(); i++) {
            all.get(i).drop(slot);
        }
        if (!entityTable.isAlive(slot)) {
            // A hook can create an entity under the id of the one being removed, before that removal is reported.
            Entity newest = find(slot);
            if (newest == null
                    || entityTable.isHeld(slot)
                    || !FleksEntityCalls.contains(service.getEntityProvider(), newest)) {
                return;
            }
            entityTable.appeared(slot);
        }
        long[] words = mask(slot).getBits();
        for (int word = 0; word < words.length; word++) {
            for (long rest = words[word]; rest != 0; rest &= rest - 1) {
                FleksPool pool = pools.at(slot, word * Long.SIZE + Long.numberOfTrailingZeros(rest));
                if (pool != null) {
                    pool.slots.set(slot);
                }
            }
        }
    }

    /** What the inspector sees of a slot's components and tags. */
    List<Object> components(int slot) {
        List<Object> components = new ArrayList<>();
        BitArray mask = mask(slot);
        for (int bit = 0, end = mask.length(); bit < end; bit++) {
            FleksPool pool = mask.get(bit) ? pools.at(slot, bit) : null;
            Object seen = pool == null ? null : pool.get(slot, mask);
            if (seen != null) {
                components.add(seen);
            }
        }
        return components;
    }

    /** A slot's mask, to read. */
    BitArray mask(int slot) {
        Object[] masks = service.getCompMasks().getValues();
        return slot < masks.length && masks[slot] instanceof BitArray mask ? mask : NO_BITS;
    }

    /** Notes an entity's object, and not yet that it is in the game. */
    void reserved(Entity entity) {
        int slot = entity.getId();
        if (slot >= entities.length) {
            entities = Arrays.copyOf(entities, 2 * slot + 1);
        }
        entities[slot] = entity;
    }

    void added(Entity entity) {
        reserved(entity);
        entityTable.appeared(entity.getId());
        stale.set(entity.getId());
    }

    /** Where ids are bare. A box is made once for each id. */
    void added(int id) {
        Entity known = find(id);
        added(known != null ? known : FleksEntityCalls.box(id));
    }

    void changed(int slot) {
        stale.set(slot);
        entityTable.changing(slot, null);
    }

    void removed(int slot) {
        entityTable.vanished(slot);
        stale.set(slot);
    }

    private @Nullable Entity find(int slot) {
        return slot >= 0 && slot < entities.length ? entities[slot] : null;
    }

    Entity at(int slot) {
        Entity entity = find(slot);
        if (entity == null) {
            throw new IllegalArgumentException("the entity is not in the world");
        }
        return entity;
    }

    /** The slot of an entity, or -1 if its id has since been given to another, or was never in this world. */
    int slotOf(Entity entity) {
        return entity.equals(find(entity.getId())) ? entity.getId() : -1;
    }
}
