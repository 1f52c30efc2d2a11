package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.ImporterTypeNames;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.TypeDef;
import java.util.Arrays;
import java.util.List;

/** Removes from an archive what another engine's world cannot hold, and reports what was left out. */
public final class ForeignWorldFilter {
    private static final String ARTEMIS_MEMBERSHIPS = "artemis.Artemis";

    /** What an import makes of the properties that have no class in Tiled either. */
    private static final String CLASSLESS_PROPERTIES = "tiled.Properties";

    private ForeignWorldFilter() {}

    /** Returns the archive unchanged if the world can hold it all. */
    static ParsedArchive apply(
            WorldAccess world, ParsedArchive parsed, TypeDriftPolicy drift, ProblemCollector problems) {
        Archive archive = parsed.archive();
        ArchiveRows rows =
                world.capabilities().contains("hierarchy") ? archive.rows() : flat(world, archive.rows(), problems);
        List<ComponentTable> homeless = unsupportedTables(world, archive, drift);
        for (ComponentTable table : homeless) {
            if (PrefabLink.OWN_TYPES.contains(table.type().name())) {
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
        List<ComponentTable> pools = archive.pools().stream()
                .filter(table -> !homeless.contains(table))
                .map(table ->
                        rows.equals(archive.rows()) ? table : TransformFlattener.inWorldSpace(table, archive.rows()))
                .toList();
        return with(parsed, rows, pools);
    }

    /** Returns the tables whose types the world cannot store. An ambiguous name is left for the load to refuse. */
    public static List<ComponentTable> unsupportedTables(WorldAccess world, Archive archive, TypeDriftPolicy drift) {
        TypeMatcher matcher = new TypeMatcher(world, archive, false, drift);
        return archive.pools().stream()
                .filter(table -> table.size() > 0 && !world.canHold(table.type()) && !SharedObjects.is(table.type()))
                .filter(table -> {
                    List<TypeDef> found = matcher.matches(table.type());
                    return found.stream().noneMatch(world::canHold);
                })
                .toList();
    }

    private static ArchiveRows flat(WorldAccess world, ArchiveRows rows, ProblemCollector problems) {
        long children = Arrays.stream(rows.parents()).filter(link -> link != 0).count();
        if (children == 0) {
            return rows;
        }
        warn(
                problems,
                world.engine() + " has no hierarchy, so " + children + (children == 1 ? " entity is" : " entities are")
                        + " loaded without a parent");
        return new ArchiveRows(
                new int[rows.count()], rows.names(), rows.origins(), rows.loads(), rows.handles(), rows.slots());
    }

    private static void warn(ProblemCollector problems, String message) {
        problems.warning(() -> ProblemCollector.Position.UNKNOWN, null, message);
    }

    /** Whether a level can do without a type: the editor's own components are never another engine's. */
    public static boolean isOptional(String type) {
        return TypeNames.isBuiltIn(type)
                || type.startsWith(ARTEMIS_MEMBERSHIPS)
                || type.equals(CLASSLESS_PROPERTIES)
                || ImporterTypeNames.contains(type);
    }

    /** The same archive with each transform as an engine with no hierarchy gets it. The parents stay. */
    public static ParsedArchive inWorldSpace(ParsedArchive parsed) {
        Archive archive = parsed.archive();
        return with(
                parsed,
                archive.rows(),
                archive.pools().stream()
                        .map(table -> TransformFlattener.inWorldSpace(table, archive.rows()))
                        .toList());
    }

    private static ParsedArchive with(ParsedArchive parsed, ArchiveRows rows, List<ComponentTable> pools) {
        Archive archive = parsed.archive();
        return new ParsedArchive(
                new Archive(archive.types(), rows, archive.links(), pools, archive.globals(), archive.extras()),
                parsed.format(),
                parsed.version(),
                parsed.places());
    }
}
