package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.art.GameArt;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says whose a class is, and finds the game's classes among those that the JVM has initialised. Any thread. */
public final class GameClasses {
    private static final String GDX = "com.badlogic.gdx.Gdx";

    private static final Pattern ESPALIER = Pattern.compile(
            "(espalier\\.agent\\.|dev\\.espalier\\.(ecs\\.|reflect\\.|inspector\\.(internal\\.|levels\\.|Inspector)))");

    /** Libraries that games commonly bring. libGDX's reflection is among them, since it would lead to the JDK. */
    private static final Pattern LIBRARY =
            Pattern.compile("(kotlinx?|scala|groovy|clojure|ktx|box2dLight|imgui|io\\.netty"
                    + "|org\\.(lwjgl|slf4j|apache|jetbrains|intellij|jspecify|objectweb|jacoco|joml)|ch\\.qos|javazoom"
                    + "|com\\.(artemis|fasterxml|google|esotericsoftware|jcraft|intellij|github\\.quillraven\\.fleks)"
                    + "|com\\.badlogic\\.gdx\\.(utils\\.reflect|jnigen))\\.");

    /** Who wrote a class. */
    enum Author {
        GAME,
        LIBGDX,
        LIBRARY,
        JDK,
        ESPALIER;

        /** Whether the class's fields may be written, its static fields read and its methods called. */
        boolean isReachable() {
            return this == GAME || this == LIBGDX;
        }
    }

    private static final ClassValue<Author> AUTHORS = new ClassValue<>() {
        @Override
        protected Author computeValue(Class<?> type) {
            boolean platform = type.isArray() || type.getClassLoader() == null || LibraryClasses.isPlatform(type);
            return platform ? Author.JDK : authorOf(type.getName());
        }
    };

    private final Map<String, WeakReference<Class<?>>> named = new ConcurrentHashMap<>();
    private final Map<ClassLoader, WeakReference<@Nullable Class<?>>> gdxByLoader =
            Collections.synchronizedMap(new WeakHashMap<>());
    private volatile @Nullable JvmAccess jvm;

    public void use(JvmAccess access) {
        jvm = access;
        GameArt.searchFrom(this::holdersOfArt);
    }

    /** Whether a class is the game's own, and not a library's or Espalier's. */
    public static boolean isGames(Class<?> type) {
        return authorOf(type) == Author.GAME;
    }

    /** Null without the agent. */
    public @Nullable StoreWatcher storeWatcher() {
        JvmAccess access = jvm;
        return access == null ? null : access.stores();
    }

    static Author authorOf(String className) {
        if (LibraryClasses.isPlatform(className)) {
            return Author.JDK;
        }
        if (ESPALIER.matcher(className).lookingAt()) {
            return Author.ESPALIER;
        }
        if (LIBRARY.matcher(className).lookingAt()) {
            return Author.LIBRARY;
        }
        return className.startsWith("com.badlogic.gdx.") || className.startsWith("com.badlogic.ashley.")
                ? Author.LIBGDX
                : Author.GAME;
    }

    static Author authorOf(Class<?> type) {
        return AUTHORS.get(type);
    }

    /** The canonical name. {@code getCanonicalName} would load the enclosing classes. */
    static String nameOf(Class<?> type) {
        String name = type.getTypeName();
        int lambda = name.indexOf("$$Lambda");
        return (lambda < 0 ? name : name.substring(0, lambda) + ".lambda").replace('$', '.');
    }

    static String shortNameOf(Class<?> type) {
        String name = type.getTypeName();
        return nameOf(type).substring(name.lastIndexOf('.') + 1);
    }

    /** The class of a {@code static:} root. The first look-up of a name is slow. */
    Class<?> find(String name) {
        WeakReference<Class<?>> known = named.get(name);
        Class<?> found = known == null ? null : known.get();
        if (found != null) {
            return found;
        }
        if (jvm == null) {
            throw new EcsException(
                    EcsException.Reason.UNSUPPORTED, "static members need the agent; run espalier attach on the game");
        }
        String dotted = name.replace('$', '.');
        found = initialised(type -> type.getName().length() == dotted.length()
                        && nameOf(type).equals(dotted)
                        && authorOf(type).isReachable())
                .findFirst()
                .orElseThrow(() -> new EcsException(
                        EcsException.Reason.NO_SUCH_TYPE,
                        name + " is not a class of the game's or of libGDX that the game has initialised"));
        named.put(name, new WeakReference<>(found));
        return found;
    }

    /** The game's initialised classes and {@code Gdx}, by name. It is slow, so not for the game's thread. */
    List<Class<?>> all() {
        return initialised(
                        type -> authorOf(type) == Author.GAME || type.getName().equals(GDX))
                .sorted(Comparator.comparing(Class::getName))
                .toList();
    }

    /** The game's classes, and the library class in which a KTX game keeps its skin. */
    private List<Class<?>> holdersOfArt() {
        return Stream.concat(all().stream(), initialised(type -> type.getName().equals("ktx.scene2d.Scene2DSkin")))
                .toList();
    }

    private Stream<Class<?>> initialised(Predicate<Class<?>> wanted) {
        JvmAccess access = jvm;
        return access == null
                ? Stream.empty()
                : Arrays.stream(access.loadedClasses().get())
                        .filter(type -> !type.isHidden() && type.getClassLoader() != null && wanted.test(type))
                        .filter(access.isInitialised());
    }

    /** Refuses a class whose use would run its initialiser. Only the agent can tell. */
    void requireInitialised(Class<?> type) {
        JvmAccess access = jvm;
        if (access != null
                && authorOf(type) != Author.JDK
                && !access.isInitialised().test(type)) {
            throw new ValueException(FieldPath.root(), "the game has not initialised " + nameOf(type) + " yet");
        }
    }

    boolean open(Field field) {
        JvmAccess access = jvm;
        return access != null && access.opener().test(field);
    }

    List<String> parameterNames(Method method) {
        JvmAccess access = jvm;
        List<String> names =
                access == null ? List.of() : access.parameterNames().apply(method);
        return names.size() == method.getParameterCount()
                ? names
                : Arrays.stream(method.getParameters()).map(Parameter::getName).toList();
    }

    /** libGDX's {@code ApplicationListener}, or null. Call it on the game's thread. */
    @Nullable
    Object application(WorldAccess world) {
        Class<?> gdx = Stream.concat(
                        world.loop().systemObjects().stream()
                                .map(system -> system.getClass().getClassLoader()),
                        Stream.of(Thread.currentThread().getContextClassLoader()))
                .filter(Objects::nonNull)
                .<@Nullable Class<?>>map(loader ->
                        gdxByLoader.computeIfAbsent(loader, GameClasses::gdxOf).get())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (gdx == null) {
            return null;
        }
        try {
            Field app = gdx.getField("app");
            Object running = app.get(null);
            return running == null
                    ? null
                    : app.getType().getMethod("getApplicationListener").invoke(running);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    private static WeakReference<@Nullable Class<?>> gdxOf(ClassLoader loader) {
        try {
            return new WeakReference<>(Class.forName(GDX, false, loader));
        } catch (ClassNotFoundException noLibGdx) {
            return new WeakReference<>(null);
        }
    }
}
