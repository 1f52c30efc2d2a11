package dev.espalier.reflect.internal.library;

import dev.espalier.reflect.internal.access.Fields;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Tells a library's plain data from its machinery. */
public final class Libraries {
    private static final String GDX = "com.badlogic.gdx.";
    private static final String COLOR = GDX + "graphics.Color";
    private static final List<String> PLATFORM = List.of("java.", "javax.", "javafx.", "jdk.", "sun.", "com.sun.");
    private static final List<String> MACHINERY =
            List.of(GDX, "org.lwjgl.", "box2dLight.", "kotlin.jvm.", "kotlinx.coroutines.");
    private static final Set<String> ENGINE_PARTS = Set.of(
            "com.artemis.World",
            "com.artemis.Entity",
            "com.artemis.BaseSystem",
            "com.artemis.BaseComponentMapper",
            "com.artemis.ComponentMapper",
            "com.artemis.EntitySubscription",
            "com.artemis.EntityTransmuter",
            "com.artemis.Archetype",
            "com.artemis.utils.Bag",
            "com.artemis.utils.IntBag",
            "com.badlogic.ashley.core.Engine",
            "com.badlogic.ashley.core.Entity",
            "com.badlogic.ashley.core.EntitySystem",
            "com.badlogic.ashley.core.ComponentMapper",
            "com.badlogic.ashley.core.Family",
            "com.badlogic.ashley.signals.Signal",
            "com.badlogic.ashley.utils.ImmutableArray");

    private static final ClassValue<Boolean> CLOSED = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            if (isPlatform(type) || isGdxData(type)) {
                return false;
            }
            Class<?> parent = type.getSuperclass();
            return ENGINE_PARTS.contains(type.getName())
                    || MACHINERY.stream().anyMatch(type.getName()::startsWith)
                    || hasNativeMethod(type)
                    || (parent != null && get(parent));
        }
    };

    private static final ClassValue<Set<Object>> CONSTANTS = new ClassValue<>() {
        @Override
        protected Set<Object> computeValue(Class<?> type) {
            Set<Object> constants = Collections.newSetFromMap(new IdentityHashMap<>());
            for (Field field : isGdxData(type) ? type.getDeclaredFields() : new Field[0]) {
                if (Fields.isConstant(field)) {
                    constants.add(Fields.get(field, type));
                }
            }
            return constants;
        }
    };

    private Libraries() {}

    /** Whether this is a class of the JDK or of JavaFX. */
    public static boolean isPlatform(Class<?> type) {
        return type.getClassLoader() == ClassLoader.getPlatformClassLoader()
                || PLATFORM.stream().anyMatch(type.getName()::startsWith);
    }

    /** Whether objects of this class stand for native memory or an engine's inner state, and so are never looked into. */
    public static boolean isClosed(Class<?> type) {
        return CLOSED.get(type);
    }

    private static boolean isGdxData(Class<?> type) {
        return type.getName().startsWith(GDX + "math.") || isColor(type);
    }

    /** Whether this is a shape that keeps its placed vertices until its field {@code dirty} is set. */
    public static boolean cachesVertices(Class<?> type) {
        return type.getName().equals(GDX + "math.Polygon") || type.getName().equals(GDX + "math.Polyline");
    }

    public static boolean isColor(Class<?> type) {
        return type.getName().equals(COLOR);
    }

    private static boolean hasNativeMethod(Class<?> type) {
        try {
            return Arrays.stream(type.getDeclaredMethods())
                    .mapToInt(Method::getModifiers)
                    .anyMatch(Modifier::isNative);
        } catch (LinkageError e) {
            // Some method mentions a class that is not on the class path; the fields are still of use.
            return false;
        }
    }

    /** Whether this is a mutable object that a whole program takes for a constant, as {@code Color.WHITE} is. */
    public static boolean isConstant(Object object) {
        return CONSTANTS.get(object.getClass()).contains(object);
    }
}
