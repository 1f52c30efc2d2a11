package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ObjectInstantiator;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The fields of a class that are not saved, and what becomes of them in an object that no constructor has made. */
final class TransientFields {
    private final List<Field> fields;

    TransientFields(List<Field> fields) {
        this.fields = List.copyOf(fields);
    }

    /** The link from an inner class to its outer one is not state. */
    boolean hasNoState() {
        return fields.stream().allMatch(field -> field.getName().startsWith("this$"));
    }

    /** Copies the transient fields of an object to its replacement, by reference. */
    void carry(Object from, Object to) {
        for (Field field : fields) {
            ReflectiveFields.set(field, to, ReflectiveFields.get(field, from));
        }
    }

    /** Gives each collection an empty one, and each of libGDX's vectors and the like a new one. */
    Object initialize(Object object) {
        for (Field field : fields) {
            Object start = ContainerFactory.empty(field.getType());
            if (start == null
                    && LibraryClasses.isMath(field.getType())
                    && !Modifier.isAbstract(field.getType().getModifiers())) {
                start = new ObjectInstantiator(field.getType()).construct();
            }
            if (start != null) {
                ReflectiveFields.set(field, object, start);
            }
        }
        return object;
    }

    /**
     * A copy gets collections of its own, as a load does, and shares the rest.
     *
     * @param fresh makes an instance as a load would; null where the game fills the collections in some other way, so
     *     that the copy needs their items
     */
    void copy(Object from, Object to, @Nullable Supplier<Object> fresh, ObjectCopier mapper) {
        Object made = null;
        for (Field field : fields) {
            Object held = ReflectiveFields.get(field, from);
            Object own = held == null || field.isSynthetic() ? null : ContainerFactory.emptyLike(held);
            if (own != null && held != null && fresh == null) {
                ContainerFactory.setContents(own, ContainerFactory.contentsOf(held));
            } else if (own != null && fresh != null) {
                made = made == null ? fresh.get() : made;
                Object start = ReflectiveFields.get(field, made);
                own = start != null || !field.getType().isInstance(own) ? start : own;
            } else if (held != null && !field.isSynthetic()) {
                try {
                    held = mapper.share(held);
                } catch (ValueException e) {
                    throw e.under(FieldPath.root().key(field.getName()));
                }
            }
            ReflectiveFields.set(field, to, field.getType().isInstance(own) ? own : held);
        }
    }
}
