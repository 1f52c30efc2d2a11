package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveColumn;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.ReferenceLinks;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Caches a scene's large tables, split into the columns of the types that they load as. Splitting parses numbers and
 * looks up ids, which is most of the work of a load, and needs no world. Not thread-safe.
 */
public final class SceneColumnCache {
    /** With fewer components, creating the column accessors costs more than it saves. */
    public static final int MIN_COMPONENTS = 1024;

    private record CachedTable(TypeDef type, ComponentTable table) {}

    private final Archive archive;
    private final IdentityHashMap<ComponentTable, CachedTable> made = new IdentityHashMap<>();

    public SceneColumnCache(Archive archive) {
        this.archive = archive;
    }

    /** Splits tables in advance, on any thread, for the types that the tables are likely to load as. */
    public void prepare(Schema world) {
        for (ComponentTable table : archive.pools()) {
            List<TypeDef> found = world.candidates(table.type().name());
            if (found.size() == 1) {
                var unused = of(table, found.get(0));
            }
        }
    }

    /** Returns the table unchanged unless it is large and each of its components has exactly the type's fields. */
    ComponentTable of(ComponentTable table, TypeDef type) {
        if (table.fields() != null || table.size() < MIN_COMPONENTS || type.form() != TypeDef.Form.STRUCT) {
            return table;
        }
        CachedTable cut = made.get(table);
        if (cut == null || !cut.type().equals(type)) {
            cut = new CachedTable(type, toColumns(table, type));
            made.put(table, cut);
        }
        return cut.table();
    }

    private ComponentTable toColumns(ComponentTable table, TypeDef type) {
        List<FieldDef> fields = type.fields();
        Value[][] cells = new Value[fields.size()][table.size()];
        for (int cell = 0; cell < table.size(); cell++) {
            if (!(table.value(cell) instanceof Value.Struct struct)
                    || struct.fields().size() != cells.length) {
                return table;
            }
            for (int f = 0; f < cells.length; f++) {
                Value value = struct.fields().get(fields.get(f).name());
                if (value == null) {
                    return table;
                }
                cells[f][cell] = value;
            }
        }
        List<ArchiveColumn> columns = new ArrayList<>();
        for (int f = 0; f < cells.length; f++) {
            Kind kind = fields.get(f).kind();
            ArchiveColumn column = kind == Kind.Scalar.ENTITY ? links(cells[f]) : ArchiveColumn.of(kind, cells[f]);
            columns.add(column == null ? new ArchiveColumn.Values(cells[f]) : column);
        }
        return new ComponentTable(type, null, table.rows(), table.sorted(), columns, null);
    }

    /**
     * Returns null unless every reference is null or names a row, so that errors for the others still show their ids.
     */
    private @Nullable ArchiveColumn links(Value[] references) {
        int[] links = new int[references.length];
        for (int cell = 0; cell < links.length; cell++) {
            Value value = references[cell];
            links[cell] = value instanceof Value.Ref ref
                    ? archive.links().of(ref.target())
                    : value.isNull() ? 0 : ReferenceLinks.DANGLING;
            if (links[cell] == ReferenceLinks.DANGLING
                    || links[cell] > archive.rows().count()) {
                return null;
            }
        }
        return new ArchiveColumn.Ints(Kind.Scalar.ENTITY, links);
    }
}
