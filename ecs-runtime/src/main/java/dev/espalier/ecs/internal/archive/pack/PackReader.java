package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.Limits;
import dev.espalier.ecs.internal.archive.model.Links;
import dev.espalier.ecs.internal.archive.model.Parsed;
import dev.espalier.ecs.internal.archive.model.Problems;
import dev.espalier.ecs.internal.archive.model.Rows;
import dev.espalier.ecs.internal.archive.model.Table;
import dev.espalier.ecs.internal.archive.model.Types;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a pack, checking every count against the bytes that are left before it allocates for it. */
public final class PackReader {
    private static final long MAX_UNSIGNED = 0xffffffffL;
    private static final Value.Struct NOTHING = Value.struct().build();

    private final Sections sections;
    private final Limits limits;
    private final @Nullable URI source;
    private final Map<String, TypeDef> types = new HashMap<>();

    private PackReader(Sections sections, Limits limits, @Nullable URI source) {
        this.sections = sections;
        this.limits = limits;
        this.source = source;
    }

    /** Stops at the first error, which it both reports and throws. */
    public static Parsed read(byte[] bytes, @Nullable URI source, Limits limits, Problems problems) {
        try {
            Archive archive = new PackReader(new Sections(bytes, problems), limits, source).archive();
            return new Parsed(archive, PackFormat.NAME, PackFormat.VERSION, Parsed.Places.NONE);
        } catch (ValueException e) {
            throw problems.fatal(
                    Reason.BAD_ARCHIVE, Problems.Position.UNKNOWN, "the pack is broken: " + e.getMessage());
        }
    }

    private Archive archive() {
        readTypes(sections.one(PackFormat.TYPES));
        ByteSource entities = sections.one(PackFormat.ENTITIES);
        Rows rows = rows(entities);
        long[] outside = handles(entities, entities.count());
        int highestLink = rows.count() + outside.length;

        Set<List<Value>> seen = new HashSet<>();
        List<Table> pools = new ArrayList<>();
        for (ByteSource in : sections.all(PackFormat.POOL)) {
            TypeDef type = type(in);
            once(seen.add(List.of(Value.of(type.name()))), type, in);
            pools.add(TableCodec.read(type, in, new ValueReader(in, limits, highestLink), rows.count(), highestLink));
        }
        List<Table> globals = new ArrayList<>();
        for (ByteSource in : sections.all(PackFormat.GLOBAL)) {
            TypeDef type = type(in);
            if (type.name().contains("#")) {
                throw in.broken("the type of a global cannot be named " + Value.of(type.name()));
            }
            String name = in.optionalString();
            once(seen.add(List.of(Value.of(type.name()), Value.of(name))), type, in);
            globals.add(Table.global(type, name, new ValueReader(in, limits, highestLink).read()));
        }
        ByteSource extras = sections.optional(PackFormat.EXTRAS);
        Value.Struct unknown =
                extras == null ? NOTHING : unlinked(extras).read().asStruct();
        sections.finish();
        return new Archive(Schema.of(types.values()), rows, new Links(outside, null), pools, globals, unknown);
    }

    private static void once(boolean first, TypeDef type, ByteSource in) {
        if (!first) {
            throw in.broken(type + " is there twice");
        }
    }

    // The caller's nesting limit is for components, not for the descriptions of their types.
    private static ValueReader unlinked(ByteSource in) {
        return new ValueReader(in, Limits.current(), ValueReader.UNLINKED);
    }

    private TypeDef type(ByteSource in) {
        String name = in.string();
        if (!Types.canName(name)) {
            throw in.broken("a component lacks the name of its type");
        }
        TypeDef declared = types.get(name);
        return declared != null ? declared : TypeDef.untyped(name);
    }

    private void readTypes(ByteSource in) {
        ValueReader values = unlinked(in);
        for (int left = in.count(); left > 0; left--) {
            String name = in.string();
            long fingerprint = in.take(Long.BYTES).getLong();
            TypeDef type = TypeDef.of(name, values.read());
            if (Types.fingerprint(type) != fingerprint) {
                throw in.broken("the description of " + name + " does not match its fingerprint");
            }
            once(types.put(name, type) == null, type, in);
        }
    }

    private int entityCount(ByteSource in) {
        int count = in.count();
        if (count > limits.entities()) {
            throw in.tooLarge(limits.tooManyEntities());
        }
        return count;
    }

