package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.value.ValueException;

/** A world with none of the game's classes, which shows one recorded tick after another. For one thread at a time. */
public final class PlaybackWorld {
    private final World world = new World();
    private TickSnapshot shown = TickSnapshot.EMPTY;

    /** Nothing but {@link #show} may change it. */
    public World world() {
        return world;
    }

    /** The work depends on how much differs from the tick shown before. After a failure, that one is still shown. */
    public void show(TickSnapshot snapshot) {
        LocalWorld inside = WorldInternals.inside(world);
        // Nothing may react, as prefab instances would, because the snapshot already has the game's own reactions.
        int mark = inside.signals().hold();
        try {
            SnapshotRestorer.show(inside, shown, snapshot);
        } catch (EcsException e) {
            throw e.reason() == EcsException.Reason.BAD_ARCHIVE ? e : snapshot.broken(e.getMessage());
        } catch (ValueException | IllegalArgumentException e) {
            throw snapshot.broken(String.valueOf(e.getMessage()));
        } finally {
            inside.signals().discard(mark);
        }
        shown = snapshot;
    }
}
