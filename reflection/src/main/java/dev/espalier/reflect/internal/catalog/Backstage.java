package dev.espalier.reflect.internal.catalog;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets internal code reach the entry behind a {@code TypeInfo}, which has no public method for it. */
public final class Backstage {
    private static volatile @Nullable Function<Object, Entry> door;

    private Backstage() {}

    /** Called once, when {@code TypeInfo} is initialised. */
    public static void open(Function<Object, Entry> entryOf) {
        door = entryOf;
    }

    public static Entry entryOf(Object typeInfo) {
        return Objects.requireNonNull(door).apply(typeInfo);
    }
}
