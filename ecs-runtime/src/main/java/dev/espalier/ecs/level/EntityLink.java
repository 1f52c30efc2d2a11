package dev.espalier.ecs.level;

import dev.espalier.ecs.Entity;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A reference to an entity that may be in another level. Declare a field as this where {@link Entity} would not do,
 * and resolve it with {@code EntityLinks.resolve}. A file stores one to another level as {@code
 * {"$link": "cave.scene.json#id"}}, and one within its level as any other reference. Immutable.
 */
public final class EntityLink {
    // The registry reads these fields, and calls the constructor, by reflection.
    private final String level;
    private final String id;
    private final long handle;
    private final @Nullable Object engineEntity;

    private EntityLink(String level, String id, long handle, @Nullable Object engineEntity) {
        this.level = level;
        this.id = id;
        this.handle = handle;
        this.engineEntity = engineEntity;
    }

    /**
     * A link to an entity of another level.
     *
     * @param level the level's file, relative to the file of the entity that holds the link, with {@code /}
     */
    public static EntityLink to(String level, String id) {
        if (level.isEmpty() || id.isEmpty()) {
            throw new IllegalArgumentException("a link needs both a level's file and an id: " + level + "#" + id);
        }
        return new EntityLink(level, id, HandleBits.NONE, null);
    }

    /** A link to an entity of the same world. */
    public static EntityLink to(Entity entity) {
        return new EntityLink("", "", entity.bits(), null);
    }

    /** Whether it leads to an entity of its holder's own level. */
    public boolean isLocal() {
        return level.isEmpty();
    }

    /** The other level's file, relative to the holder's; empty for a local link. */
    public String level() {
        return level;
    }

    /** The entity's id in that file; empty for a local link. */
    public String id() {
        return id;
    }

    /**
     * The entity of a local link, and otherwise null.
     *
     * @param type {@link Entity}, or in another engine that engine's entity class
     */
    public <E> @Nullable E localEntity(Class<E> type) {
        return type.cast(handle == HandleBits.NONE ? engineEntity : Entity.of(handle));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EntityLink link
                && level.equals(link.level)
                && id.equals(link.id)
                && handle == link.handle
                && Objects.equals(engineEntity, link.engineEntity);
    }

    @Override
    public int hashCode() {
        return Objects.hash(level, id, handle, engineEntity);
    }

    @Override
    public String toString() {
        return isLocal() ? String.valueOf(localEntity(Object.class)) : level + "#" + id;
    }
}
