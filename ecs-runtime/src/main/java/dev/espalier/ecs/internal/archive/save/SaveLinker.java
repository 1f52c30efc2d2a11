package dev.espalier.ecs.internal.archive.save;

import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.archive.model.ArchiveColumn;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.HandleIndex;
import dev.espalier.ecs.internal.archive.model.ReferenceLinks;
import dev.espalier.ecs.internal.archive.model.ReferenceRewriter;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns copied pools into tables: handles become links, and what cannot be saved is left out and reported. */
final class SaveLinker extends ReferenceRewriter {
    private final Schema schema;
    private final ArchiveRows rows;
    private final HandleIndex index;
    private final int[] generations;
    private final BitSet free = new BitSet();
    private final Rules rules;
    private final UsedSubtypes subtypes;

    private boolean hasObjects;

    private final Map<Long, Integer> kept = new LinkedHashMap<>();
    private final Set<Long> outside = new LinkedHashSet<>();
    private final Map<String, Loss> losses = new LinkedHashMap<>();

    private String component = "";
    private boolean hasClass;
    private boolean ofFeature;
    private int row;

    /**
     * The rules for a reference to an entity that is not saved.
     *
     * @param keepOutside one to a live entity is kept, for a paste into the same world
     * @param whole a whole pack keeps the generations, so a stale handle is just as stale after an unpack
     * @param game in a game any other stale one stays a handle that is not alive; in an open file it becomes null
     */
    record Rules(boolean keepOutside, boolean pack, boolean whole, boolean game) {}

    /** The first of the losses of one kind in one field, and how many there are. */
    private static final class Loss {
        final String first;
        int count;

        Loss(String first) {
            this.first = first;
        }
    }

    SaveLinker(Schema schema, ArchiveRows rows, HandleIndex index, SlotTable slots, Rules rules) {
        super(schema);
        this.schema = schema;
        this.rows = rows;
        this.index = index;
        this.generations = slots.generations();
        this.rules = rules;
        this.subtypes = new UsedSubtypes(schema);
        Arrays.stream(slots.free()).forEach(free::set);
    }

    /** The handles that links beyond the rows refer to. */
    long[] kept() {
        return kept.keySet().stream().mapToLong(Long::longValue).toArray();
    }

    UsedSubtypes subtypes() {
        return subtypes;
    }

    /** Whether anything was found that a release without subclasses and shared objects would misread. */
    boolean hasObjects() {
        return hasObjects;
    }

    @Override
    protected void onObject(@Nullable TypeDef declared, Value.Struct value) {
        boolean named = value.get(ValueTrees.TYPE) instanceof Value.Text name && subtypes.add(declared, name.value());
        hasObjects |= named || value.has(ValueTrees.SHARED) || value.has(ValueTrees.ENTITY);
    }

    @Override
    protected LinkTarget levelLink(LinkTarget written) {
        hasObjects = true;
        return written;
    }

    List<Long> outside() {
        return List.copyOf(outside);
    }

    List<String> warnings() {
        return losses.values().stream()
                .map(loss -> loss.first + (loss.count == 1 ? "" : " (and " + (loss.count - 1) + " more like it)"))
                .toList();
    }

    ComponentTable global(PoolCopy copy) {
        start(copy);
        row = ComponentTable.GLOBAL;
        return ComponentTable.global(copy.type(), copy.globalName(), whole(copy, 0));
    }

    ComponentTable pool(PoolCopy copy) {
        start(copy);
        int[] members = index.rowsAt(copy.slots());
        List<ArchiveColumn> fields = copy.fields();
        Value[] values = copy.values();
        @Nullable Value[] rest = null;
        if (fields == null) {
            if (copy.type().form() != TypeDef.Form.STRUCT
                    || !Arrays.stream(values)
                            .allMatch(value -> value instanceof Value.Struct struct
                                    && !struct.has(ValueTrees.OPAQUE)
                                    && !struct.has(ValueTrees.TYPE))) {
                Value[] wholes = new Value[members.length];
                for (int cell = 0; cell < wholes.length; cell++) {
                    row = members[cell];
                    wholes[cell] = whole(copy, cell);
                }
                return new ComponentTable(copy.type(), null, members, copy.sorted(), null, wholes);
            }
            fields = copy.type().fields().stream()
                    .map(field -> toColumns(field, values))
                    .toList();
        }
        List<ArchiveColumn> linked = new ArrayList<>();
        for (int f = 0; f < fields.size(); f++) {
            linked.add(column(copy.type().fields().get(f), fields.get(f), members));
        }
        for (int cell = 0; cell < values.length; cell++) {
            Value.Struct undeclared = undeclared(copy.type(), values[cell].asStruct());
            if (undeclared != null) {
                row = members[cell];
                rest = rest == null ? new Value[members.length] : rest;
                rest[cell] = component(copy.type(), undeclared);
                hasObjects |= undeclared.has(ValueTrees.OBJECTS);
            }
        }
        return new ComponentTable(copy.type(), null, members, copy.sorted(), linked, rest);
    }

    private static ArchiveColumn toColumns(FieldDef field, Value[] components) {
        return new ArchiveColumn.Values(Arrays.stream(components)
                .map(component -> component.asStruct().fields().get(field.name()))
                .toArray(Value[]::new));
    }

    /** The fields of a component that its type lacks, or null. */
    private static Value.@Nullable Struct undeclared(TypeDef type, Value.Struct component) {
        Value.Struct.Builder rest = null;
        for (Map.Entry<String, Value> field : component.fields().entrySet()) {
            if (type.field(field.getKey()) == null) {
                rest = (rest == null ? Value.struct() : rest).put(field.getKey(), field.getValue());
            }
        }
        return rest == null ? null : rest.build();
    }

