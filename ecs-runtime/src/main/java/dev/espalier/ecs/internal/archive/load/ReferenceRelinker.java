package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.model.ReferenceLinks;
import dev.espalier.ecs.internal.archive.model.ReferenceRewriter;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.BitSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Points the references of one table at the world's entities, and reports that table's problems with their locations.
 */
final class ReferenceRelinker extends ReferenceRewriter {
    private final ParsedArchive parsed;
    private final ComponentTable table;
    private final long[] targets;
    private final ProblemCollector problems;
    private final BitSet warned = new BitSet();
    private boolean quiet;
    private int cell;

    /** @param targets by link, the handle that it maps to in the world, or 0 */
    ReferenceRelinker(
            Schema schema, ParsedArchive parsed, ComponentTable table, long[] targets, ProblemCollector problems) {
        super(schema);
        this.parsed = parsed;
        this.table = table;
        this.targets = targets;
        this.problems = problems;
    }

    /** Sets the component that the next calls refer to. */
    void at(int newCell) {
        cell = newCell;
    }

    /** As {@link #at}, for a component that may have been relinked once already, and its references reported. */
    void again(int newCell) {
        cell = newCell;
        quiet = warned.get(newCell);
    }

    /** The handles for a run of links, with 0 wherever {@link #entity} may have something to report. */
    void handles(int[] links, int from, int count, long[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = targets[links[from + i]];
        }
    }

    /** The entity for a link in a column of references. */
    @Nullable
    Entity entity(int link, FieldDef field) {
        if (link == 0 || targets[link] != HandleBits.NONE) {
            return link == 0 ? null : Entity.of(targets[link]);
        }
        Value absent = absent(link);
        if (absent == null) {
            lost(FieldPath.root().key(field.name()), outside(link));
        }
        return absent == null ? null : Entity.of(ValueTrees.absentHandle(absent));
    }

    /** The value for a link beyond the rows of a pack, if it means no entity or a destroyed one. */
    private @Nullable Value absent(int link) {
        Archive archive = parsed.archive();
        int position = link - 1 - archive.rows().count();
        if (position < 0) {
            return null;
        }
        if (archive.links().outside()[position] == HandleBits.NONE) {
            return ValueTrees.NO_ENTITY;
        }
        return archive.rows().slots() != null
                ? ValueTrees.deadEntity(archive.links().outside()[position])
                : null;
    }

    /** Only in a scene can plain text be a reference. */
    @Override
    protected boolean leavesAlone(Value.Struct object) {
        boolean plain = parsed.archive().links().byId() == null;
        for (int i = 0; plain && i < object.size(); i++) {
            Value field = object.valueAt(i);
            plain = field instanceof Num || field instanceof Value.Text || field instanceof Value.Bool;
        }
        return plain;
    }

    /** Returns the holder's handle, which identifies shared objects even if the holder has been destroyed. */
    static long holder(long[] targets, int link) {
        return targets[link] != HandleBits.NONE ? targets[link] : HandleBits.dead(HandleBits.of(link, 1));
    }

    @Override
    protected Value holder(String target) {
        int link = parsed.archive().links().of(target);
        return link > 0 && link < targets.length
                ? new Value.Ref(HandleBits.text(holder(targets, link)))
                : reference(target);
    }

    @Override
    protected Value reference(String target) {
        int link = parsed.archive().links().of(target);
        if (link == ReferenceLinks.DANGLING || link >= targets.length) {
            lost(path(), "dangling reference: no entity has the id " + Value.of(target));
            return Value.ofNull();
        }
        if (link != 0 && targets[link] == HandleBits.NONE) {
            Value absent = absent(link);
            if (absent != null) {
                return absent;
            }
            lost(path(), outside(link));
        }
        return targets[link] == HandleBits.NONE ? Value.ofNull() : new Value.Ref(HandleBits.text(targets[link]));
    }

    private String outside(int link) {
        if (link <= parsed.archive().rows().count()) {
            return "dangling reference: " + parsed.archive().rows().describe(link - 1) + " has been destroyed";
        }
        long handle = parsed.archive()
                .links()
                .outside()[link - 1 - parsed.archive().rows().count()];
        return "dangling reference: " + HandleBits.text(handle) + " is not in the archive";
    }

    private void lost(FieldPath path, String why) {
        if (!quiet) {
            warned.set(cell);
            problems.loss(where(path), entity(), what(path, why + "; loaded as null"));
        }
    }

    void warning(FieldPath path, String message) {
        problems.warning(where(path), entity(), what(path, message));
    }

    void error(FieldPath path, String message) {
        problems.error(where(path), entity(), what(path, message));
    }

    private Supplier<ProblemCollector.Position> where(FieldPath path) {
        return () -> parsed.places().of(table, cell, path);
    }

    private String entity() {
        int row = table.rows()[cell];
        return row == ComponentTable.GLOBAL
                ? "globals"
                : parsed.archive().rows().describe(row);
    }

    private String what(FieldPath path, String message) {
        return ValueTrees.place(table.key(table.type().shortName()), path) + ": " + message;
    }
}
