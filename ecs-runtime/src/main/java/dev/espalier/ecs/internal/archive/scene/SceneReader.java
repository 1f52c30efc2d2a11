package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.archive.comments.SceneComments;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.model.ReferenceLinks;
import dev.espalier.ecs.internal.archive.model.UnresolvedConflicts;
import dev.espalier.ecs.internal.archive.scene.SceneSyntax.Entry;
import dev.espalier.ecs.internal.archive.scene.SceneSyntax.Member;
import dev.espalier.ecs.internal.archive.scene.SceneSyntax.Placed;
import dev.espalier.ecs.internal.core.hierarchy.ParentLinks;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a scene. Structural errors are reported and then repaired, so that one pass finds them all; the caller must
 * refuse a scene that has any. Values are checked later, against the types of the world that they go into.
 */
public final class SceneReader {

    private final SceneText text;
    private final SceneSyntax syntax;
    private final ProblemCollector problems;
    private final Map<String, Integer> links = new HashMap<>();
    private final IdentityHashMap<ComponentTable, int[]> offsets = new IdentityHashMap<>();

    /** The types that the file itself declares. Its names mean these first, whatever its prefabs declare. */
    private Schema own = PrefabTemplate.NO_TYPES;

    private SceneReader(SceneText text, SceneSyntax syntax, ProblemCollector problems) {
        this.text = text;
        this.syntax = syntax;
        this.problems = problems;
    }

    public static ParsedArchive read(
            byte[] bytes, @Nullable URI source, LoadLimits limits, ProblemCollector problems, PrefabFinder prefabs) {
        SceneText text = SceneText.decode(bytes, problems);
        SceneSyntax syntax = SceneSyntax.parse(text, limits, problems);
        SceneReader reader = new SceneReader(text, syntax, problems);
        if (text.hasComments()) {
            syntax.keep(SceneComments.read(text.toString()));
        }
        Archive archive = reader.archive(new EntityOrigin.Load("", source), limits, prefabs);
        IdentityHashMap<ComponentTable, int[]> offsets = reader.offsets;
        int end = syntax.end;
        boolean whole = prefabs.paths().isEmpty() || syntax.header.containsKey(SceneFormat.PREFAB_FILES);
        return new ParsedArchive(
                archive,
                SceneFormat.NAME,
                SceneFormat.VERSION,
                (table, cell, path) -> text.position(Objects.requireNonNull(offsets.get(table))[cell], path),
                whole ? () -> bytes : () -> withFiles(text, end, prefabs));
    }

    /** The files go after the entities and on their last line, so that every message still names the right place. */
    private static byte[] withFiles(SceneText text, int end, PrefabFinder prefabs) {
        return new StringBuilder(text.toString())
                .insert(end, ", " + Value.of(SceneFormat.PREFAB_FILES) + ": " + prefabs.texts())
                .toString()
                .getBytes(StandardCharsets.UTF_8);
    }

    private void carried(String key, BiConsumer<String, Value> taker) {
        Placed all = header(key);
        try {
            (all.value().isNull() ? ValueTrees.EMPTY : all.value().asStruct())
                    .fields()
                    .forEach(taker);
        } catch (ValueException e) {
            error(all.offset(), null, key + ": " + e.getMessage());
        }
    }

    private Archive archive(EntityOrigin.Load load, LoadLimits limits, PrefabFinder prefabs) {
        checkHeader();
        offsets.put(
                UnresolvedConflicts.LIST,
                new int[] {header(UnresolvedConflicts.KEY).offset()});
        own = types();
        carried(SceneFormat.PREFABS, (path, template) -> prefabs.carry(path, PrefabTemplate.of(template)));
        carried(SceneFormat.PREFAB_FILES, (path, file) -> prefabs.carry(path, file.asText()));
        Schema types = own;
        if (!syntax.entries.stream()
                .allMatch(entry -> entry.member("prefab").value().isNull())) {
            InheritedIds ids = new InheritedIds(syntax.entries, syntax.globals);
            PrefabExpander expansion = new PrefabExpander(text, own, ids, prefabs, limits, problems);
            types = expansion.expand(syntax.entries, syntax.globals);
            own = expansion.ownTypes();
        }
        ArchiveRows rows = rows(load);
        Value.Struct.Builder extras = Value.struct();
        syntax.header.forEach((key, placed) -> {
            if (!SceneFormat.FILE_KEYS.contains(key)) {
                extras.put(key, placed.value());
            }
        });
        return new Archive(
                types,
                rows,
                new ReferenceLinks(outside(rows.count()), links),
                pools(types, rows),
                globals(types),
                extras.build());
    }

