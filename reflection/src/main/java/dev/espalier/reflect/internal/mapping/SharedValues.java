package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.value.Value;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a {@link ObjectDecoder} finds the shared objects that values name, and keeps those that it has built. */
public interface SharedValues {
    /** One shared object: its stored value, and then the object itself. */
    class Entry {
        private final Supplier<Value> value;
        private @Nullable Object object;
        private @Nullable TypeModel model;
        int attempts;
        boolean unfinished;

        /** @param value asked for only when the object is needed, so that it can be brought up to date then */
        public Entry(Supplier<Value> value) {
            this.value = value;
        }

        public final Value value() {
            return value.get();
        }

        /** The live object that this one will replace, if any. */
        public @Nullable Object predecessor() {
            return null;
        }

        /** Null until it is built. */
        public final @Nullable Object object() {
            return object;
        }

        /** What describes the object, once it is built. */
        public final TypeModel model() {
            return Objects.requireNonNull(model);
        }

        public final void built(TypeModel describing, @Nullable Object made) {
            model = describing;
            object = made;
        }
    }

    /** The entry that {@code {"$ref": ...}} names, or null. */
    @Nullable
    Entry find(Value.Struct reference);

    /** Whether an edit may reuse an old object for a value written in place. A shared one is used at most once. */
    default boolean take(Object old) {
        return true;
    }
}
