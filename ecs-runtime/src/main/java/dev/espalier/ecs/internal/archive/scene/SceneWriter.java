package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.archive.comments.JsonComment;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.NamedClasses;
import dev.espalier.ecs.internal.archive.model.ReferenceRewriter;
import dev.espalier.ecs.internal.archive.model.SavedIds;
import dev.espalier.ecs.internal.archive.model.SurrogatePairs;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.feature.prefabs.PrefabRootChange;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes an archive that was taken from a world as a canonical scene. */
public final class SceneWriter {
    private final LoadLimits limits = LoadLimits.current();
    private final Archive archive;
    private final ArchiveRows rows;
    private final Schema names;
    private final Consumer<String> warnings;
    private final @Nullable URI home;
    private final @Nullable URI target;
    private final String[] idByLink;
    private final ValueFormatter formatter;
    private final ComponentsByRow cells;
    private final PrefabCollapser collapse;
    private final IdentityHashMap<ComponentTable, String> keys = new IdentityHashMap<>();
    private final JsonLineWriter out = new JsonLineWriter();

    private SceneWriter(Archive archive, @Nullable URI target, Consumer<String> warnings) {
        this.archive = archive;
        this.rows = archive.rows();
        this.names = ArchiveTypes.withUntyped(archive);
        this.warnings = warnings;
        this.home = EntityOrigin.firstSource(rows.loads());
        this.target = target != null ? target : home;
        this.idByLink = ids(rows, archive.links().outside());
        this.formatter = new ValueFormatter(names);
        this.cells = new ComponentsByRow(byName(archive.pools()), rows.count());
        this.collapse = new PrefabCollapser(archive, cells, idByLink, new PrefabCollapser.SceneNotation() {
            @Override
            public Value component(ComponentsByRow.Cell cell, int row) {
                return formatted(cell.table(), cell.index(), sourceOf(row));
            }

            @Override
            public String assetPath(String path, int row) {
                return formatter.assetPath(path, sourceOf(row));
            }
        });
    }

    /** The target is where the bytes will be stored; if it is not known, beside the oldest file they came from. */
    public static byte[] write(Archive archive, @Nullable URI target, PrefabForm form, Consumer<String> warnings) {
        SceneWriter writer = new SceneWriter(archive, target, warnings);
        for (PrefabCollapser.Instance instance : writer.collapse.instances().values()) {
            if (target != null && instance.path().equals(FileLinks.name(target))) {
                throw new EcsException(
                        EcsException.Reason.CYCLE,
                        "a prefab cannot contain itself: this scene has an instance of " + instance.path()
                                + "; save it under another name");
            }
        }
        return writer.file(form);
    }

    private static String[] ids(ArchiveRows rows, long[] outside) {
        String[] saved = SavedIds.of(rows);
        String[] ids = new String[1 + saved.length + outside.length];
        System.arraycopy(saved, 0, ids, 1, saved.length);
        Set<String> taken = outside.length == 0 ? Set.of() : new HashSet<>(Arrays.asList(saved));
        for (int i = 0; i < outside.length; i++) {
            String id = HandleBits.text(outside[i]);
            while (taken.contains(id)) {
                id += "~";
            }
            ids[1 + saved.length + i] = id;
        }
        return ids;
    }

    private byte[] file(PrefabForm form) {
        SceneLayout.header(out, hasObjects(form), !collapse.instances().isEmpty());
        unknown(archive.extras(), SceneFormat.FILE_KEYS, (key, value) -> SceneLayout.extra(out, key, value));
        Map<String, Value.Struct> types = new LinkedHashMap<>();
        collapse.declared().forEach(type -> types.put(type.name(), type.toValue()));
        out.object("types", types, (name, type) -> SceneLayout.type(out, name, type));
        if (!archive.globals().isEmpty()) {
            out.open("globals", '{');
            byName(archive.globals()).forEach(global -> component(global, key(global), 0, home));
            out.close('}');
        }
        outside();
        if (form == PrefabForm.CARRIED) {
            templates();
        }
        entities();
        out.close('}');
        out.comments().addFile(archive.extras());
        return out.toFile(names);
    }

