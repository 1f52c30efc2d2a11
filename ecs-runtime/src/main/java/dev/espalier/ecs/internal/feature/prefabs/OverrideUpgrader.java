package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Migrates overrides as a plain entity's values are. A step may read any field, so it is run on the whole old
 * component, with the overrides and without, and what comes out differently is overridden.
 */
public final class OverrideUpgrader {
    /** What the instance inherits. */
    public interface Inherited {
        /** A component at the version of the overrides; null if that is no longer known. */
        @Nullable
        Value before(String part, TypeDef type);

        /** A component at the current version; null if the prefab has none. */
        @Nullable
        Value now(String part, String type);
    }

    private final ComponentUpgrader upgrade;
    private final Inherited inherited;

    /** @param upgrade from the types that the overrides were saved under */
    public OverrideUpgrader(ComponentUpgrader upgrade, Inherited inherited) {
        this.upgrade = upgrade;
        this.inherited = inherited;
    }

    /** Throws {@link ValueException} if a migration fails, or needs an inherited value that is no longer known. */
    public List<PrefabOverride> apply(List<PrefabOverride> changes) {
        List<PrefabOverride> all = new ArrayList<>();
        Map<List<String>, List<PrefabOverride>> fields = new LinkedHashMap<>();
        for (PrefabOverride change : changes) {
            if (change.kind() == PrefabOverride.Kind.COMPONENT) {
                all.add(change.withValue(
                        upgrade.apply(change.component(), change.value(), ComponentUpgrader.KEEP_RENAMES)));
            } else if (change.kind() == PrefabOverride.Kind.FIELD && upgrade.migrates(change.component())) {
                fields.computeIfAbsent(List.of(change.part(), change.component()), first -> new ArrayList<>())
                        .add(change);
            } else {
                all.add(change);
            }
        }
        fields.forEach((key, its) -> migrate(key.get(0), key.get(1), its)
                .forEach((path, value) -> all.add(new PrefabOverride(
                        path.isRoot() ? PrefabOverride.Kind.COMPONENT : PrefabOverride.Kind.FIELD,
                        key.get(0),
                        key.get(1),
                        path,
                        value))));
        return all;
    }

    private Map<FieldPath, Value> migrate(String part, String type, List<PrefabOverride> changes) {
        TypeDef stored = upgrade.stored(type);
        Value before = inherited.before(part, stored);
        Value now = inherited.now(part, type);
        Value.Struct.Builder known = Value.struct();
        List<String> unknown = new ArrayList<>();
        for (FieldDef field : stored.fields()) {
            boolean overridden = changes.stream()
                    .anyMatch(change -> change.path().equals(FieldPath.root().key(field.name())));
            boolean kept =
                    !overridden && now instanceof Value.Struct it && it.has(field.name()) && isAlike(field, type);
            known.put(
                    field.name(),
                    kept
                            ? Objects.requireNonNull(now).asStruct().get(field.name())
                            : upgrade.saved().defaultOf(field));
            if (!kept && !overridden) {
                unknown.add(field.name());
            }
        }
        Value base = before != null
                ? upgrade.saved().conform(new Kind.Named(stored.name()), before, misfit -> {})
                : known.build();
        for (PrefabOverride change : changes) {
            base = withSharedObjects(base, change.path());
        }
        Value own = base;
        for (PrefabOverride change : changes) {
            own = change.path().set(own, change.value());
        }
        own = upgrade.saved().conform(new Kind.Named(stored.name()), own, misfit -> {});
        Value with = run(type, own);
        Map<FieldPath, Value> writes =
                OverrideFinder.fields(upgrade.today(), upgrade.today().fullName(type), run(type, base), with);
        boolean untouched = true;
        for (PrefabOverride change : changes) {
            boolean same = change.path().get(own).equals(ValueTrees.at(with, change.path()));
            untouched &= same;
            if (same && writes.keySet().stream().noneMatch(change::touches)) {
                writes.put(change.path(), change.value());
            }
        }
        if (before != null
                || now == null
                || (untouched
                        && writes.keySet().stream()
                                .allMatch(path -> changes.stream().anyMatch(change -> change.touches(path))))) {
            return writes;
        }
        if (!unknown.isEmpty()) {
            throw new ValueException(
                    FieldPath.root(),
                    "the override of " + stored.shortName() + " on " + Value.of(part)
                            + " cannot be migrated, as the prefab no longer has the " + String.join(" and ", unknown)
                            + " that it had at version " + stored.version()
                            + "; load and save this scene with the prefab's older file, and then save the prefab");
        }
        // An override that equals the type's default makes no difference above, and may still differ from the prefab.
        OverrideFinder.fields(
                        upgrade.today(),
                        upgrade.today().fullName(type),
                        upgrade.today().canonical(upgrade.today().fullName(type), now),
                        with)
                .forEach((path, value) -> {
                    if (path.isRoot()
                            || !(path.steps().get(0) instanceof FieldPath.Key key)
                            || stored.field(key.name()) == null
                            || changes.stream().anyMatch(change -> change.touches(path))) {
                        writes.put(path, value);
                    }
                });
        return writes;
    }

    /** A component with each shared object that an override leads through in its place, so that its steps can run. */
    private Value withSharedObjects(Value component, FieldPath path) {
        Value whole = component;
        for (int depth = 1; depth < path.steps().size(); depth++) {
            if (ValueTrees.at(whole, path.prefix(depth)) instanceof Value.Struct reference
                    && ValueTrees.isShared(reference)) {
                Value.Struct object = sharedObject(reference);
                whole = path.prefix(depth)
                        .set(
                                whole,
                                reference.has(ValueTrees.TYPE) || object.has(ValueTrees.KIND)
                                        ? object
                                        : object.without(ValueTrees.TYPE));
            }
        }
        return whole;
    }

    private Value.Struct sharedObject(Value.Struct reference) {
        Value old = new StoredValueNavigator(
                        upgrade.saved(),
                        (holder, key) ->
                                holder == null ? null : inherited.before(PrefabNode.bare(holder), upgrade.stored(key)))
                .valueOf(reference);
        Value object = old != null
                ? old
                : new StoredValueNavigator(
                                upgrade.today().schema(),
                                (holder, key) -> holder == null ? null : inherited.now(PrefabNode.bare(holder), key))
                        .valueOf(reference);
        if (object instanceof Value.Struct fields
                && (old != null || !upgrade.migrates(fields.get(ValueTrees.TYPE).asText()))) {
            return fields;
        }
        throw new ValueException(
                FieldPath.root(),
                "an override in the shared object " + reference.get(ValueTrees.SHARED)
                        + " cannot be migrated, as the prefab no longer has its old value; load and save this scene with the prefab's older file, and then save the prefab");
    }

    private boolean isAlike(FieldDef stored, String type) {
        TypeDef current = upgrade.today().find(type);
        FieldDef field = current == null ? null : current.field(stored.name());
        return field != null
                && field.kind().equals(stored.kind())
                && ArchiveTypes.reachable(upgrade.saved(), partsOf(stored)).stream()
                        .noneMatch(part -> upgrade.migrates(part.name()));
    }

    private List<TypeDef> partsOf(FieldDef field) {
        List<TypeDef> parts = new ArrayList<>();
        KindQueries.eachName(field.kind(), name -> parts.add(upgrade.stored(name)));
        return parts;
    }

    private Value run(String type, Value old) {
        return upgrade.today()
                .canonical(upgrade.today().fullName(type), upgrade.apply(type, old, ComponentUpgrader.KEEP_RENAMES));
    }
}