    private void start(PoolCopy copy) {
        component = schema.nameOf(copy.type());
        hasClass = copy.hasClass();
        // Pairs and prefab links take null to mean that their target is gone.
        ofFeature = TypeNames.PREFAB_INSTANCE.equals(copy.type().name())
                || TypeNames.RELATION_PAIRS.equals(copy.type().name());
    }

    private Value whole(PoolCopy copy, int cell) {
        Value value = component(copy.type(), copy.values()[cell]);
        return value.isNull() && !copy.values()[cell].isNull() && hasClass
                ? component(
                        copy.type(), schema.defaultOf(new Kind.Named(copy.type().name())))
                : value;
    }

    /** This is a separate loop for speed, since nearly every reference leads to a row. */
    private static int nextUnlinked(int[] links, int from) {
        int cell = from;
        while (cell < links.length && links[cell] != 0) {
            cell++;
        }
        return cell;
    }

    private ArchiveColumn column(FieldDef field, ArchiveColumn column, int[] members) {
        if (column instanceof ArchiveColumn.Longs handles && handles.kind() == Kind.Scalar.ENTITY) {
            int[] links = index.links(handles.cells());
            Supplier<FieldPath> path = () -> FieldPath.root().key(field.name());
            @Nullable Value[] absent = null;
            for (int cell = nextUnlinked(links, 0); cell < links.length; cell = nextUnlinked(links, cell + 1)) {
                long handle = handles.cells()[cell];
                if (handle != HandleBits.NONE) {
                    row = members[cell];
                    Value marker = absent(handle);
                    if (marker == null) {
                        links[cell] = link(handle, path);
                    } else {
                        absent = absent != null ? absent : new Value[links.length];
                        absent[cell] = marker;
                    }
                }
            }
            for (int cell = 0; absent != null && cell < links.length; cell++) {
                absent[cell] = absent[cell] != null ? absent[cell] : ReferenceLinks.ref(links[cell]);
            }
            return absent != null
                    ? new ArchiveColumn.Values(absent)
                    : new ArchiveColumn.Ints(Kind.Scalar.ENTITY, links);
        }
        if (column instanceof ArchiveColumn.Values values) {
            @Nullable Value[] cells = new Value[members.length];
            for (int cell = 0; cell < cells.length; cell++) {
                row = members[cell];
                Value value = values.get(cell);
                cells[cell] = value == null ? null : field(field, value);
            }
            return ArchiveColumn.of(field.kind(), cells);
        }
        return column;
    }

    @Override
    protected Value reference(String target) {
        long handle = HandleBits.parse(target);
        Value marker = handle == HandleBits.NONE || index.link(handle) != 0 ? null : absent(handle);
        return marker != null ? marker : ReferenceLinks.ref(link(handle, this::path));
    }

    private boolean isIssued(long handle) {
        return handle != HandleBits.NONE
                && HandleBits.index(handle) >= 0
                && HandleBits.index(handle) < generations.length;
    }

    private boolean isAlive(long handle) {
        return isIssued(handle)
                && generations[HandleBits.index(handle)] == HandleBits.generation(handle)
                && !free.get(HandleBits.index(handle));
    }

    private boolean keepsStale(long handle) {
        return rules.pack() && rules.whole() && isIssued(handle);
    }

    /** The value for no entity or a destroyed one, where a link cannot express it. */
    private @Nullable Value absent(long handle) {
        if (handle == PoolCopy.NO_ENTITY) {
            hasObjects = true;
            return rules.pack() ? null : ValueTrees.NO_ENTITY;
        }
        if (!rules.game() || isAlive(handle) || keepsStale(handle) || ofFeature) {
            return null;
        }
        hasObjects = true;
        return ValueTrees.deadEntity(handle);
    }

    private int link(long handle, Supplier<FieldPath> path) {
        int link = index.link(handle);
        if (link != 0) {
            return link;
        }
        if (handle == PoolCopy.NO_ENTITY) {
            return kept.computeIfAbsent(HandleBits.NONE, first -> rows.count() + kept.size() + 1);
        }
        boolean alive = isAlive(handle);
        if (alive) {
            outside.add(handle);
        }
        if (alive ? rules.keepOutside() : keepsStale(handle)) {
            return kept.computeIfAbsent(handle, first -> rows.count() + kept.size() + 1);
        }
        String fate = alive ? "is not in the archive" : "is no longer alive";
        lose(path.get(), fate, () -> "refers to " + HandleBits.text(handle) + ", which " + fate + "; saved as null");
        return 0;
    }

    @Override
    protected @Nullable Value opaque(@Nullable FieldDef field, Value value) {
        if (ValueTrees.holdsHole(value)) {
            hasObjects = true;
            return value;
        }
        if (!hasClass) {
            return isPlaceholder(field, value) ? null : value;
        }
        if (ValueTrees.holdsOpaque(value)) {
            String text =
                    value instanceof Value.Struct struct && struct.get(ValueTrees.OPAQUE) instanceof Value.Text shown
                            ? shown.value()
                            : "";
            String what = field != null && KindQueries.isOpaque(field.kind())
                    ? field.kind().toString()
                    : text;
            lose(path(), "opaque", () -> "is not saved (" + what + "); it loads as its default");
        }
        return null;
    }

    private void lose(FieldPath path, String kind, Supplier<String> what) {
        String key = component + " " + path.prefix(Math.min(1, path.steps().size())) + " " + kind;
        Loss loss = losses.computeIfAbsent(key, first -> {
            String owner = row == ComponentTable.GLOBAL ? "globals" : rows.describe(row);
            return new Loss(owner + ": " + ValueTrees.place(component, path) + " " + what.get());
        });
        loss.count++;
    }
}
