package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.HandleType;
import org.jspecify.annotations.Nullable;

/**
 * An immutable handle to an entity: a slot index and that slot's generation in one {@code long}, written {@code 12v3}.
 * Once its entity is destroyed a handle stays stale, even when the slot is reused. A handle does not know its world.
 *
 * <p>A component field of this type is a reference, which duplicates and grafts relink.
 */
@HandleType
public final class Entity implements Comparable<Entity> {
    /** The handle 0, which is never alive. */
    public static final Entity NONE = new Entity(HandleBits.NONE);

    private final long bits;

    private Entity(long bits) {
        this.bits = bits;
    }

    /** The handle with these {@link #bits()}. */
    public static Entity of(long bits) {
        return new Entity(bits);
    }

    /** Reads the form that {@link #toString()} writes. */
    public static Entity parse(String text) {
        long bits = HandleBits.parse(text);
        if (!HandleBits.text(bits).equals(text)) {
            throw new EcsException(EcsException.Reason.BAD_VALUE, "\"" + text + "\" is not a handle such as 12v3");
        }
        return new Entity(bits);
    }

    static @Nullable Entity orNull(long bits) {
        return bits == HandleBits.NONE ? null : new Entity(bits);
    }

    /** The generation in the upper half and the index in the lower. Pools and cursors take this form too. */
    public long bits() {
        return bits;
    }

    public int index() {
        return HandleBits.index(bits);
    }

    public int generation() {
        return HandleBits.generation(bits);
    }

    /** Orders by index, then by generation. */
    @Override
    public int compareTo(Entity other) {
        return Long.compareUnsigned(Long.rotateLeft(bits, 32), Long.rotateLeft(other.bits, 32));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Entity entity && bits == entity.bits;
    }

    @Override
    public int hashCode() {
        return 31 * generation() + index();
    }

    @Override
    public String toString() {
        return HandleBits.text(bits);
    }
}
