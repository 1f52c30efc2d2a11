package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.RelationPairData;
import dev.espalier.ecs.internal.feature.prefabs.ComponentUpgrader;
import dev.espalier.ecs.internal.feature.prefabs.PreMigrationValues;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLinkUpgrader;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the migrations of one load that apply to nested data: prefab templates and the data of relation pairs. */
final class NestedUpgrades {
    private final ParsedArchive parsed;
    private final Archive archive;
    private final WorldAccess world;
    private final LoadPlan plan;
    private @Nullable PrefabLinkUpgrader links;
    private @Nullable ComponentUpgrader pairs;
    private Value formerValues;

    NestedUpgrades(WorldAccess world, ParsedArchive parsed, LoadPlan plan) {
        this.parsed = parsed;
        this.archive = parsed.archive();
        this.world = world;
        this.plan = plan;
        this.formerValues = archive.extras().get(PreMigrationValues.KEY);
    }

    static boolean appliesTo(TypeDef type) {
        return type.name().equals(TypeNames.PREFAB_INSTANCE) || type.name().equals(TypeNames.RELATION_PAIRS);
    }

    /** The described types whose data the archive's pairs hold. */
    List<TypeDef> pairTypes() {
        return RelationPairData.types(
                archive.pools().stream()
                        .filter(table -> table.type().name().equals(TypeNames.RELATION_PAIRS))
                        .flatMap(table -> IntStream.range(0, table.size()).mapToObj(table::value)),
                archive.types());
    }

    /** Call it once the world has all the types that it will get. Throws {@link ValueException} as a migration does. */
    Value apply(TypeDef type, Value component, ReferenceRelinker relinker) {
        if (!appliesTo(type)) {
            return component;
        }
        Registry registry = plan.drift().migrationsFor(world);
        if (type.name().equals(TypeNames.PREFAB_INSTANCE)) {
            links = links != null ? links : new PrefabLinkUpgrader(archive.types(), world.schema(), registry);
            return links.apply(component);
        }
        pairs = pairs != null ? pairs : new ComponentUpgrader(archive.types(), world.schema(), registry);
        // A file that still needs the game's migration is valid.
        return plan.strictness().validates() && pairs.migrates()
                ? component
                : pairs.apply(type.name(), component, rename -> relinker.error(FieldPath.root(), rename.problem()));
    }

    /** Records a component's value before migration, if this may be a prefab that is loaded to be saved again. */
    void remember(ComponentTable table, int cell, Value before, Value after) {
        int row = table.rows()[cell];
        EntityOrigin origin =
                row == ComponentTable.GLOBAL ? null : archive.rows().origins()[row];
        if (origin != null
                && plan.mode() == LoadPlan.Mode.UNPACK
                && parsed.scene() != null
                && archive.rows().count() <= PreMigrationValues.MAX_ENTITIES
                && PreMigrationValues.areNeeded(before, after)) {
            formerValues = PreMigrationValues.with(formerValues, origin.id(), table.type(), archive.types(), before);
        }
    }

    /** The file's extras, with what {@link #remember} has recorded. */
    Value.Struct extras() {
        return formerValues.isNull() ? archive.extras() : archive.extras().with(PreMigrationValues.KEY, formerValues);
    }
}
