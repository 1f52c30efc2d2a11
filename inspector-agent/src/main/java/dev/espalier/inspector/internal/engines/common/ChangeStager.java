package dev.espalier.inspector.internal.engines.common;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds the {@link StagedChange} that is under way, and opens one for a standalone edit. */
final class ChangeStager {
    private final EngineAdapter adapter;
    private final ForeignEntityTable entityTable;
    private final boolean betweenFrames;
    private final ForeignWorld world;
    private @Nullable ActorStaging actors;
    private @Nullable StagedChange open;

    ChangeStager(EngineAdapter adapter, ForeignEntityTable entityTable, boolean betweenFrames, ForeignWorld world) {
        this.world = world;
        this.adapter = adapter;
        this.entityTable = entityTable;
        this.betweenFrames = betweenFrames;
    }

    @Nullable
    StagedChange current() {
        return open;
    }

    /** That of the change that is under way, or else one for a single copy. */
    ActorStaging actors() {
        ActorStaging staging = actors != null ? actors : new ActorStaging(world);
        actors = open == null ? null : staging;
        return staging;
    }

    void edit(Consumer<StagedChange> edit) {
        if (open != null) {
            edit.accept(open);
            return;
        }
        StagedChange change = new StagedChange(
                adapter, entityTable, betweenFrames, world.loop().isMidFrame());
        open = change;
        try {
            edit.accept(change);
        } catch (RuntimeException | Error e) {
            actors = null;
            change.discard();
            throw e;
        } finally {
            open = null;
        }
        ActorStaging touched = actors;
        actors = null;
        change.commit(world.loop().recentEdits(), touched);
    }
}
