package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.Parsed;
import dev.espalier.ecs.internal.archive.model.Problems;
import dev.espalier.ecs.internal.archive.model.Rows;
import dev.espalier.ecs.internal.archive.model.Table;
import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.reflect.schema.TypeDef;
import java.util.Arrays;
import java.util.List;

/** Removes from an archive what another engine's world cannot hold, and reports what was left out. */
public final class Fitting {
    private Fitting() {}

    /** Returns the archive unchanged if the world can hold it all. */
    static Parsed to(WorldAccess world, Parsed parsed, Drift drift, Problems problems) {
        Archive archive = parsed.archive();
        Rows rows = world.capabilities().contains("hierarchy") ? archive.rows() : flat(world, archive.rows(), problems);
        List<Table> homeless = homeless(world, archive, drift);
        for (Table table : homeless) {
            if (Link.OWN_TYPES.contains(table.type().name())) {
                // An instance is complete without its link to the prefab.
                continue;
            }
            warn(
                    problems,
                    table.type().name() + " is left out of " + table.size()
                            + (table.size() == 1 ? " entity" : " entities") + ": this " + world.engine()
                            + " world knows no component class of that name");
        }
        if (homeless.isEmpty() && rows.equals(archive.rows())) {
            return parsed;
        }
        List<Table> pools = archive.pools().stream()
                .filter(table -> !homeless.contains(table))
                .map(table -> rows.equals(archive.rows()) ? table : Unparenting.inWorldSpace(table, archive.rows()))
                .toList();
        return new Parsed(
                new Archive(archive.types(), rows, archive.links(), pools, archive.globals(), archive.extras()),
                parsed.format(),
                parsed.version(),
                parsed.places());
    }

    /** Returns the tables whose types the world cannot store. An ambiguous name is left for the load to refuse. */
    public static List<Table> homeless(WorldAccess world, Archive archive, Drift drift) {
        TypeMatcher matcher = new TypeMatcher(world, archive, false, drift);
        return archive.pools().stream()
                .filter(table -> table.size() > 0 && !world.canHold(table.type()) && !SharedObjects.is(table.type()))
                .filter(table -> {
                    List<TypeDef> found = matcher.matches(table.type());
                    return found.stream().noneMatch(world::canHold);
                })
                .toList();
    }

    private static Rows flat(WorldAccess world, Rows rows, Problems problems) {
        long children = Arrays.stream(rows.parents()).filter(link -> link != 0).count();
        if (children == 0) {
            return rows;
        }
        warn(
                problems,
                world.engine() + " has no hierarchy, so " + children + (children == 1 ? " entity is" : " entities are")
                        + " loaded without a parent");
        return new Rows(
                new int[rows.count()], rows.names(), rows.origins(), rows.loads(), rows.handles(), rows.slots());
    }

    private static void warn(Problems problems, String message) {
        problems.warning(() -> Problems.Position.UNKNOWN, null, message);
    }
}
