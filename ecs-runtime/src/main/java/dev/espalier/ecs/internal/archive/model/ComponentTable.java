package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The components of one type, or one global.
 *
 * @param globalName the name of a named global
 * @param rows by cell, the entity's row; a global has the one row {@link #GLOBAL}
 * @param sorted whether the cells are in a visit order that the pool keeps
 * @param fields a column for each of the type's fields; null if {@code rest} holds whole components
 * @param rest by cell, what no column holds: the whole component, or its undeclared fields if it has any
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public record ComponentTable(
        TypeDef type,
        @Nullable String globalName,
        int[] rows,
        boolean sorted,
        @Nullable List<ArchiveColumn> fields,
        @Nullable Value @Nullable [] rest) {

    /** The row number used where there is no entity. */
    public static final int GLOBAL = -1;

    public static ComponentTable global(TypeDef type, @Nullable String name, Value value) {
        return new ComponentTable(type, name, new int[] {GLOBAL}, false, null, new Value[] {value});
    }

    public int size() {
        return rows.length;
    }

    /** One whole component. */
    public Value value(int cell) {
        Value other = rest == null ? null : rest[cell];
        if (fields == null) {
            return Objects.requireNonNull(other);
        }
        Value.Struct.Builder component = Value.struct();
        for (int f = 0; f < fields.size(); f++) {
            Value value = fields.get(f).get(cell);
            if (value != null) {
                component.put(type.fields().get(f).name(), value);
            }
        }
        return (other == null ? component : component.putAll(other.asStruct())).build();
    }

    /** A table of just the cells whose row passes the filter, each as a whole value. */
    public ComponentTable only(IntPredicate keepsRow) {
        int[] cells = IntStream.range(0, rows.length)
                .filter(cell -> keepsRow.test(rows[cell]))
                .toArray();
        if (cells.length == rows.length) {
            return this;
        }
        Value[] values = Arrays.stream(cells).mapToObj(this::value).toArray(Value[]::new);
        return new ComponentTable(
                type, globalName, Arrays.stream(cells).map(cell -> rows[cell]).toArray(), false, null, values);
    }

    /** The key of this table's components in a file or a message, given its type's name there. */
    public String key(String typeName) {
        return globalName == null ? typeName : typeName + "#" + globalName;
    }
}
