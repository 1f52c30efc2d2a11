package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentType;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.server.link.DaemonThreads;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds a game's components and tags among its loaded classes, so that one can be added or watched for before any entity
 * has had it. Fleks keeps no list of them, only a count, and a search starts whenever that has risen. It initialises
 * no class.
 */
final class FleksTypeSearch {
    /** Null in release 2.4, which has no tags. */
    private static final @Nullable Class<?> TAG = FleksEntityCalls.fleksClassIfAny("UniqueId");

    private static final Field TYPE_COUNT = EngineReflection.field(
            Objects.requireNonNullElse(FleksEntityCalls.fleksClassIfAny("UniqueId$Companion"), ComponentType.class),
            "nextId");

    private final Supplier<Class<?>[]> loadedClasses;
    private final Queue<Consumer<FleksPools>> found = new ConcurrentLinkedQueue<>();
    private int searchedAt = -1;
    private volatile boolean searching;
    private volatile boolean searchedOnce;

    FleksTypeSearch(Supplier<Class<?>[]> loadedClasses) {
        this.loadedClasses = loadedClasses;
    }

    /** Gives a pool to each type that has been found, and says whether the first search is over. */
    boolean catchUp(FleksPools pools) {
        boolean complete = searchedOnce;
        int count = typeCount();
        if (count != searchedAt && !searching) {
            searchedAt = count;
            searching = true;
            DaemonThreads.thread("fleks-types", this::search).start();
        }
        for (Consumer<FleksPools> next = found.poll(); next != null; next = found.poll()) {
            next.accept(pools);
        }
        return complete;
    }

    private static int typeCount() {
        try {
            return TYPE_COUNT.getInt(null);
        } catch (IllegalAccessException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    private void search() {
        try {
            Arrays.stream(loadedClasses.get())
                    .filter(type ->
                            Component.class.isAssignableFrom(type) || (TAG != null && TAG.isAssignableFrom(type)))
                    .sorted(Comparator.comparing(Class::getName))
                    .forEach(this::examine);
        } finally {
            searchedOnce = true;
            searching = false;
        }
    }

    private void examine(Class<?> type) {
        try {
            if (Component.class.isAssignableFrom(type)) {
                if (!Modifier.isAbstract(type.getModifiers()) && FleksTypeNames.hasOneType(type)) {
                    found.add(pools -> pools.showing(type));
                }
            } else if (!isTypeOfComponents(type)) {
                for (Field field : type.getDeclaredFields()) {
                    if ((field.isEnumConstant() || field.getName().equals("INSTANCE")) && field.trySetAccessible()) {
                        String name = FleksTypeNames.ofTagIn(field);
                        found.add(pools -> pools.declareTag(name, () -> EngineReflection.get(field, null)));
                    }
                }
            }
        } catch (LinkageError | TypeNotPresentException e) {
            // The class mentions one that is not on the class path. It is listed if an entity turns out to have it.
        }
    }

    /** A tag is a {@code ComponentType<Any>}, or only a {@code UniqueId}. */
    private static boolean isTypeOfComponents(Class<?> type) {
        return ComponentType.class.isAssignableFrom(type)
                && !(type.getGenericSuperclass() instanceof ParameterizedType parent
                        && parent.getActualTypeArguments()[0] == Object.class);
    }
}