    private Placed header(String key) {
        return syntax.header.getOrDefault(key, new Placed(Value.ofNull(), 0));
    }

    private void refuseUnless(boolean holds, Reason reason, Placed where, String message) {
        if (!holds) {
            throw problems.fatal(reason, text.position(where.offset()), message);
        }
    }

    private void error(int offset, @Nullable String entity, String message) {
        problems.error(() -> text.position(offset), entity, message);
    }

    private void checkHeader() {
        Placed format = header("format");
        refuseUnless(
                format.value().equals(Value.of(SceneFormat.MARK)),
                Reason.BAD_ARCHIVE,
                format,
                "this JSON is not a scene: it lacks \"format\": \"" + SceneFormat.MARK + "\"");
        Placed version = header("version");
        double number = version.value() instanceof Num
                ? Double.parseDouble(version.value().toString())
                : 0;
        refuseUnless(
                number <= SceneFormat.VERSION,
                Reason.TOO_NEW,
                version,
                "the scene has format version " + version.value() + ", which is newer than this release reads ("
                        + SceneFormat.VERSION + "); update Espalier");
        refuseUnless(
                number == SceneFormat.VERSION,
                Reason.BAD_ARCHIVE,
                version,
                "\"version\" must be the number " + SceneFormat.VERSION + ", found " + version.value());
        Placed requires = header("requires");
        if (!requires.value().isNull()) {
            refuseUnless(
                    requires.value() instanceof Value.Items,
                    Reason.BAD_ARCHIVE,
                    requires,
                    "\"requires\" must be a list");
            refuseUnless(
                    requires.value().asList().stream()
                            .allMatch(List.of(Value.of(SceneFormat.OBJECTS), Value.of(SceneFormat.PREFABS))::contains),
                    Reason.TOO_NEW,
                    requires,
                    "the scene requires " + requires.value() + ", which this release lacks; update Espalier");
        }
    }

    private Schema types() {
        List<TypeDef> types = new ArrayList<>();
        for (Member member : syntax.types) {
            try {
                types.add(TypeDef.of(member.key(), member.value()));
            } catch (ValueException e) {
                problems.error(
                        () -> text.position(member.offset(), e.path()),
                        null,
                        "the type " + member.key() + ": " + e.getMessage());
            }
        }
        return Schema.of(types);
    }

    private ArchiveRows rows(EntityOrigin.Load load) {
        int count = syntax.entries.size();
        ArchiveRows rows = new ArchiveRows(
                new int[count],
                new String[count],
                new EntityOrigin[count],
                count == 0 ? List.of() : List.of(load),
                null,
                null);
        for (int row = 0; row < count; row++) {
            Entry entry = syntax.entries.get(row);
            Member id = entry.member("id");
            Member name = entry.member("name");
            rows.names()[row] = textOf(name, rows, row);
            String key = textOf(id, rows, row);
            if (id.value().isNull()) {
                error(entry.offset(), rows.describe(row), "an entity needs an \"id\"");
            } else if (key != null) {
                rows.origins()[row] = new EntityOrigin(load, key, extras(entry));
                Integer first = links.putIfAbsent(key, row + 1);
                if (first != null) {
                    int line = text.position(
                                    syntax.entries.get(first - 1).member("id").offset())
                            .line();
                    error(
                            id.offset(),
                            rows.describe(row),
                            "duplicate id " + id.value() + ", first used on line " + line);
                }
            }
        }
        for (int row = 0; row < count; row++) {
            Member parent = syntax.entries.get(row).member("parent");
            String id = parent.value() instanceof Value.Ref ref ? ref.target() : textOf(parent, rows, row);
            rows.parents()[row] = id == null ? 0 : links.getOrDefault(id, 0);
            if (id != null && rows.parents()[row] == 0) {
                error(parent.offset(), rows.describe(row), "missing parent: no entity has the id " + Value.of(id));
            }
        }
        if (!rows.hasParentsFirst()) {
            breakCycles(rows);
        }
        return rows;
    }

    private @Nullable String textOf(Member member, ArchiveRows rows, int row) {
        if (member.value() instanceof Value.Text string) {
            return string.value();
        }
        if (!member.value().isNull()) {
            String problem =
                    ValueException.expected("text in quotes", member.value()).problem();
            error(member.offset(), rows.describe(row), member.key() + ": " + problem);
        }
        return null;
    }

