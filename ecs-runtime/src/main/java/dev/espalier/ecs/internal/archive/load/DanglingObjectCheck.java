package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the references to shared objects that an archive lacks, which a load notices only where it has the class. */
public final class DanglingObjectCheck {
    private record Name(int link, Value name) {}

    private DanglingObjectCheck() {}

    public static void report(ParsedArchive parsed, ProblemCollector problems) {
        Archive archive = parsed.archive();
        List<ComponentTable> tables = Stream.concat(archive.pools().stream(), archive.globals().stream())
                .toList();
        Set<Name> known = new HashSet<>();
        for (ComponentTable table : tables) {
            for (int cell = 0; SharedObjects.is(table.type()) && cell < table.size(); cell++) {
                int link = table.rows()[cell] + 1;
                SharedObjects.entriesOf(table.value(cell))
                        .keySet()
                        .forEach(name -> known.add(new Name(link, Value.of(name))));
            }
        }
        for (ComponentTable table : tables) {
            IntStream.range(0, table.size())
                    .forEach(cell -> ValueTrees.mapShared(table.value(cell), reference -> {
                        int link = reference.get(ValueTrees.HOLDER) instanceof Value.Ref holder
                                ? archive.links().of(holder.target())
                                : reference.has(ValueTrees.HOLDER) ? -1 : 0;
                        if (!known.contains(new Name(link, reference.get(ValueTrees.SHARED)))) {
                            int row = table.rows()[cell];
                            problems.error(
                                    () -> parsed.places().of(table, cell, FieldPath.root()),
                                    row == ComponentTable.GLOBAL
                                            ? "globals"
                                            : archive.rows().describe(row),
                                    table.key(table.type().shortName()) + ": there is no shared object "
                                            + reference.get(ValueTrees.SHARED));
                        }
                        return reference;
                    }));
        }
    }
}
