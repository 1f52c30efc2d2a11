package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentType;
import dev.espalier.inspector.internal.engines.common.ConstructorScan;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.server.link.DaemonThreads;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a game's components and tags among its loaded classes, so that one can be added or watched for before any entity
 * has had it. Fleks keeps no list of them, only a count, and a search starts whenever that has risen. It initialises
 * no class.
 */
final class FleksTypeSearch {
    /** Null in release 2.4, which has no tags. */
    static final @Nullable Class<?> TAG = FleksEntityCalls.fleksClassIfAny("UniqueId");

    private static final Field TYPE_COUNT = EngineReflection.field(
            Objects.requireNonNullElse(FleksEntityCalls.fleksClassIfAny("UniqueId$Companion"), ComponentType.class),
            "nextId");

    private static final Pattern LIBRARY =
            Pattern.compile("(java|jdk|sun|com\\.sun|kotlinx?|ktx|org\\.lwjgl|com\\.badlogic|espalier\\.agent)\\.");

    /** The constants of a class that hold a tag, as a top-level {@code val} does, if reading them is sure to be safe. */
    private static final ClassValue<List<Field>> TAG_CONSTANTS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            try {
                List<Field> tags = Arrays.stream(type.getDeclaredFields())
                        .filter(field ->
                                Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers()))
                        .filter(field -> (field.getType() == TAG || field.getType() == ComponentType.class)
                                && isOfAny(field.getGenericType())
                                && field.trySetAccessible())
                        .toList();
                return tags.isEmpty() || ConstructorScan.initialisesHarmlessly(type) ? tags : List.of();
            } catch (LinkageError | TypeNotPresentException e) {
                // The class mentions one that is not on the class path.
                return List.of();
            }
        }
    };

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
            tagConstants().forEach(this::declare);
        } finally {
            searchedOnce = true;
            searching = false;
        }
    }

    private Stream<Field> tagConstants() {
        return Arrays.stream(loadedClasses.get())
                .filter(type -> TAG != null && !LIBRARY.matcher(type.getName()).lookingAt())
                .flatMap(type -> TAG_CONSTANTS.get(type).stream())
                .sorted(Comparator.comparing(FleksTypeNames::ofTagIn));
    }

    /** The name of the constant that holds a tag, or null. It is slow, and only for a tag that has no other name. */
    @Nullable
    String constantNameOf(Object tag) {
        return tagConstants()
                .filter(field -> ReflectiveFields.get(field, tag) == tag)
                .map(FleksTypeNames::ofTagIn)
                .findFirst()
                .orElse(null);
    }

    private void declare(Field tag) {
        String name = FleksTypeNames.ofTagIn(tag);
        found.add(pools -> pools.declareTag(name, () -> EngineReflection.get(tag, null)));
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
                        declare(field);
                    }
                }
            }
        } catch (LinkageError | TypeNotPresentException e) {
            // The class mentions one that is not on the class path. It is listed if an entity turns out to have it.
        }
    }

    /** A tag is a {@code ComponentType<Any>}, or only a {@code UniqueId}. */
    private static boolean isTypeOfComponents(Class<?> type) {
        return ComponentType.class.isAssignableFrom(type) && !isOfAny(type.getGenericSuperclass());
    }

    private static boolean isOfAny(Type type) {
        return type instanceof ParameterizedType generic && generic.getActualTypeArguments()[0] == Object.class;
    }
}
