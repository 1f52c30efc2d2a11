package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.internal.access.Fields;
import dev.espalier.reflect.internal.access.Instantiator;
import dev.espalier.reflect.internal.library.Libraries;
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
            Fields.set(field, to, Fields.get(field, from));
        }
    }

    /** Gives each collection an empty one, and each of libGDX's vectors and the like a new one. */
    Object initialize(Object object) {
        for (Field field : fields) {
            Object start = Containers.empty(field.getType());
            if (start == null
                    && Libraries.isMath(field.getType())
                    && !Modifier.isAbstract(field.getType().getModifiers())) {
                start = new Instantiator(field.getType()).construct();
            }
            if (start != null) {
                Fields.set(field, object, start);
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
    void copy(Object from, Object to, @Nullable Supplier<Object> fresh, Mapper mapper) {
        Object made = null;
        for (Field field : fields) {
            Object held = Fields.get(field, from);
            Object own = held == null || field.isSynthetic() ? null : Containers.emptyLike(held);
            if (own != null && held != null && fresh == null) {
                Containers.setContents(own, Containers.contentsOf(held));
            } else if (own != null && fresh != null) {
                made = made == null ? fresh.get() : made;
                Object start = Fields.get(field, made);
                own = start != null || !field.getType().isInstance(own) ? start : own;
            } else if (held != null && !field.isSynthetic()) {
                try {
                    held = mapper.share(held);
                } catch (ValueException e) {
                    throw e.under(FieldPath.root().key(field.getName()));
                }
            }
            Fields.set(field, to, field.getType().isInstance(own) ? own : held);
        }
    }
}
