package dev.espalier.ecs.diagnostics;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.storage.SlotLimits;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.internal.values.HandleBits;

/** Handles as ints, for a network or a native library, in a world whose {@link World.Builder#handleBits} fit one. */
public final class CompactHandles {
    private final SlotLimits limits;

    private CompactHandles(SlotLimits limits) {
        this.limits = limits;
    }

    public static CompactHandles of(World world) {
        SlotLimits limits = WorldInternals.inside(world).slots().limits();
        if (limits.indexBits() + limits.generationBits() > Integer.SIZE) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    "the handles of " + world.name()
                            + " need more than 32 bits; build it with handleBits(20, 12) or the like");
        }
        return new CompactHandles(limits);
    }

    /** The generation above the index. {@link Entity#NONE} is 0, and a stale handle stays stale. */
    public int toInt(Entity entity) {
        int compact = (entity.generation() << limits.indexBits()) | entity.index();
        if (!fromInt(compact).equals(entity)
                || Integer.compareUnsigned(entity.generation(), limits.lastGeneration()) > 0) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE, entity + " is too large to be a handle of this world");
        }
        return compact;
    }

    public Entity fromInt(int compact) {
        return Entity.of(HandleBits.of(compact & (limits.maxSlots() - 1), compact >>> limits.indexBits()));
    }
}
