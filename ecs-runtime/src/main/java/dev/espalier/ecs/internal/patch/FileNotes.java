package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A change to file data that no edit can reach: the file's own unknown keys, and those of some entities. */
public record FileNotes(Value.Struct extras, Map<Long, Origin> origins) implements Remains {
    /** Applies these keys, and returns the edit that undoes that. */
    public List<Edit> apply(WorldAccess world) {
        String token = world.tombstones().newToken();
        world.tombstones().keep(token, this);
        Value form = Value.struct().put("op", "restore").put("token", token).build();
        return Patcher.apply(world, List.of(Edit.fromValue(form))).undo();
    }

    @Override
    public Edit restore(Journal journal, Function<Remains, Edit> tokens) {
        FileNotes old = swap(journal.world());
        journal.onRollback(() -> old.swap(journal.world()));
        return tokens.apply(old);
    }

    private FileNotes swap(WorldAccess world) {
        Map<Long, Origin> oldOrigins = new HashMap<>();
        origins.forEach((entity, origin) -> {
            Origin was = world.entities().isAlive(entity) ? world.entities().origin(entity) : null;
            if (was != null) {
                oldOrigins.put(entity, was);
                world.entities().setOrigin(entity, origin);
            }
        });
        FileNotes old = new FileNotes(world.fileExtras(), oldOrigins);
        world.setFileExtras(extras);
        return old;
    }
}