    /** What an instance only inherits is for its prefab's file to require. */
    private boolean hasObjects(PrefabForm form) {
        if (collapse.instances().isEmpty() || (archive.hasObjects() && form == PrefabForm.CARRIED)) {
            return archive.hasObjects();
        }
        NamedClasses named = new NamedClasses(names);
        collapse.instances()
                .values()
                .forEach(instance -> instance.changes().forEach(change -> named.add(change.value())));
        if (archive.hasObjects()) {
            archive.globals().forEach(global -> named.add(global.value(0)));
            for (int row = 0; row < rows.count(); row++) {
                if (!collapse.isInherited(row) && !collapse.instances().containsKey(row)) {
                    cells.of(row).forEach(cell -> named.add(cell.value()));
                }
            }
        }
        return named.hasObjects();
    }

    private static void unknown(Value.Struct extras, Set<String> known, BiConsumer<String, Value> member) {
        extras.fields().forEach((key, value) -> {
            if (!known.contains(key) && !key.equals(JsonComment.KEY)) {
                member.accept(key, value);
            }
        });
    }

    private void templates() {
        Map<String, PrefabTemplate> byPath = new TreeMap<>();
        collapse.instances().values().stream()
                .filter(instance -> !instance.template().incomplete())
                .forEach(instance -> byPath.putIfAbsent(instance.path(), instance.template()));
        out.object(SceneFormat.PREFABS, byPath, (path, template) -> out.line(path, template.toValue()));
    }

    private void outside() {
        long[] handles = archive.links().outside();
        if (handles.length > 0) {
            out.open("outside", '{');
            for (int i = 0; i < handles.length; i++) {
                out.line(idByLink[1 + rows.count() + i], Value.of(HandleBits.text(handles[i])));
            }
            out.close('}');
        }
    }

    private String key(ComponentTable table) {
        return keys.computeIfAbsent(table, each -> each.key(names.nameOf(each.type())));
    }

    private List<ComponentTable> byName(List<ComponentTable> tables) {
        List<ComponentTable> sorted = new ArrayList<>(tables);
        sorted.sort(Comparator.comparing(this::key));
        return sorted;
    }

    private void entities() {
        out.open("entities", '[');
        for (int row : rows.preorder()) {
            PrefabCollapser.Instance instance = collapse.instances().get(row);
            if (instance != null) {
                instance(row, instance);
            } else if (!collapse.isInherited(row)) {
                entity(row);
            }
        }
        out.close(']');
    }

    private void head(int row, @Nullable String name) {
        out.open(null, '{');
        out.line("id", Value.of(idByLink[row + 1]));
        if (name != null) {
            out.line("name", Value.of(name));
        }
        if (rows.parents()[row] != 0) {
            out.line("parent", Value.of(idByLink[rows.parents()[row]]));
        }
        EntityOrigin origin = rows.origins()[row];
        if (origin != null) {
            unknown(
                    origin.extras().without(PrefabRootChange.KEY).without(PrefabRootChange.NESTED_KEY),
                    SceneFormat.ENTITY_KEYS,
                    out::line);
            out.comments().addEntity(idByLink[row + 1], origin.extras());
        }
    }

    private void entity(int row) {
        head(row, rows.names()[row]);
        List<ComponentsByRow.Cell> own = cells.of(row);
        own.removeIf(cell -> !collapse.isWritten(cell, row));
        if (!own.isEmpty()) {
            out.open("components", '{');
            own.forEach(cell -> component(cell.table(), key(cell.table()), cell.index(), sourceOf(row)));
            out.close('}');
        }
        out.close('}');
    }

