package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.model.ReferenceLinks;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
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

    private final PackSections sections;
    private final LoadLimits limits;
    private final @Nullable URI source;
    private final Map<String, TypeDef> types = new HashMap<>();

    private PackReader(PackSections sections, LoadLimits limits, @Nullable URI source) {
        this.sections = sections;
        this.limits = limits;
        this.source = source;
    }

    /** Stops at the first error, which it both reports and throws. */
    public static ParsedArchive read(byte[] bytes, @Nullable URI source, LoadLimits limits, ProblemCollector problems) {
        try {
            Archive archive = new PackReader(new PackSections(bytes, problems), limits, source).archive();
            return new ParsedArchive(archive, PackFormat.NAME, PackFormat.VERSION, ParsedArchive.PositionFinder.NONE);
        } catch (ValueException e) {
            throw problems.fatal(Reason.BAD_ARCHIVE, "the pack is broken: " + e.getMessage());
        }
    }

    private Archive archive() {
        readTypes(sections.one(PackFormat.TYPES));
        ByteReader entities = sections.one(PackFormat.ENTITIES);
        ArchiveRows rows = rows(entities);
        long[] outside = handles(entities, entities.count());
        int highestLink = rows.count() + outside.length;

        Set<List<Value>> seen = new HashSet<>();
        List<ComponentTable> pools = new ArrayList<>();
        for (ByteReader in : sections.all(PackFormat.POOL)) {
            TypeDef type = type(in);
            once(seen.add(List.of(Value.of(type.name()))), type, in);
            pools.add(PackTableCodec.read(
                    type, in, new PackValueReader(in, limits, highestLink), rows.count(), highestLink));
        }
        List<ComponentTable> globals = new ArrayList<>();
        for (ByteReader in : sections.all(PackFormat.GLOBAL)) {
            TypeDef type = type(in);
            if (type.name().contains("#")) {
                throw in.broken("the type of a global cannot be named " + Value.of(type.name()));
            }
            String name = in.optionalString();
            once(seen.add(List.of(Value.of(type.name()), Value.of(name))), type, in);
            globals.add(ComponentTable.global(type, name, new PackValueReader(in, limits, highestLink).read()));
        }
        ByteReader extras = sections.optional(PackFormat.EXTRAS);
        Value.Struct unknown =
                extras == null ? ValueTrees.EMPTY : unlinked(extras).read().asStruct();
        sections.finish();
        return new Archive(Schema.of(types.values()), rows, new ReferenceLinks(outside, null), pools, globals, unknown);
    }

    private static void once(boolean first, TypeDef type, ByteReader in) {
        if (!first) {
            throw in.broken(type + " is there twice");
        }
    }

    // The caller's nesting limit is for components, not for the descriptions of their types.
    private static PackValueReader unlinked(ByteReader in) {
        return new PackValueReader(in, LoadLimits.current(), PackValueReader.UNLINKED);
    }

    private TypeDef type(ByteReader in) {
        String name = in.string();
        if (!ArchiveTypes.canName(name)) {
            throw in.broken("a component lacks the name of its type");
        }
        TypeDef declared = types.get(name);
        return declared != null ? declared : TypeDef.untyped(name);
    }

    private void readTypes(ByteReader in) {
        PackValueReader values = unlinked(in);
        for (int left = in.count(); left > 0; left--) {
            String name = in.string();
            long fingerprint = in.int64();
            TypeDef type = TypeDef.of(name, values.read());
            if (ArchiveTypes.fingerprint(type) != fingerprint) {
                throw in.broken("the description of " + name + " does not match its fingerprint");
            }
            once(types.put(name, type) == null, type, in);
        }
    }

    private int entityCount(ByteReader in) {
        int count = in.count();
        if (count > limits.entities()) {
            throw in.tooLarge(limits.tooManyEntities());
        }
        return count;
    }

    private ArchiveRows rows(ByteReader in) {
        int count = entityCount(in);
        long[] handles = handles(in, count);
        int[] parents = parents(in, count);
        @Nullable String[] names = names(in, count);
        ByteReader slots = sections.optional(PackFormat.SLOTS);
        SlotTable table = slots == null ? null : slots(slots);
        checkHandles(handles, table, in);
        // An unpack allocates every slot up to the highest, however few are alive.
        if (table == null
                && Arrays.stream(handles).mapToInt(HandleBits::index).max().orElse(0)
                        >= Math.max(limits.entities(), LoadLimits.current().entities())) {
            throw in.tooLarge(LoadLimits.current().tooManyEntities());
        }
        @Nullable EntityOrigin[] origins = new EntityOrigin[count];
        ByteReader stored = sections.optional(PackFormat.ORIGINS);
        return new ArchiveRows(
                parents, names, origins, stored == null ? List.of() : origins(stored, origins), handles, table);
    }

    private static int[] parents(ByteReader in, int count) {
        int[] parents = new int[count];
        for (int row = in.repeats(0, count); row < count; row += 1 + in.repeats(0, count - row - 1)) {
            int back = in.upTo(row, "a parent");
            parents[row] = back == 0 ? 0 : row + 1 - back;
        }
        return parents;
    }

    private static @Nullable String[] names(ByteReader in, int count) {
        @Nullable String[] names = new String[count];
        for (int row = in.repeats(0, count); row < count; row += 1 + in.repeats(0, count - row - 1)) {
            names[row] = in.optionalString();
        }
        return names;
    }

    private static long[] handles(ByteReader in, int count) {
        long[] handles = new long[count];
        long slot = -1;
        for (int i = 0; i < count; ) {
            long[] pairs = in.varints(2 * Math.min(count - i, Integer.MAX_VALUE / 2));
            for (int at = 0; at < pairs.length; at += 2) {
                slot += ByteReader.signed(pairs[at]);
                handles[i++] = HandleBits.of(
                        in.within(slot, MAX_UNSIGNED, "a slot"),
                        in.within(pairs[at + 1], MAX_UNSIGNED, "a generation"));
            }
        }
        return handles;
    }

    private SlotTable slots(ByteReader in) {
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
    private static void checkHandles(long[] handles, @Nullable SlotTable table, ByteReader in) {
        int[] generations = table == null ? new int[0] : table.generations();
        boolean[] used = new boolean[generations.length];
        for (long handle : handles) {
            int slot = HandleBits.index(handle);
            boolean possible = slot >= 0
                    && HandleBits.generation(handle) != 0
                    && (table == null
                            || (slot < generations.length
                                    && generations[slot] == HandleBits.generation(handle)
                                    && !used[slot]));
            if (!possible) {
                throw in.broken("the handle " + HandleBits.text(handle) + " cannot be alive");
            }
            if (table != null) {
                used[slot] = true;
            }
        }
        if (table == null) {
            long[] slots =
                    Arrays.stream(handles).map(HandleBits::index).sorted().toArray();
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

    private List<EntityOrigin.Load> origins(ByteReader in, @Nullable EntityOrigin[] origins) {
        List<EntityOrigin.Load> loads = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            loads.add(new EntityOrigin.Load(in.string(), FileLinks.restore(in.string(), source)));
        }
        PackValueReader values = unlinked(in);
        for (int row = 0; row < origins.length; row++) {
            int load = in.upTo(loads.size(), "an entity's load");
            if (load > 0) {
                String id = in.string();
                Value extras = values.optional(0);
                origins[row] = new EntityOrigin(
                        loads.get(load - 1), id, extras == null ? ValueTrees.EMPTY : extras.asStruct());
            }
        }
        return loads;
    }
}
