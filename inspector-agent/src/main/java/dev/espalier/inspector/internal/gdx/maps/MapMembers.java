package dev.espalier.inspector.internal.gdx.maps;

import java.lang.reflect.Method;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the members of libGDX's map classes that only some releases have, or that have moved between classes. */
final class MapMembers {
    private MapMembers() {}

    /** A public method that has no overloads; null if this release lacks it. */
    static @Nullable Method method(Class<?> type, String name) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElse(null);
    }
}