    private Rows rows(ByteSource in) {
        int count = entityCount(in);
        long[] handles = handles(in, count);
        int[] parents = parents(in, count);
        @Nullable String[] names = names(in, count);
        ByteSource slots = sections.optional(PackFormat.SLOTS);
        SlotTable table = slots == null ? null : slots(slots);
        checkHandles(handles, table, in);
        // An unpack allocates every slot up to the highest, however few are alive.
        if (table == null
                && Arrays.stream(handles).mapToInt(Handles::index).max().orElse(0)
                        >= Math.max(limits.entities(), Limits.current().entities())) {
            throw in.tooLarge(Limits.current().tooManyEntities());
        }
        @Nullable Origin[] origins = new Origin[count];
        ByteSource stored = sections.optional(PackFormat.ORIGINS);
        return new Rows(parents, names, origins, stored == null ? List.of() : origins(stored, origins), handles, table);
    }

    private static int[] parents(ByteSource in, int count) {
        int[] parents = new int[count];
        for (int row = in.repeats(0, count); row < count; row += 1 + in.repeats(0, count - row - 1)) {
            int back = in.upTo(row, "a parent");
            parents[row] = back == 0 ? 0 : row + 1 - back;
        }
        return parents;
    }

    private static @Nullable String[] names(ByteSource in, int count) {
        @Nullable String[] names = new String[count];
        for (int row = in.repeats(0, count); row < count; row += 1 + in.repeats(0, count - row - 1)) {
            names[row] = in.optionalString();
        }
        return names;
    }

    private static long[] handles(ByteSource in, int count) {
        long[] handles = new long[count];
        long slot = -1;
        for (int i = 0; i < count; ) {
            long[] pairs = in.varints(2 * Math.min(count - i, Integer.MAX_VALUE / 2));
            for (int at = 0; at < pairs.length; at += 2) {
                slot += ByteSource.signed(pairs[at]);
                handles[i++] = Handles.of(
                        in.within(slot, MAX_UNSIGNED, "a slot"),
                        in.within(pairs[at + 1], MAX_UNSIGNED, "a generation"));
            }
        }
        return handles;
    }

    private SlotTable slots(ByteSource in) {
        int[] generations = new int[entityCount(in)];
        int first = in.repeats(1, generations.length);
        Arrays.fill(generations, 0, first, 1);
        for (int slot = first; slot < generations.length; ) {
            for (long generation : in.varints(generations.length - slot)) {
                generations[slot++] = in.within(generation, MAX_UNSIGNED, "a generation");
            }
        }
        int[] free = new int[in.within(in.count(), generations.length, "the number of free slots")];
        for (int i = 0; i < free.length; i++) {
            free[i] = in.upTo(generations.length - 1, "a free slot");
        }
        return new SlotTable(generations, free);
    }

    /** Checks that each slot either belongs to exactly one entity, is free, or is exhausted. */
    private static void checkHandles(long[] handles, @Nullable SlotTable table, ByteSource in) {
        int[] generations = table == null ? new int[0] : table.generations();
        boolean[] used = new boolean[generations.length];
        for (long handle : handles) {
            int slot = Handles.index(handle);
            boolean possible = slot >= 0
                    && Handles.generation(handle) != 0
                    && (table == null
                            || (slot < generations.length
                                    && generations[slot] == Handles.generation(handle)
                                    && !used[slot]));
            if (!possible) {
                throw in.broken("the handle " + Handles.text(handle) + " cannot be alive");
            }
            if (table != null) {
                used[slot] = true;
            }
        }
        if (table == null) {
            long[] slots = Arrays.stream(handles).map(Handles::index).sorted().toArray();
            for (int i = 1; i < slots.length; i++) {
                if (slots[i] == slots[i - 1]) {
                    throw in.broken("two entities share the slot " + slots[i]);
                }
            }
            return;
        }
        for (int slot : table.free()) {
            if (used[slot] || generations[slot] == 0) {
                throw in.broken("the slot " + slot + " cannot be free");
            }
            used[slot] = true;
        }
        boolean allUsed = handles.length + table.free().length == used.length;
        for (int slot = 0; !allUsed && slot < used.length; slot++) {
            if (!used[slot] && generations[slot] != 0) {
                throw in.broken("the slot " + slot + " is neither alive nor free");
            }
        }
    }

    private List<Origin.Load> origins(ByteSource in, @Nullable Origin[] origins) {
        List<Origin.Load> loads = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            loads.add(new Origin.Load(in.string(), FileLinks.restore(in.string(), source)));
        }
        ValueReader values = unlinked(in);
        for (int row = 0; row < origins.length; row++) {
            int load = in.upTo(loads.size(), "an entity's load");
            if (load > 0) {
                String id = in.string();
                Value extras = values.optional(0);
                origins[row] = new Origin(loads.get(load - 1), id, extras == null ? NOTHING : extras.asStruct());
            }
        }
        return loads;
    }
}
