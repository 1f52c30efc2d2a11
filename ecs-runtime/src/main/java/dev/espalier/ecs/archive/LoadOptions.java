package dev.espalier.ecs.archive;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.archive.load.LoadPlan;
import dev.espalier.ecs.internal.archive.load.LoadedEntities;
import dev.espalier.ecs.internal.archive.load.TypeDriftPolicy;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.values.HandleBits;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** How an archive is loaded. Immutable: each method gives a changed copy. */
public final class LoadOptions {

    private final long parent;
    private final @Nullable List<Class<?>> types;
    private final LoadLimits limits;
    private final @Nullable Consumer<Entity> hook;
    private final TypeDriftPolicy drift;

    private LoadOptions(
            long parent,
            @Nullable List<Class<?>> types,
            LoadLimits limits,
            @Nullable Consumer<Entity> hook,
            TypeDriftPolicy drift) {
        this.parent = parent;
        this.types = types;
        this.limits = limits;
        this.hook = hook;
        this.drift = drift;
    }

    /** Everything, among the world's roots, within the limits that the manual's table lists. */
    public static LoadOptions defaults() {
        return new LoadOptions(HandleBits.NONE, null, LoadLimits.current(), null, TypeDriftPolicy.BY_NAME);
    }

    /** Grafts the archive's roots as the last children of this entity. */
    public LoadOptions under(Entity newParent) {
        return new LoadOptions(newParent.bits(), types, limits, hook, drift);
    }

    /** Only components and globals of these types. Entities that have none of them are still loaded. */
    public LoadOptions types(Collection<? extends Class<?>> chosen) {
        return new LoadOptions(parent, List.copyOf(chosen), limits, hook, drift);
    }

    /** Refuses a larger archive, without reading past this size. */
    public LoadOptions maxBytes(int bytes) {
        return new LoadOptions(parent, types, new LoadLimits(bytes, limits.entities(), limits.nesting()), hook, drift);
    }

    /** Refuses an archive with more entities, or a pack with more slots, live or free. */
    public LoadOptions maxEntities(int entities) {
        return new LoadOptions(parent, types, new LoadLimits(limits.bytes(), entities, limits.nesting()), hook, drift);
    }

    /** Refuses a component whose lists and objects are nested deeper; from 1 to 512. */
    public LoadOptions maxNesting(int levels) {
        return new LoadOptions(parent, types, new LoadLimits(limits.bytes(), limits.entities(), levels), hook, drift);
    }

    /**
     * Calls this for each loaded entity, parents first, once all are in place with their references. It may change the
     * world. The load is complete by then, and stays if the hook throws.
     */
    public LoadOptions afterLoad(Consumer<Entity> newHook) {
        return new LoadOptions(parent, types, limits, Objects.requireNonNull(newHook), drift);
    }

    /**
     * Refuses an archive whose types differ in any way from their classes, former names and versions included, or that
     * has a type with no registered class. A field that a hand-written component leaves out is no difference.
     */
    public LoadOptions strict() {
        return new LoadOptions(parent, types, limits, hook, new TypeDriftPolicy(true, drift.reroute()));
    }

    /**
     * Asks for the class of each component or global that matches no class, once per load, by its name in the archive.
     * Its fields are then matched by name. Given null, the type loads as values.
     */
    public LoadOptions reroute(Function<String, @Nullable Class<?>> classOf) {
        return new LoadOptions(
                parent, types, limits, hook, new TypeDriftPolicy(drift.strict(), Objects.requireNonNull(classOf)));
    }

    LoadLimits limits() {
        return limits;
    }

    LoadPlan plan(LoadPlan.Mode way, Registry registry, @Nullable URI source) {
        return new LoadPlan(
                way, LoadPlan.Strictness.STRICT, parent, source, SaveOptions.names(types, registry), false, drift);
    }

    void runHook(LoadedEntities loaded, LongPredicate isAlive) {
        if (hook == null) {
            return;
        }
        for (int row : loaded.rows().preorder()) {
            // An earlier call may have destroyed it.
            if (isAlive.test(loaded.handles()[row])) {
                hook.accept(Entity.of(loaded.handles()[row]));
            }
        }
    }
}
