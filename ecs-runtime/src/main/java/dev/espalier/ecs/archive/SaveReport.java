package dev.espalier.ecs.archive;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.archive.save.WorldCopy;
import java.util.List;

/** What a save wrote, and what it could not. Immutable. */
public final class SaveReport {
    private final int count;
    private final List<Entity> outside;
    private final List<String> warnings;

    SaveReport(WorldCopy.Saved saved) {
        count = saved.entities();
        outside = saved.outside().stream().map(Entity::of).toList();
        warnings = saved.warnings();
    }

    /** The number of entities saved. */
    public int count() {
        return count;
    }

    /** The live entities that were left out although saved ones refer to them. Those references load as null. */
    public List<Entity> outside() {
        return outside;
    }

    /** Describes, once for each field, the opaque objects, cycles and references that were not saved. */
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public String toString() {
        return "saved " + count + " entities" + (warnings.isEmpty() ? "" : "; " + String.join("; ", warnings));
    }
}
