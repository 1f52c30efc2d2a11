package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.EntityProvider;
import com.github.quillraven.fleks.EntityService;
import com.github.quillraven.fleks.World;
import dev.espalier.inspector.internal.engines.common.ForeignWorldHolder;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Constructor;
import java.util.BitSet;
import kotlin.Unit;
import kotlin.jvm.functions.Function2;

/**
 * Keeps the entities that undo may restore. While there are any, it stands between a world and its entity provider. The
 * provider never hears of their removal, so it reuses neither their ids nor their versions, and the game is told that
 * they are gone. This works with a game's own provider too.
 */
class FleksHeldEntities implements EntityProvider {
    private static final Constructor<?> CONSTRUCTOR = (FleksEntityCalls.BARE_IDS
                    ? FleksBareIdProvider.define(FleksHeldEntities.class)
                    : FleksHeldEntities.class)
            .getDeclaredConstructors()[0];

    final EntityProvider provider;
    private final EntityService service;
    private final FleksEntityIndex index;
    private final ForeignWorldHolder holder;
    private final BitSet held = new BitSet();
    private int count;

    FleksHeldEntities(EntityService service, FleksEntityIndex index, ForeignWorldHolder holder) {
        this.service = service;
        this.provider = service.getEntityProvider();
        this.index = index;
        this.holder = holder;
    }

    /** The world's instance, which is installed if it has none. */
    static FleksHeldEntities in(EntityService service, FleksEntityIndex index, ForeignWorldHolder holder) {
        if (service.getEntityProvider() instanceof FleksHeldEntities installed) {
            return installed;
        }
        try {
            FleksHeldEntities made = (FleksHeldEntities) CONSTRUCTOR.newInstance(service, index, holder);
            service.setEntityProvider(made);
            return made;
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    final boolean holds(int id) {
        return id >= 0 && held.get(id);
    }

    /** Hides an entity that the provider has. */
    final void hold(int id) {
        count += held.get(id) ? 0 : 1;
        held.set(id);
    }

    /** Shows a held entity to the game again. */
    final void restore(int id) {
        count -= held.get(id) ? 1 : 0;
        held.clear(id);
        if (count == 0 && service.getEntityProvider() == this) {
            service.setEntityProvider(provider);
        }
    }

    /** Lets the provider reuse an id, if it is held. */
    final void release(int id) {
        if (holds(id)) {
            FleksEntityCalls.recycle(provider, index.at(id));
            restore(id);
        }
    }

    final void releaseAll() {
        for (int id = held.nextSetBit(0); id >= 0; id = held.nextSetBit(id + 1)) {
            reclaim(id);
        }
    }

    private void reclaim(int id) {
        if (holds(id)) {
            release(id);
            index.table().reclaimed(id);
        }
    }

    /** An agent that detaches while the world stands still cannot clean up, so that is done on the game's next call. */
    private void leaveIfDetached() {
        if (holder.world() == null) {
            releaseAll();
        }
    }

    final void beforeCreate() {
        leaveIfDetached();
    }

    /** The game asks for an id when it loads a snapshot of one entity. */
    final void beforeCreate(int id) {
        reclaim(id);
    }

    /** Whether the provider is told of a removal. If undo needs the entity, it is held instead. */
    final boolean passesRemoval(int id) {
        boolean needed = holder.world() != null && index.table().isHeld(id);
        if (needed) {
            hold(id);
        }
        return !needed;
    }

    final boolean passesLookUp(int id) {
        return !holds(id);
    }

    @Override
    public final World getWorld() {
        return provider.getWorld();
    }

    @Override
    public final int numEntities() {
        leaveIfDetached();
        return provider.numEntities() - count;
    }

    @Override
    public final Entity create() {
        beforeCreate();
        return provider.create();
    }

    @Override
    public final Entity create(int id) {
        beforeCreate(id);
        return provider.create(id);
    }

    @Override
    public final void minusAssign(Entity entity) {
        if (passesRemoval(entity.getId())) {
            provider.minusAssign(entity);
        }
    }

    @Override
    public final boolean contains(Entity entity) {
        return passesLookUp(entity.getId()) && provider.contains(entity);
    }

    @Override
    public final void reset() {
        releaseAll();
        provider.reset();
    }

    @Override
    public final void forEach(Function2<? super World, ? super Entity, Unit> action) {
        leaveIfDetached();
        provider.forEach((world, entity) -> holds(entity.getId()) ? Unit.INSTANCE : action.invoke(world, entity));
    }
}
