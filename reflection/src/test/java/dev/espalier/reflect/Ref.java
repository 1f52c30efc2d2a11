package dev.espalier.reflect;

import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.HandleType;

/** Stands in for an entity, which this module cannot name. */
@HandleType
record Ref(long bits) {
    static Ref of(long bits) {
        return new Ref(bits);
    }

    static Ref at(int index) {
        return new Ref(HandleBits.of(index, 1));
    }
}