    /** The root's own name and components are written where a plain entity has them. */
    private void instance(int row, PrefabCollapser.Instance instance) {
        String name = null;
        Map<String, Value> components = new TreeMap<>();
        List<PrefabOverride> overrides = new ArrayList<>();
        for (PrefabOverride change : instance.changes()) {
            boolean ofRoot = change.part().equals(instance.template().root());
            if (ofRoot && change.kind() == PrefabOverride.Kind.NAME && change.value() instanceof Value.Text text) {
                name = text.value();
            } else if (ofRoot && change.kind() == PrefabOverride.Kind.COMPONENT) {
                components.put(change.component(), change.value());
            } else {
                overrides.add(change);
            }
            requireReadable(change.component(), change.value(), 1);
        }
        head(row, name);
        out.line("prefab", Value.of(instance.path()));
        // An instance that was read without this key is written without it, so that its file keeps its bytes.
        EntityOrigin origin = rows.origins()[row];
        Value root = origin == null ? Value.of(true) : origin.extras().get(PrefabRootChange.KEY);
        if (!root.isNull()) {
            out.line(
                    PrefabRootChange.KEY,
                    instance.template().isPlaceholder()
                            ? root
                            : Value.of(instance.template().root()));
            Map<String, String> nested = PrefabRootChange.readRoots(
                    origin == null ? Value.ofNull() : origin.extras().get(PrefabRootChange.NESTED_KEY));
            nested.keySet().removeIf(id -> !instance.template().incomplete());
            nested.putAll(collapse.mentionedRoots(row));
            if (!nested.isEmpty()) {
                out.line(PrefabRootChange.NESTED_KEY, PrefabRootChange.writeRoots(nested));
            }
        }
        out.object(
                "components",
                components,
                (key, value) -> SceneLayout.component(
                        out, key, Objects.requireNonNullElse(names.find(key), TypeDef.untyped(key)), value));
        OverrideSyntax.write(out, overrides);
        out.close('}');
    }

    private @Nullable URI sourceOf(int row) {
        EntityOrigin origin = rows.origins()[row];
        return origin == null ? home : origin.load().source();
    }

    private void component(ComponentTable table, String key, int cell, @Nullable URI from) {
        if (FlatComponentWriter.write(out, key, table, cell, idByLink)) {
            return;
        }
        Value value = formatted(table, cell, from);
        requireReadable(key, value, 1);
        SceneLayout.component(out, key, table.type(), value);
    }

    private Value formatted(ComponentTable table, int cell, @Nullable URI from) {
        TypeDef type = table.type();
        Value value = formatter.withIds(type, table.value(cell), from);
        // Sets and maps of references sort by id, so this comes second. A mismatched value was reported on load.
        return type.form() == TypeDef.Form.UNTYPED
                ? value
                : formatter.withoutOpaque(type, names.conform(new Kind.Named(type.name()), value, misfit -> {}));
    }

    /** Refuses what the reader would, so that no save replaces a good file with one that cannot be opened. */
    private void requireReadable(String component, Value value, int depth) {
        if ((value instanceof Value.Items || value instanceof Value.Struct) && depth > limits.nesting()) {
            throw new EcsException(EcsException.Reason.TOO_LARGE, component + ": " + limits.tooDeep());
        }
        if (value instanceof Value.Items list) {
            list.items().forEach(item -> requireReadable(component, item, depth + 1));
        } else if (value instanceof Value.Struct struct) {
            struct.fields().forEach((key, field) -> {
                if (SurrogatePairs.hasLone(key)) {
                    throw new EcsException(
                            EcsException.Reason.BAD_VALUE,
                            component + ": the key " + Value.of(key)
                                    + " holds half a character, which only a pack can store");
                }
                requireReadable(component, field, depth + 1);
            });
        }
    }

    /** Converts values to the form that they have in this file. */
    private final class ValueFormatter extends ReferenceRewriter {
        private @Nullable URI from;
        private boolean linked;

        ValueFormatter(Schema schema) {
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
            return isPlaceholder(field, value) ? null : value;
        }

        @Override
        protected String assetPath(String written) {
            return assetPath(written, from);
        }

        String assetPath(String written, @Nullable URI from) {
            if (from == null && target != null && written.startsWith("file:/")) {
                // A scene that had no file yet could name others only by absolute paths.
                return FileLinks.between(target, written);
            }
            String moved = from == null || target == null ? written : FileLinks.rebase(written, from, target);
            if (moved == null) {
                warnings.accept("asset paths from " + from + " are saved as they are: no relative path leads there");
            }
            return moved == null ? written : moved;
        }
    }
}
