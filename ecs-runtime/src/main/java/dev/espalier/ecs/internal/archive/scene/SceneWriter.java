package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.Limits;
import dev.espalier.ecs.internal.archive.model.Rewriter;
import dev.espalier.ecs.internal.archive.model.Rows;
import dev.espalier.ecs.internal.archive.model.SavedIds;
import dev.espalier.ecs.internal.archive.model.Surrogates;
import dev.espalier.ecs.internal.archive.model.Table;
import dev.espalier.ecs.internal.archive.model.Types;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes an archive that was taken from a world as a canonical scene. */
public final class SceneWriter {
    private final Archive archive;
    private final Rows rows;
    private final Schema names;
    private final Consumer<String> warnings;
    private final @Nullable URI home;
    private final @Nullable URI target;
    private final String[] idByLink;
    private final Spelling spelling;
    private final Layout out = new Layout();

    private SceneWriter(Archive archive, @Nullable URI target, Consumer<String> warnings) {
        this.archive = archive;
        this.rows = archive.rows();
        this.names = Types.withUntyped(archive);
        this.warnings = warnings;
        this.home = rows.loads().stream()
                .map(Origin.Load::source)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        this.target = target != null ? target : home;
        this.idByLink = ids(rows, archive.links().outside());
        this.spelling = new Spelling(names);
    }

    /** The target is where the bytes will be stored; if it is not known, beside the oldest file they came from. */
    public static byte[] write(Archive archive, @Nullable URI target, Consumer<String> warnings) {
        return new SceneWriter(archive, target, warnings).file();
    }

    private static String[] ids(Rows rows, long[] outside) {
        String[] saved = SavedIds.of(rows);
        String[] ids = new String[1 + saved.length + outside.length];
        System.arraycopy(saved, 0, ids, 1, saved.length);
        Set<String> taken = outside.length == 0 ? Set.of() : new HashSet<>(Arrays.asList(saved));
        for (int i = 0; i < outside.length; i++) {
            String id = Handles.text(outside[i]);
            while (taken.contains(id)) {
                id += "~";
            }
            ids[1 + saved.length + i] = id;
        }
        return ids;
    }

    private byte[] file() {
        out.open(null, '{');
        out.line("format", Value.of(SceneFormat.MARK));
        out.line("version", Value.of(SceneFormat.VERSION));
        unknown(archive.extras(), SceneFormat.FILE_KEYS);
        types();
        if (!archive.globals().isEmpty()) {
            out.open("globals", '{');
            byName(archive.globals()).forEach(global -> component(global, key(global), 0, home));
            out.close('}');
        }
        outside();
        entities();
        out.close('}');
        return (out + "\n").getBytes(StandardCharsets.UTF_8);
    }

    private void unknown(Value.Struct extras, Set<String> known) {
        extras.fields().forEach((key, value) -> {
            if (!known.contains(key)) {
                out.line(key, value);
            }
        });
    }

    private void types() {
        if (archive.types().types().isEmpty()) {
            return;
        }
        out.open("types", '{');
        for (TypeDef type : archive.types().types()) {
            out.open(type.name(), '{');
            type.toValue().fields().forEach((key, value) -> {
                if (value instanceof Value.Items list && (key.equals("fields") || key.equals("actions"))) {
                    out.open(key, '[');
                    list.items().forEach(item -> out.line(null, item));
                    out.close(']');
                } else {
                    out.line(key, value);
                }
            });
            out.close('}');
        }
        out.close('}');
    }

    private void outside() {
        long[] handles = archive.links().outside();
        if (handles.length > 0) {
            out.open("outside", '{');
            for (int i = 0; i < handles.length; i++) {
                out.line(idByLink[1 + rows.count() + i], Value.of(Handles.text(handles[i])));
            }
            out.close('}');
        }
    }

    private String key(Table table) {
        return table.key(names.nameOf(table.type()));
    }

    private List<Table> byName(List<Table> tables) {
        List<Table> sorted = new ArrayList<>(tables);
        sorted.sort(Comparator.comparing(this::key));
        return sorted;
    }

