package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.patch.Edit;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A value for one part of any of the game's objects. It is also its own tombstone, which holds the owner weakly, so that
 * undo does not keep a screen alive that the game has left.
 */
public final class ObjectWrite implements UndoTombstone {
    private final WeakReference<Object> owner;
    private final BiFunction<Object, @Nullable Object, @Nullable Object> exchange;
    private final @Nullable Object value;

    /** @param exchange writes a value into the owner, and returns the one that was there */
    public ObjectWrite(
            Object owner, BiFunction<Object, @Nullable Object, @Nullable Object> exchange, @Nullable Object value) {
        this.owner = new WeakReference<>(owner);
        this.exchange = exchange;
        this.value = value;
    }

    /** Makes all the writes or none, and returns the edits that undo them. */
    public static List<Edit> apply(WorldAccess world, List<ObjectWrite> writes) {
        return PatchJournal.transact(world, true, journal -> {
            List<Edit> inverse = new ArrayList<>();
            writes.forEach(write -> inverse.add(0, write.restore(journal)));
            journal.keepTokens();
            return inverse;
        });
    }

    @Override
    public Edit restore(PatchJournal journal) {
        Object target = owner.get();
        if (target == null) {
            throw new EcsException(EcsException.Reason.EXPIRED, "the game no longer has the object that was edited");
        }
        Object old = exchange.apply(target, value);
        journal.onRollback(() -> {
            var unused = exchange.apply(target, old);
        });
        return journal.tokenFor(new ObjectWrite(target, exchange, old));
    }
}
