package dev.espalier.reflect;

import dev.espalier.reflect.internal.tree.HandleType;
import dev.espalier.reflect.internal.tree.Handles;

/** Stands in for an entity, which this module cannot name. */
@HandleType
record Ref(long bits) {
    static Ref of(long bits) {
        return new Ref(bits);
    }

    static Ref at(int index) {
        return new Ref(Handles.of(index, 1));
    }
}