    private void entities() {
        // Turns columns into rows: each row's components become one run of (table, cell) pairs.
        List<Table> pools = byName(archive.pools());
        List<String> keys = pools.stream().map(this::key).toList();
        int[] starts = new int[rows.count() + 1];
        pools.forEach(pool -> Arrays.stream(pool.rows()).forEach(row -> starts[row + 1]++));
        for (int row = 0; row < rows.count(); row++) {
            starts[row + 1] += starts[row];
        }
        int[] next = starts.clone();
        int[] tables = new int[starts[rows.count()]];
        int[] cells = new int[tables.length];
        for (int table = 0; table < pools.size(); table++) {
            int[] members = pools.get(table).rows();
            for (int cell = 0; cell < members.length; cell++) {
                int at = next[members[cell]]++;
                tables[at] = table;
                cells[at] = cell;
            }
        }

        out.open("entities", '[');
        for (int row : rows.preorder()) {
            Origin origin = rows.origins()[row];
            out.open(null, '{');
            out.line("id", Value.of(idByLink[row + 1]));
            if (rows.names()[row] != null) {
                out.line("name", Value.of(rows.names()[row]));
            }
            if (rows.parents()[row] != 0) {
                out.line("parent", Value.of(idByLink[rows.parents()[row]]));
            }
            if (origin != null) {
                unknown(origin.extras(), SceneFormat.ENTITY_KEYS);
            }
            if (starts[row] < starts[row + 1]) {
                URI from = origin == null ? home : origin.load().source();
                out.open("components", '{');
                for (int at = starts[row]; at < starts[row + 1]; at++) {
                    component(pools.get(tables[at]), keys.get(tables[at]), cells[at], from);
                }
                out.close('}');
            }
            out.close('}');
        }
        out.close(']');
    }

    private void component(Table table, String key, int cell, @Nullable URI from) {
        TypeDef type = table.type();
        Value value = spelling.withIds(type, table.value(cell), from);
        if (type.form() != TypeDef.Form.UNTYPED) {
            // Sets and maps of references sort by id, so this comes second. A misfit was listed when it was loaded.
            value = spelling.withoutOpaque(type, names.conform(new Kind.Named(type.name()), value, misfit -> {}));
        }
        requireReadable(key, value, 1);
        CellLines.write(out, key, type, value);
    }

    /** Refuses what the reader would, so that no save replaces a good file with one that cannot be opened. */
    private static void requireReadable(String component, Value value, int depth) {
        if ((value instanceof Value.Items || value instanceof Value.Struct) && depth > Limits.DEFAULT.nesting()) {
            throw new EcsException(EcsException.Reason.TOO_LARGE, component + ": " + Limits.DEFAULT.tooDeep());
        }
        if (value instanceof Value.Items list) {
            list.items().forEach(item -> requireReadable(component, item, depth + 1));
        } else if (value instanceof Value.Struct struct) {
            struct.fields().forEach((key, field) -> {
                if (Surrogates.hasLone(key)) {
                    throw new EcsException(
                            EcsException.Reason.BAD_VALUE,
                            component + ": the key " + Value.of(key)
                                    + " holds half a character, which only a pack can store");
                }
                requireReadable(component, field, depth + 1);
            });
        }
    }

    /** Gives values the form that they have in this file. */
    private final class Spelling extends Rewriter {
        private @Nullable URI from;
        private boolean linked;

        Spelling(Schema schema) {
            super(schema);
        }

        Value withIds(TypeDef type, Value value, @Nullable URI source) {
            from = source;
            linked = true;
            return component(type, value);
        }

        Value withoutOpaque(TypeDef type, Value value) {
            from = null;
            linked = false;
            return component(type, value);
        }

        @Override
        protected Value reference(String link) {
            return new Value.Ref(linked ? idByLink[archive.links().of(link)] : link);
        }

        @Override
        protected @Nullable Value opaque(@Nullable FieldDef field, Value value) {
            return field != null && isOpaque(field.kind()) ? null : value;
        }

        @Override
        protected String assetPath(String written) {
            String moved = from == null || target == null ? written : FileLinks.rebase(written, from, target);
            if (moved == null) {
                warnings.accept("asset paths from " + from + " are saved as they are: no relative path leads there");
            }
            return moved == null ? written : moved;
        }
    }
}
