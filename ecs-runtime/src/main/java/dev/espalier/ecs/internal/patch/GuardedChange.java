package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.RecentEdits;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.Num;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A client's change to a world, which {@link RecentEdits} rolls back if the game throws because of it. */
public final class GuardedChange {
    private RecentEdits.@Nullable Applied applied;

    /** Makes the change, which returns its inverse. Call it on the world's thread. */
    public List<Edit> make(WorldAccess world, Supplier<List<Edit>> change) {
        return make(world, List.of(), change);
    }

    /** The same for a patch, whose edits may undo an earlier change. */
    public List<Edit> make(WorldAccess world, List<Edit> edits, Supplier<List<Edit>> change) {
        RecentEdits recent = world.loop().recentEdits();
        boolean hasSystems = !world.loop().systems().isEmpty();
        if (!hasSystems && world.engine().equals("espalier")) {
            return change.get();
        }
        AtomicReference<List<Edit>> inverse = new AtomicReference<>(List.of());
        recent.overwrites().around(world, edits, () -> recent.apply(() -> inverse.set(change.get())));
        List<Edit> undo = List.copyOf(inverse.get());
        if (!undo.isEmpty()) {
            RecentEdits.Applied kept = recent.add(() -> PatchApplier.apply(world, undo), edits, undo);
            applied = hasSystems && !undo.stream().allMatch(GuardedChange::mayBeDragged) ? kept : null;
        }
        return undo;
    }

    /** A drag would follow the pointer at half the rate if each of its patches waited for a frame. */
    private static boolean mayBeDragged(Edit edit) {
        return edit.toValue().get("value") instanceof Num || edit.toValue().has("cells");
    }

    /** Throws if the game's next frame rolled the change back. Call it off the world's thread. */
    public void awaitNextFrame() {
        if (applied != null) {
            applied.awaitNextFrame();
        }
    }
}
