package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.PairData;
import dev.espalier.ecs.internal.archive.model.Parsed;
import dev.espalier.ecs.internal.archive.model.Table;
import dev.espalier.ecs.internal.prefab.ComponentUpgrade;
import dev.espalier.ecs.internal.prefab.FormerValues;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.ecs.internal.prefab.LinkUpgrade;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the migrations of one load that apply to nested data: prefab templates and the data of relation pairs. */
final class NestedUpgrades {
    private final Parsed parsed;
    private final Archive archive;
    private final WorldAccess world;
    private final Plan plan;
    private @Nullable LinkUpgrade links;
    private @Nullable ComponentUpgrade pairs;
    private Value formerValues;

    NestedUpgrades(WorldAccess world, Parsed parsed, Plan plan) {
        this.parsed = parsed;
        this.archive = parsed.archive();
        this.world = world;
        this.plan = plan;
        this.formerValues = archive.extras().get(FormerValues.KEY);
    }

    static boolean appliesTo(TypeDef type) {
        return type.name().equals(Link.INSTANCE) || type.name().equals(PairData.TYPE);
    }

    /** The described types whose data the archive's pairs hold. */
    List<TypeDef> pairTypes() {
        return PairData.types(
                archive.pools().stream()
                        .filter(table -> table.type().name().equals(PairData.TYPE))
                        .flatMap(table -> IntStream.range(0, table.size()).mapToObj(table::value)),
                archive.types());
    }

    /** Call it once the world has all the types that it will get. Throws {@link ValueException} as a migration does. */
    Value apply(TypeDef type, Value component, Relinker relinker) {
        if (!appliesTo(type)) {
            return component;
        }
        Registry registry = plan.drift().migrationsFor(world);
        if (type.name().equals(Link.INSTANCE)) {
            links = links != null ? links : new LinkUpgrade(archive.types(), world.schema(), registry);
            return links.apply(component);
        }
        pairs = pairs != null ? pairs : new ComponentUpgrade(archive.types(), world.schema(), registry);
        // A file that still needs the game's migration is valid.
        return plan.rigour().validates() && pairs.migrates()
                ? component
                : pairs.apply(type.name(), component, rename -> relinker.error(FieldPath.root(), rename.problem()));
    }

    /** Records a component's value before migration, if this may be a prefab that is loaded to be saved again. */
    void remember(Table table, int cell, Value before, Value after) {
        int row = table.rows()[cell];
        Origin origin = row == Table.GLOBAL ? null : archive.rows().origins()[row];
        if (origin != null
                && plan.way() == Plan.Way.UNPACK
                && parsed.scene() != null
                && archive.rows().count() <= FormerValues.MAX_ENTITIES
                && FormerValues.areNeeded(before, after)) {
            formerValues = FormerValues.with(formerValues, origin.id(), table.type(), archive.types(), before);
        }
    }

    /** The file's extras, with what {@link #remember} has recorded. */
    Value.Struct extras() {
        return formerValues.isNull() ? archive.extras() : archive.extras().with(FormerValues.KEY, formerValues);
    }
}