    private static Value.Struct extras(Entry entry) {
        Value.Struct.Builder extras = null;
        for (Member member : entry.members()) {
            if (!SceneFormat.ENTITY_KEYS.contains(member.key())) {
                extras = (extras == null ? Value.struct() : extras).put(member.key(), member.value());
            }
        }
        return extras == null ? ValueTrees.EMPTY : extras.build();
    }

    private void breakCycles(ArchiveRows rows) {
        int[] parents = rows.parents();
        List<Integer> all = IntStream.range(0, parents.length).boxed().toList();
        for (List<Integer> cycle : ParentLinks.cycles(all, row -> parents[row] == 0 ? null : parents[row] - 1)) {
            int row = cycle.get(0);
            String why = cycle.size() == 1
                    ? "it is its own parent"
                    : "its parent " + rows.describe(cycle.get(1)) + " is also below it";
            error(syntax.entries.get(row).member("parent").offset(), rows.describe(row), "parent cycle: " + why);
            parents[row] = 0;
        }
    }

    private long[] outside(int rows) {
        Placed placed = header("outside");
        List<Long> handles = new ArrayList<>();
        try {
            Value.Struct all =
                    placed.value().isNull() ? ValueTrees.EMPTY : placed.value().asStruct();
            all.fields().forEach((id, handle) -> {
                if (links.putIfAbsent(id, rows + handles.size() + 1) == null) {
                    handles.add(HandleBits.parse(handle.asText()));
                }
            });
        } catch (ValueException e) {
            error(placed.offset(), null, "outside: " + e.getMessage());
        }
        return handles.stream().mapToLong(Long::longValue).toArray();
    }

    private @Nullable TypeDef typeOf(Schema types, String name, Member member, @Nullable String entity) {
        List<TypeDef> found = (own.candidates(name).isEmpty() ? types : own).candidates(name);
        if (!ArchiveTypes.canName(name) || found.size() > 1) {
            error(
                    member.offset(),
                    entity,
                    !ArchiveTypes.canName(name)
                            ? "a component needs the name of its type"
                            : Value.of(name) + " could be any of " + found + "; use the full name");
            return null;
        }
        return found.isEmpty() ? TypeDef.untyped(name) : found.get(0);
    }

    private List<ComponentTable> pools(Schema types, ArchiveRows rows) {
        record Cells(TypeDef type, List<Integer> rows, List<Member> members) {}
        Map<String, Cells> byName = new TreeMap<>();
        Map<String, Cells> byKey = new HashMap<>();
        for (int row = 0; row < rows.count(); row++) {
            for (Member member : syntax.entries.get(row).components()) {
                Cells cells = byKey.get(member.key());
                if (cells == null) {
                    TypeDef type = typeOf(types, member.key(), member, rows.describe(row));
                    if (type == null) {
                        continue;
                    }
                    cells = byName.computeIfAbsent(
                            type.name(), name -> new Cells(type, new ArrayList<>(), new ArrayList<>()));
                    byKey.put(member.key(), cells);
                }
                if (!cells.rows().isEmpty() && cells.rows().get(cells.rows().size() - 1) == row) {
                    error(member.offset(), rows.describe(row), "it has " + cells.type() + " twice");
                } else {
                    cells.rows().add(row);
                    cells.members().add(member);
                }
            }
        }
        List<ComponentTable> tables = new ArrayList<>();
        for (Cells cells : byName.values()) {
            ComponentTable table = new ComponentTable(
                    cells.type(),
                    null,
                    cells.rows().stream().mapToInt(Integer::intValue).toArray(),
                    false,
                    null,
                    cells.members().stream().map(Member::value).toArray(Value[]::new));
            offsets.put(table, cells.members().stream().mapToInt(Member::offset).toArray());
            tables.add(table);
        }
        return tables;
    }

    private List<ComponentTable> globals(Schema types) {
        List<ComponentTable> tables = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Member member : syntax.globals) {
            int mark = member.key().indexOf('#');
            TypeDef type = typeOf(types, mark < 0 ? member.key() : member.key().substring(0, mark), member, null);
            if (type != null) {
                ComponentTable table = ComponentTable.global(
                        type, mark < 0 ? null : member.key().substring(mark + 1), member.value());
                if (seen.add(table.key(type.name()))) {
                    offsets.put(table, new int[] {member.offset()});
                    tables.add(table);
                } else {
                    error(member.offset(), null, "the global " + table.key(type.name()) + " is there twice");
                }
            }
        }
        return tables;
    }
}
