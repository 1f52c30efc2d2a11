package dev.espalier.inspector.internal.foreign;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds the {@link Change} that is under way, and opens one for a standalone edit. */
final class Staging {
    private final Adapter adapter;
    private final Roster roster;
    private final boolean betweenFrames;
    private final Supplier<ForeignLoop> loop;
    private @Nullable Change open;

    Staging(Adapter adapter, Roster roster, boolean betweenFrames, Supplier<ForeignLoop> loop) {
        this.loop = loop;
        this.adapter = adapter;
        this.roster = roster;
        this.betweenFrames = betweenFrames;
    }

    @Nullable
    Change current() {
        return open;
    }

    void edit(Consumer<Change> edit) {
        if (open != null) {
            edit.accept(open);
            return;
        }
        Change change = new Change(adapter, roster, betweenFrames, loop.get().isMidFrame());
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
