package dev.espalier.inspector.internal.engines.common;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.RecentEdits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The structural edits of one patch or load, held back from the engine until all are accepted. The game's listeners are
 * therefore not notified of a patch that fails, and see each entity complete, both when it is added and when removed.
 */
final class StagedChange {
    /** The pending changes to one slot. */
    static final class Draft {
        /** A null stands for a removal. */
        final Map<EngineAdapter.Column, @Nullable Object> components = new LinkedHashMap<>();

        final boolean wasInGame;
        boolean reserved;

        private Draft(boolean wasInGame) {
            this.wasInGame = wasInGame;
        }
    }

    private final EngineAdapter adapter;
    private final ForeignEntityTable entityTable;
    private final boolean betweenFrames;
    private final boolean held;
    private final Map<Integer, Draft> drafts = new LinkedHashMap<>();
    private final List<Integer> released = new ArrayList<>();
    private @Nullable Throwable failure;

    StagedChange(EngineAdapter adapter, ForeignEntityTable entityTable, boolean betweenFrames, boolean held) {
        this.held = held;
        this.adapter = adapter;
        this.entityTable = entityTable;
        this.betweenFrames = betweenFrames;
    }

    /** A slot's draft. Ask for it before the entity table changes. */
    Draft draft(int slot) {
        refuseIfHeld();
        return drafts.computeIfAbsent(slot, key -> new Draft(entityTable.isAlive(slot)));
    }

    /** Within a frame the engine would defer the change, and the entity table would be wrong until then. */
    private void refuseIfHeld() {
        if (held) {
            throw new EcsException(
                    EcsException.Reason.ITERATING,
                    adapter.engine() + " is held between two systems, where only fields can be set; step to the"
                            + " end of the tick to add or remove something");
        }
    }

    int create(IntSupplier reserving) {
        refuseIfHeld();
        int slot = reserving.getAsInt();
        draft(slot).reserved = true;
        entityTable.appeared(slot);
        return slot;
    }

    void release(int slot) {
        released.add(slot);
    }

    @Nullable
    Object component(EngineAdapter.Column column, int slot) {
        Draft draft = drafts.get(slot);
        return draft == null || (draft.wasInGame && !draft.components.containsKey(column))
                ? column.get(slot)
                : draft.components.get(column);
    }

    /** Applies the edits. If the game's code throws, the rest are still applied and the first failure is reported. */
    void commit(RecentEdits recent, @Nullable ActorStaging actors) {
        // A listener may destroy another entity of this change, so what was decided is read first.
        Map<Integer, Boolean> wanted = new LinkedHashMap<>();
        drafts.keySet().forEach(slot -> wanted.put(slot, entityTable.isAlive(slot)));
        drafts.forEach((slot, draft) -> attempt(() -> apply(slot, draft, wanted.getOrDefault(slot, false))));
        finish();
        if (actors != null) {
            attempt(actors::finish);
        }
        if (failure != null && !recent.absorbFromListener(failure)) {
            throw new EcsException(
                    EcsException.Reason.GAME_FAILED,
                    "the change was made and cannot be undone, but the game's code threw " + failure
                            + " on hearing of it",
                    failure);
        }
    }

    private void apply(int slot, Draft draft, boolean alive) {
        if (!alive) {
            if (draft.wasInGame || draft.reserved) {
                adapter.withdraw(slot);
            }
        } else if (!draft.wasInGame) {
            List<Object> components = new ArrayList<>();
            draft.components.values().stream().filter(Objects::nonNull).forEach(components::add);
            adapter.insert(slot, components);
        } else {
            draft.components.forEach((column, component) -> attempt(() -> store(slot, column, component)));
        }
    }

    private void store(int slot, EngineAdapter.Column column, @Nullable Object component) {
        if (!entityTable.isAlive(slot)) {
            return;
        }
        if (component == null) {
            column.remove(slot);
        } else {
            column.put(slot, component);
        }
    }

    /** Gives back the slots that a refused change reserved. */
    void discard() {
        drafts.forEach((slot, draft) -> {
            if (draft.reserved) {
                attempt(() -> adapter.withdraw(slot));
            }
        });
        finish();
    }

    private void finish() {
        if (betweenFrames && !drafts.isEmpty()) {
            attempt(adapter::settle);
        }
        for (int slot : released) {
            attempt(() -> adapter.release(slot));
            entityTable.release(slot);
        }
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            failure = failure == null ? e : failure;
            if (betweenFrames) {
                adapter.recover();
            }
        }
    }
}
