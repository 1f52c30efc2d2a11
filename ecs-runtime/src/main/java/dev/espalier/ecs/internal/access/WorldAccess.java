package dev.espalier.ecs.internal.access;

import dev.espalier.ecs.internal.core.binding.SharedObjectStore;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives access to a world of any engine, without needing its Java types. Entities are handles as longs, and 0 is none.
 * Every method, here and in the parts, belongs to the world's thread unless it says otherwise, and refuses with an
 * {@code EcsException}.
 */
public interface WorldAccess {
    /** The only entity of the pools that {@link #globals} gives. */
    long GLOBALS = -1;

    /** The world's name. Any thread. */
    String name();

    /** Such as {@code espalier}. Any thread. */
    String engine();

    /**
     * What the engine has, among {@code hierarchy}, {@code names}, {@code globals}, {@code levels} and {@code
     * systems}. Any thread.
     */
    Set<String> capabilities();

    /**
     * Every type that the world knows: those with a class, those that a file declared, and the untyped ones. The same
     * instance until one changes. Any thread; a call after new classes turned up reflects on them, which is slow, so
     * make it off the game's thread first.
     */
    Schema schema();

    /** Adds types from a file. A name that matches a class keeps the class's description. */
    void declare(List<TypeDef> types);

    EntityAccess entities();

    HierarchyAccess tree();

    LoopAccess loop();

    /** Every pool that exists, empty ones too. */
    List<PoolAccess> pools();

    /** The pool of the type with this full name, if it exists. Unlike {@link #pool}, it never changes the world. */
    default @Nullable PoolAccess findPool(String type) {
        for (PoolAccess pool : pools()) {
            if (pool.type().name().equals(type)) {
                return pool;
            }
        }
        return null;
    }

    /** The pools that hold this live entity, or for {@link #GLOBALS} the globals that are set. */
    List<PoolAccess> poolsOf(long entity);

    /**
     * The pool of a type of the schema, made on first use. For a type that the schema lacks, which it then gains, pass
     * the description: {@code TypeDef.untyped(name)} if there is none.
     */
    PoolAccess pool(TypeDef type);

    /** Whether {@link #pool} takes this type. Another engine holds only its own kind of component classes. */
    default boolean canHold(TypeDef type) {
        return true;
    }

    /** What another engine keeps about entities outside their components, such as groups. Copies and packs take it. */
    default List<PoolAccess> membershipPools() {
        return List.of();
    }

    /** The pools that a pack takes. */
    default List<PoolAccess> savedPools() {
        return pools();
    }

    /**
     * The entity's other pools that the game's listeners watch together with this one, so that they would see the
     * entity as removed if this component were added or removed.
     */
    default List<PoolAccess> watchedWith(long entity, PoolAccess changed, boolean adding) {
        return List.of();
    }

    /** Whether another engine's entities are objects of this class. A component refers to one, and does not own it. */
    default boolean isEntityClass(Class<?> type) {
        return false;
    }

    /** Whether the scene2d actors in components leave and join their stages with them, so that undo restores those. */
    default boolean stagesActors() {
        return false;
    }

    /** The globals that are set, each as a pool whose only entity is {@link #GLOBALS}. */
    default List<PoolAccess> globals() {
        return poolsOf(GLOBALS);
    }

    /** The pool of one global, set or not. Its name is null for the plain global of that type. */
    PoolAccess global(TypeDef type, @Nullable String name);

    /** What the unpacked file held beside entities and globals, such as unknown keys, to be written again. */
    Value.Struct fileExtras();

    void setFileExtras(Value.Struct extras);

    /** The registry behind the pools' classes. Any thread. */
    Registry registry();

    /** The model of a pool's class, which it must have. */
    default TypeModel modelOf(PoolAccess pool) {
        return RegistryInternals.entryOf(registry().type(Objects.requireNonNull(pool.javaType())))
                .model();
    }

    /** The shared objects that components without a class refer to. Another engine has no such components. */
    default SharedObjectStore sharedObjects() {
        return new SharedObjectStore();
    }

    /** A sync has reached an instance of a scene. Reports on what else the game has built of that scene. */
    default void sceneSynced(String instance, Consumer<String> changes, Consumer<String> warnings) {}

    /** The tombstones that undo can restore. */
    TombstoneStore tombstones();

    /**
     * Runs a change that is made of many steps. If it throws, the pools and declared types that it added and left
     * empty are dropped again; undoing its other steps is its own job.
     */
    void atomically(Runnable change);

    /** Runs {@link #atomically} a change that says how to undo each step. If it throws, they are undone, newest first. */
    default <T> T transact(Function<Consumer<Runnable>, T> change) {
        Deque<Runnable> undo = new ArrayDeque<>();
        List<T> result = new ArrayList<>();
        atomically(() -> {
            try {
                result.add(change.apply(undo::push));
            } catch (RuntimeException | Error e) {
                undo.forEach(Runnable::run);
                throw e;
            }
        });
        return result.get(0);
    }
}
