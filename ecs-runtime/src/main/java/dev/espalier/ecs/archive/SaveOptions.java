package dev.espalier.ecs.archive;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.archive.save.SaveScope;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.reflect.Registry;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The options that choose what is saved. Immutable: each method gives a changed copy. */
public final class SaveOptions {
    private static final SaveOptions DEFAULTS = new SaveOptions(null, true, null, PrefabForm.LINKED);

    private final @Nullable List<Long> entities;
    private final boolean subtrees;
    private final @Nullable List<Class<?>> types;
    private final PrefabForm prefabs;

    private SaveOptions(
            @Nullable List<Long> entities, boolean subtrees, @Nullable List<Class<?>> types, PrefabForm prefabs) {
        this.prefabs = prefabs;
        this.entities = entities;
        this.subtrees = subtrees;
        this.types = types;
    }

    /** Every entity, component and global. */
    public static SaveOptions defaults() {
        return DEFAULTS;
    }

    /** Only these entities and all below them, and no globals. Replaces an earlier choice of entities. */
    public SaveOptions subtrees(Collection<Entity> tops) {
        return new SaveOptions(tops.stream().map(Entity::bits).toList(), true, types, prefabs);
    }

    /** Only exactly these entities, and no globals; one whose parent is left out is saved as a root. */
    public SaveOptions selection(Collection<Entity> chosen) {
        return new SaveOptions(chosen.stream().map(Entity::bits).toList(), false, types, prefabs);
    }

    /** Only components and globals of these types. Entities that have none of them are still saved. */
    public SaveOptions types(Collection<? extends Class<?>> chosen) {
        return new SaveOptions(entities, subtrees, List.copyOf(chosen), prefabs);
    }

    /** Saves prefab instances as plain entities, which need no prefab and no longer follow one. */
    public SaveOptions flattened() {
        return new SaveOptions(entities, subtrees, types, PrefabForm.FLATTENED);
    }

    PrefabForm prefabs() {
        return prefabs;
    }

    SaveScope scope(Registry registry) {
        return new SaveScope(entities, subtrees, names(types, registry), false);
    }

    static @Nullable Set<String> names(@Nullable List<Class<?>> types, Registry registry) {
        return types == null
                ? null
                : types.stream().map(type -> registry.type(type).name()).collect(Collectors.toSet());
    }
}
