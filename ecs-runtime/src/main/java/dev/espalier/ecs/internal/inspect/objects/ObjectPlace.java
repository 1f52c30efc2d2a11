package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.reflect.value.FieldPath;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A root, a field or an item, with what it held when it was read.
 *
 * @param type what may be written to it
 * @param owner what the accessor is given
 * @param fixed why it cannot be written, or null if it can
 */
record ObjectPlace(
        FieldPath.Step step,
        @Nullable Object value,
        Class<?> type,
        Object owner,
        PartAccessor accessor,
        @Nullable String fixed,
        Set<Trait> traits) {
    /** Special properties of a place. */
    enum Trait {
        /** Null may be written to it. */
        NULLABLE,
        /** Its value is a copy of native state, so a change inside it must be written back. */
        COPY,
        /** Nothing inside it may be written either. */
        SEALED,
        /** It holds a component, which only the world's own edits replace. */
        COMPONENT
    }

    static ObjectPlace readOnly(FieldPath.Step step, @Nullable Object value, String why, Trait... traits) {
        return new ObjectPlace(step, value, classOf(value), why, PartAccessor.NONE, why, Set.of(traits));
    }

    /** The class that stands for a declared type which erasure has hidden. */
    static Class<?> classOf(@Nullable Object value) {
        return value instanceof Enum<?> constant
                ? constant.getDeclaringClass()
                : value == null ? Void.class : value.getClass();
    }

    String name() {
        return step instanceof FieldPath.Key key ? key.name() : "[" + ((FieldPath.Index) step).position() + "]";
    }

    FieldPath below(FieldPath parent) {
        return parent.then(new FieldPath(List.of(step)));
    }

    boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** A place inside this one's value, with this one's traits passed on. */
    ObjectPlace adopt(ObjectPlace part) {
        if (is(Trait.SEALED)) {
            return new ObjectPlace(
                    part.step, part.value, part.type, part.owner, part.accessor, fixed, Set.of(Trait.SEALED));
        }
        if (!is(Trait.COPY)) {
            return part;
        }
        boolean userData = part.name().equals("userData");
        return new ObjectPlace(
                part.step,
                part.value,
                part.type,
                owner,
                accessor.through(part.accessor),
                part.fixed,
                userData ? Set.of() : traits);
    }
}
