package dev.espalier.inspector.internal.engines.common;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds the {@link StagedChange} that is under way, and opens one for a standalone edit. */
final class ChangeStager {
    private final EngineAdapter adapter;
    private final ForeignEntityTable entityTable;
    private final boolean betweenFrames;
    private final Supplier<ForeignLoop> loop;
    private @Nullable StagedChange open;

    ChangeStager(
            EngineAdapter adapter, ForeignEntityTable entityTable, boolean betweenFrames, Supplier<ForeignLoop> loop) {
        this.loop = loop;
        this.adapter = adapter;
        this.entityTable = entityTable;
        this.betweenFrames = betweenFrames;
    }

    @Nullable
    StagedChange current() {
        return open;
    }

    void edit(Consumer<StagedChange> edit) {
        if (open != null) {
            edit.accept(open);
            return;
        }
        StagedChange change =
                new StagedChange(adapter, entityTable, betweenFrames, loop.get().isMidFrame());
        open = change;
        try {
            edit.accept(change);
        } catch (RuntimeException | Error e) {
            change.discard();
            throw e;
        } finally {
            open = null;
        }
        change.commit(loop.get().recentEdits());
    }
}
