package dev.espalier.editor.panels.tables;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.editor.panels.tables.EntityTableColumn.CellStyle;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out a table's columns from the schema and, for untyped components, from the rows seen so far. */
final class TableColumnPlanner {
    private static final int SMALL_STRUCT = 4;
    private static final int MAX_DEPTH = 2;

    /** An untyped component may be a map with a key for everything. */
    private static final int MAX_UNTYPED = 64;

    private final @Nullable String pool;
    private final Map<String, Set<FieldPath>> seen = new LinkedHashMap<>();

    /** The columns of {@code pool} are not prefixed with its name. */
    TableColumnPlanner(@Nullable String pool) {
        this.pool = pool;
    }

    /** Notes what these rows hold, and says whether any of it is new. Columns stay when their rows scroll away. */
    boolean learn(List<QueryRow> rows) {
        int before = known();
        for (QueryRow row : rows) {
            row.components().fields().forEach((component, value) -> {
                Set<FieldPath> paths = seen.computeIfAbsent(component, name -> new LinkedHashSet<>());
                if (value instanceof Value.Struct struct && !ValueTrees.isOpaque(value)) {
                    for (String key : struct.fields().keySet()) {
                        if (paths.size() < MAX_UNTYPED) {
                            paths.add(FieldPath.root().key(key));
                        }
                    }
                } else {
                    paths.add(FieldPath.root());
                }
            });
        }
        return known() != before;
    }

    private int known() {
        return seen.size() + seen.values().stream().mapToInt(Set::size).sum();
    }

    /** The places that an untyped component has been seen to have. */
    Set<FieldPath> pathsOf(String component) {
        return seen.getOrDefault(component, Set.of());
    }

    List<EntityTableColumn> columns(Schema schema, List<TypeDef> types) {
        List<EntityTableColumn> columns = new ArrayList<>(List.of(EntityTableColumn.HANDLE, EntityTableColumn.NAME));
        for (TypeDef type : types) {
            String component = schema.nameOf(type);
            Builder builder = new Builder(schema, component, pool != null && type.equals(schema.find(pool)), columns);
            boolean untyped = type.form() == TypeDef.Form.UNTYPED;
            if (type.isTag() || (untyped && pathsOf(component).isEmpty())) {
                builder.tag();
            } else if (untyped) {
                pathsOf(component).forEach(path -> builder.leaf(path, Kind.Scalar.ANY, false, ""));
            } else if (type.form() == TypeDef.Form.STRUCT) {
                builder.fields(type, FieldPath.root(), false);
            } else {
                builder.leaf(FieldPath.root(), new Kind.Named(type.name()), false, type.tooltip());
            }
        }
        return List.copyOf(columns);
    }

    /** Adds the columns of one component. */
    private record Builder(Schema schema, String component, boolean isPool, List<EntityTableColumn> columns) {
        void tag() {
            // Every row of a pool has its tag.
            if (!isPool) {
                columns.add(new EntityTableColumn(
                        component, CellStyle.TAG, component, FieldPath.root(), Kind.Scalar.ANY, List.of(), true, ""));
            }
        }

        void fields(TypeDef type, FieldPath at, boolean locked) {
            for (FieldDef field : type.fields()) {
                if (field.isHidden()) {
                    continue;
                }
                FieldPath path = at.key(field.name());
                boolean readOnly = locked || field.isReadOnly();
                TypeDef inner = KindQueries.typeOf(schema, schema.bare(field.kind()));
                if (inner != null && at.steps().size() < MAX_DEPTH && isFlattened(inner)) {
                    fields(inner, path, readOnly);
                } else {
                    leaf(path, field.kind(), readOnly, field.tooltip());
                }
            }
        }

        /** A struct with a hidden or read-only field is flattened at any size: as text it would expose them. */
        private static boolean isFlattened(TypeDef type) {
            return type.form() == TypeDef.Form.STRUCT
                    && !type.isTag()
                    && (type.fields().size() <= SMALL_STRUCT
                            || type.fields().stream().anyMatch(field -> field.isHidden() || field.isReadOnly()));
        }

        void leaf(FieldPath path, Kind kind, boolean readOnly, String tooltip) {
            Kind bare = schema.bare(kind);
            TypeDef type = KindQueries.typeOf(schema, bare);
            List<String> choices = type == null ? List.of() : type.constants();
            CellStyle look = !choices.isEmpty()
                    ? CellStyle.CHOICE
                    : KindQueries.isNumber(bare) ? CellStyle.NUMBER : CellStyle.TEXT;
            String title = !isPool ? ValueTrees.place(component, path) : path.isRoot() ? "value" : path.toString();
            columns.add(new EntityTableColumn(
                    title,
                    bare == Kind.Scalar.BOOLEAN ? CellStyle.CHECK : look,
                    component,
                    path,
                    kind,
                    choices,
                    readOnly || bare instanceof Kind.Opaque,
                    tooltip));
        }
    }
}
