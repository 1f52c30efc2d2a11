package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.internal.archive.scene.SceneSyntax.Member;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.ComponentUpgrader;
import dev.espalier.ecs.internal.feature.prefabs.OverrideUpgrader;
import dev.espalier.ecs.internal.feature.prefabs.PreMigrationValues;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.reflect.internal.migration.TypeEvolution;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Migrates a scene and its prefabs to the game's types when they were saved at different versions of a type. They are
 * saved separately, but a load assumes that all components of a type have the same version.
 */
final class PrefabVersionAligner {
    private final PrefabFinder finder;
    private final Schema saved;
    private final Map<String, PrefabLink.Base> found;
    private final Map<String, PrefabLink.Base> aligned = new HashMap<>();
    private final Map<String, String> refusals = new HashMap<>();
    private @Nullable ComponentUpgrader scene;

    /** @param found by path, the scene's prefabs */
    PrefabVersionAligner(Schema saved, Map<String, PrefabLink.Base> found, PrefabFinder finder) {
        this.finder = finder;
        this.saved = saved;
        this.found = found;
        Map<String, String> conflicts = conflicts(saved, found);
        if (!conflicts.isEmpty()) {
            finder.needTypes();
            String reason = align();
            if (reason != null) {
                aligned.clear();
                conflicts.forEach((path, what) -> refusals.put(
                        path,
                        "the prefab " + path + " has " + what + ", and " + reason
                                + "; load and save both files in a game that has registered that class"));
            }
        }
    }

    /** Returns null on success, or else the reason for the failure. */
    private @Nullable String align() {
        try {
            found.forEach((path, base) -> aligned.put(
                    path,
                    PrefabLink.Base.of(upgradeOf(base.template().types())
                            .apply(base.template(), ComponentUpgrader.KEEP_RENAMES))));
            ComponentUpgrader upgrade = upgradeOf(saved);
            upgrade.requireMigrations();
            if (!conflicts(upgrade.types(), aligned).isEmpty()) {
                return "only the game has the migration between them";
            }
            scene = upgrade;
            return null;
        } catch (ValueException e) {
            return e.problem();
        }
    }

    private ComponentUpgrader upgradeOf(Schema types) {
        return new ComponentUpgrader(types, finder.knownFor(types), finder.migrations());
    }

    /** By path, a type that a prefab has at another version than the scene or an earlier prefab. */
    private static Map<String, String> conflicts(Schema scene, Map<String, PrefabLink.Base> prefabs) {
        Map<String, String> conflicts = new LinkedHashMap<>();
        ComponentNormalizer accepted = new ComponentNormalizer(scene);
        for (Map.Entry<String, PrefabLink.Base> prefab : prefabs.entrySet()) {
            Schema types = prefab.getValue().template().types();
            for (TypeDef type : types.types()) {
                TypeDef other = Stream.concat(Stream.of(type.name()), type.formerNames().stream())
                        .map(accepted::find)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(type);
                if (hasSteps(type, other) || hasSteps(other, type)) {
                    conflicts.put(
                            prefab.getKey(),
                            type.shortName() + " at version " + type.version() + " where the scene has version "
                                    + other.version());
                }
            }
            accepted = conflicts.containsKey(prefab.getKey()) ? accepted : accepted.or(types);
        }
        return conflicts;
    }

    private static boolean hasSteps(TypeDef from, TypeDef to) {
        return !new TypeEvolution(from, to).migrations().isEmpty();
    }

    /** The scene's own types from here on. */
    Schema types() {
        return scene != null && scene.migrates() ? scene.types() : saved;
    }

    /** Why a prefab cannot be used with this scene; null if it can. */
    @Nullable
    String refusal(String path) {
        return refusals.get(path);
    }

    PrefabLink.Base base(String path) {
        return refusals.containsKey(path)
                ? PrefabLink.Base.of(PrefabTemplate.MISSING)
                : Objects.requireNonNull(aligned.getOrDefault(path, found.get(path)));
    }

    /** Migrates the components of a plain entry, or the globals, in place. */
    void migrate(List<Member> components, BiConsumer<Member, ValueException> faults) {
        ComponentUpgrader upgrade = scene;
        if (upgrade == null || !upgrade.migrates()) {
            return;
        }
        components.replaceAll(member -> {
            String type = member.key().split("#", 2)[0];
            try {
                // A rename is refused here, since the load will no longer see the description that reveals it.
                Value value = upgrade.apply(type, member.value(), ComponentUpgrader.REFUSE_RENAMES);
                return new Member(upgrade.nameOf(type) + member.key().substring(type.length()), value, member.offset());
            } catch (ValueException e) {
                faults.accept(member, e);
                return member;
            }
        });
    }

    /** An instance's overrides for {@link #base}. Throws {@link ValueException} if they cannot be migrated. */
    List<PrefabOverride> migrate(String path, List<PrefabOverride> changes) {
        ComponentUpgrader upgrade = scene;
        if (upgrade == null || !upgrade.migrates()) {
            return changes;
        }
        PrefabTemplate old = Objects.requireNonNull(found.get(path)).template();
        return new OverrideUpgrader(upgrade, new OverrideUpgrader.Inherited() {
                    @Override
                    public @Nullable Value before(String part, TypeDef type) {
                        return inherited(path, old, part, type);
                    }

                    @Override
                    public @Nullable Value now(String part, String type) {
                        return base(path).template().component(part, type);
                    }
                })
                .apply(changes);
    }

    /** A prefab's component at the scene's version of its type. */
    private @Nullable Value inherited(String path, PrefabTemplate prefab, String part, TypeDef type) {
        TypeDef there = new ComponentNormalizer(prefab.types()).find(type.name());
        Value value = prefab.component(part, type.name());
        if (there == null || value == null || type.name().equals(TypeNames.RELATION_PAIRS)) {
            return null;
        }
        if (TypeEvolution.all(type, there, saved, prefab.types()).stream()
                .anyMatch(each -> !each.migrations().isEmpty())) {
            Value former = PreMigrationValues.find(finder.formerValues(path), part, type, saved);
            return former == null
                    ? null
                    : ValueTrees.mapRefs(former, ref -> new Value.Ref(PrefabNode.inner(ref.target())));
        }
        return TypeEvolution.all(there, type, prefab.types(), saved).stream()
                        .anyMatch(TypeEvolution::isSavedByNewerVersion)
                ? value
                : new ComponentUpgrader(prefab.types(), saved, finder.migrations())
                        .apply(there.name(), value, ComponentUpgrader.KEEP_RENAMES);
    }
}
