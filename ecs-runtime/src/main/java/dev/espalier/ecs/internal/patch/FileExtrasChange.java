package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A change to file data that no edit can reach: the file's own unknown keys, and those of some entities. */
public record FileExtrasChange(Value.Struct extras, Map<Long, EntityOrigin> origins) implements UndoTombstone {
    /** Applies these keys, and returns the edit that undoes that. */
    public List<Edit> apply(WorldAccess world) {
        String token = world.tombstones().newToken();
        world.tombstones().keep(token, this);
        return PatchApplier.apply(world, List.of(PatchJournal.restoring(token))).undo();
    }

    @Override
    public Edit restore(PatchJournal journal) {
        FileExtrasChange old = swap(journal.world());
        journal.onRollback(() -> old.swap(journal.world()));
        return journal.tokenFor(old);
    }

    private FileExtrasChange swap(WorldAccess world) {
        Map<Long, EntityOrigin> oldOrigins = new HashMap<>();
        origins.forEach((entity, origin) -> {
            EntityOrigin was =
                    world.entities().isAlive(entity) ? world.entities().origin(entity) : null;
            if (was != null) {
                oldOrigins.put(entity, was);
                world.entities().setOrigin(entity, origin);
            }
        });
        FileExtrasChange old = new FileExtrasChange(world.fileExtras(), oldOrigins);
        world.setFileExtras(extras);
        return old;
    }
}
