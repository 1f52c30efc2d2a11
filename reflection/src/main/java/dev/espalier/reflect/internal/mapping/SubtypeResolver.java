package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** Finds the class that a place really holds, where that is not the one that it was declared with. Thread-safe. */
public interface SubtypeResolver {
    /**
     * A class as a value names it.
     *
     * @param name what {@code $type} says
     */
    record Case(String name, TypeModel model) {
        /** The value of an object of this class, with the name of the class. */
        public Value tag(Value value) {
            if (ValueTrees.isOpaque(value)) {
                return value;
            }
            Value.Struct.Builder out = Value.struct().put(ValueTrees.TYPE, name);
            if (model instanceof StructModel) {
                return out.putAll(value.asStruct()).build();
            }
            if (!(model.kind() instanceof Kind.Named || model instanceof ScalarModel || model.isReference())) {
                out.put(ValueTrees.KIND, model.kind().toString());
            }
            return out.put(ValueTrees.BARE, value).build();
        }
    }

    /** The class of this object, which is registered if it is new. Its model is opaque if it cannot be saved. */
    Case of(Object object);

    /** As {@link #of}, with nothing known about the class's type arguments, so that its value fits any declaration. */
    Case erased(Object object);

    /**
     * The class that a value names. No class is initialised, and none is registered unless a file may name it here.
     *
     * @param trusted a class that the game itself has put in this place
     * @throws dev.espalier.reflect.value.ValueException with advice, if there is no such class or it may not be used
     */
    Case named(String name, @Nullable Class<?> trusted);

    /** Whether the registry has a relink hook for a class that could stand here. */
    boolean mayHaveRelinkHook();
}
