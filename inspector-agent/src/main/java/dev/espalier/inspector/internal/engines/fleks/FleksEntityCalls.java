package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.EntityProvider;
import com.github.quillraven.fleks.EntityService;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.collection.BitArray;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import kotlin.Unit;
import kotlin.jvm.functions.Function2;
import org.jspecify.annotations.Nullable;

/**
 * The methods of Fleks that take or return an entity, for both forms of {@code Entity}. As an object it has a version.
 * As a value class it is a bare int, and Kotlin adds a hash of the signature to each such method's name. Callers pass
 * an object in both forms, which in the second is the value class's box.
 */
final class FleksEntityCalls {
    static final Class<?> PROVIDER = providerClass();
    static final Method CREATE = method(PROVIDER, "create", 0);
    static final boolean BARE_IDS = CREATE.getReturnType() == int.class;

    /** {@code Entity.NONE}, which release 2.4 lacks, though it fills its bags with the same id. */
    static final Entity NONE = BARE_IDS ? box(-1) : Entity.Companion.getNONE();

    static final Method FAMILY_ADDED = method(Family.class, "onEntityAdded", 2);
    static final Method FAMILY_CHANGED = method(Family.class, "onEntityCfgChanged", 2);
    static final Method FAMILY_REMOVED = method(Family.class, "onEntityRemoved", 1);

    private static final Method POST_CREATE = method(EntityService.class, "postCreate", 2);
    private static final Method CONFIGURE = method(EntityService.class, "configure", 2);
    private static final Method REMOVE = method(EntityService.class, "minusAssign", 1);
    private static final Method STORE = method(ComponentsHolder.class, "setWildcard", 2);
    private static final Method DISCARD = method(ComponentsHolder.class, "minusAssign", 1);
    private static final Method RECYCLE = method(PROVIDER, "minusAssign", 1);
    private static final MethodHandle CONTAINS = withBox(EngineReflection.handle(method(PROVIDER, "contains", 1)));

    private FleksEntityCalls() {}

    /** A class that only some releases have, or null. */
    static @Nullable Class<?> fleksClassIfAny(String name) {
        try {
            return Class.forName(World.class.getPackageName() + "." + name, false, World.class.getClassLoader());
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    private static Class<?> providerClass() {
        Class<?> type = fleksClassIfAny("EntityProvider");
        if (type == null) {
            throw new IllegalStateException("Fleks 2.3 and older are not supported, and this one has no EntityProvider,"
                    + " which came with 2.4; upgrade Fleks, or do not shrink it");
        }
        return type;
    }

    /** A method by its name in Kotlin. Internal overloads, whose names end in their module's, do not count. */
    static Method method(Class<?> owner, String name, int parameters) {
        return Arrays.stream(owner.getDeclaredMethods())
                .filter(method -> method.getParameterCount() == parameters && !Modifier.isStatic(method.getModifiers()))
                .filter(method -> method.getName()
                        .replaceFirst("-[\\w-]+", "")
                        .replaceFirst("\\$\\w+$", "")
                        .equals(name))
                .min(Comparator.comparing(method -> method.getName().contains("$")))
                .orElseThrow(() -> new IllegalStateException(owner.getName() + " has no " + name
                        + ": this version of the engine is not supported, or was shrunk"));
    }

    /** Makes a method whose parameter is an entity take an object. */
    private static MethodHandle withBox(MethodHandle method) {
        MethodHandle boxed = BARE_IDS
                ? MethodHandles.filterArguments(method, 1, EngineReflection.handle(Entity.class, "getId"))
                : method;
        return boxed.asType(boxed.type().changeParameterType(0, Object.class));
    }

    /** Only where ids are bare. */
    static Entity box(int id) {
        try {
            return (Entity) Box.OF_ID.invokeExact(id);
        } catch (Throwable e) {
            throw EngineReflection.rethrow(e);
        }
    }

    private static final class Box {
        static final MethodHandle OF_ID = BARE_IDS
                ? EngineReflection.handle(EngineReflection.method(Entity.class, "box-impl", int.class))
                : MethodHandles.zero(Entity.class);
    }

    private static Object argument(Entity entity) {
        return BARE_IDS ? (Object) entity.getId() : entity;
    }

    /**
     * Whether an int field is an entity. Its getter then ends in the same hash as any method that takes nothing and
     * returns an entity.
     */
    static boolean isEntityField(Field field) {
        if (!BARE_IDS || field.getType() != int.class) {
            return false;
        }
        String getter = "get" + field.getName() + CREATE.getName().substring("create".length());
        return Arrays.stream(field.getDeclaringClass().getDeclaredMethods())
                .anyMatch(method -> method.getName().regionMatches(true, 0, getter, 0, getter.length()));
    }

    /** Allocates nothing. */
    static boolean contains(EntityProvider provider, Entity entity) {
        try {
            return (boolean) CONTAINS.invokeExact((Object) provider, entity);
        } catch (Throwable e) {
            throw EngineReflection.rethrow(e);
        }
    }

    /** Takes an id, and tells no family or hook. */
    static Entity create(EntityProvider provider) {
        Object made = Objects.requireNonNull(EngineReflection.call(CREATE, provider));
        return made instanceof Integer id ? box(id) : (Entity) made;
    }

    /** Gives an id back, and tells no family or hook. */
    static void recycle(EntityProvider provider, Entity entity) {
        EngineReflection.call(RECYCLE, provider, argument(entity));
    }

    /** Runs {@code fill}, and then tells the families and hooks of a new entity. */
    static void announce(EntityService service, Entity entity, Runnable fill) {
        EngineReflection.call(POST_CREATE, service, argument(entity), asBlock(fill));
    }

    /** Runs {@code change}, and then tells the families. */
    static void configure(EntityService service, Entity entity, Runnable change) {
        EngineReflection.call(CONFIGURE, service, argument(entity), asBlock(change));
    }

    private static Function2<Object, Object, Unit> asBlock(Runnable block) {
        return (context, entity) -> {
            block.run();
            return Unit.INSTANCE;
        };
    }

    static void remove(EntityService service, Entity entity) {
        EngineReflection.call(REMOVE, service, argument(entity));
    }

    /** Calls the component's {@code onAdd}, after {@code onRemove} of the one that it replaces. */
    static void store(ComponentsHolder<?> holder, Entity entity, Object component) {
        EngineReflection.call(STORE, holder, argument(entity), component);
    }

    /** Calls the component's {@code onRemove}. */
    static void discard(ComponentsHolder<?> holder, Entity entity) {
        EngineReflection.call(DISCARD, holder, argument(entity));
    }

    /** Makes the entity join or leave the family if it should. */
    static void regroup(Family family, Entity entity, BitArray mask) {
        EngineReflection.call(FAMILY_CHANGED, family, argument(entity), mask);
    }

    /** Makes the entity leave the family if it is in it. */
    static void leave(Family family, Entity entity) {
        EngineReflection.call(FAMILY_REMOVED, family, argument(entity));
    }
}
