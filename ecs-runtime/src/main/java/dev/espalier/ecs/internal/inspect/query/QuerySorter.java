package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.PrimitiveFieldReader;
import dev.espalier.ecs.internal.inspect.protocol.QuerySyntaxException;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Sorts a query's matches. It gathers their keys on the world's thread, and sorts them on another. */
final class QuerySorter {
    // Chunks, because doubling one array of a million keys would take more than a frame's budget.
    private static final int CHUNK = 4096;

    /** Each pruning costs the scan a frame, so a large heap holds more keys between two. */
    private static final long KEYS_BETWEEN_PRUNINGS =
            Math.max(CHUNK, Runtime.getRuntime().maxMemory() >> 13);

    private static final double EXACT_BELOW = 0x1p53;
    private static final int BYTES_A_KEY = 96;

    private static final class Chunk {
        final long[] entities = new long[CHUNK];
        final List<@Nullable Value> keys = new ArrayList<>(CHUNK);
    }

    private enum Rank {
        NUMBER,
        TEXT,
        MISSING
    }

    private record Keyed(long entity, Rank rank, double number, String text) {}

    /** Takes the keys of some matches. */
    @FunctionalInterface
    interface Gatherer {
        void add(SlotBlock block, long matches);
    }

    private final String text;
    private final boolean descending;
    private final QuerySubject subject;
    private final List<Chunk> chunks = new ArrayList<>();
    private final RadixPageSelector primitives;
    private final int offset;
    private final int limit;
    private Kind kind = Kind.Scalar.STRING;
    private List<String> constants = List.of();
    private int size;

    /** The smallest keys of the chunks so far, in order, and only as many as a page can reach. */
    private List<Keyed> least = List.of();

    /** The bytes charged to the memory budget for the keys in the chunks and in {@link #least}. */
    private long charged;

    /** Chosen before the first key and kept, since keys of the fast and the general form cannot be compared. */
    private boolean fast;

    private QuerySorter(String text, int offset, int limit) {
        this.offset = offset;
        this.limit = limit;
        primitives = new RadixPageSelector((long) offset + limit);
        this.text = text;
        this.descending = text.startsWith("-");
        this.subject = explained(text, () -> QueryParser.subject(text, text.startsWith("-") ? 1 : 0));
    }

    /** Returns null if the order is the scan's own, which needs no sorting. */
    static @Nullable QuerySorter parse(String text, int offset, int limit) {
        return text.isBlank() || text.equals(QuerySubject.ENTITY) ? null : new QuerySorter(text, offset, limit);
    }

    /** Says that an error is in the sort text, so that its column is not mistaken for one in the query. */
    private static <T> T explained(String text, Supplier<T> work) {
        try {
            return work.get();
        } catch (EcsException e) {
            String problem = e.getCause() instanceof QuerySyntaxException cause ? cause.getMessage() : e.getMessage();
            throw new EcsException(EcsException.Reason.BAD_QUERY, "cannot sort by " + Value.of(text) + ": " + problem);
        }
    }

    QuerySubject subject() {
        return subject;
    }

    /** The result is valid for as long as the plan is. */
    Gatherer gatherer(QueryPlan plan, HierarchyAccess tree) {
        if (subject.is(QuerySubject.NAME)) {
            return byValue(entity -> Value.of(tree.name(entity)));
        }
        if (subject.is(QuerySubject.ENTITY)) {
            return (block, matches) -> {
                for (long rest = matches; rest != 0; rest &= rest - 1) {
                    addPrimitive(block.firstSlotOf(rest), block, rest);
                }
            };
        }
        if (subject.global() != null) {
            throw new EcsException(
                    EcsException.Reason.BAD_QUERY,
                    "cannot sort by " + Value.of(text) + ": a global is the same for all");
        }
        QueryField field = explained(text, () -> plan.field(subject));
        kind = field.kind();
        constants = field.constants();
        PoolAccess pool = plan.pool(field.type());
        PrimitiveFieldReader reader = pool == null ? null : plan.reader(pool, field);
        if (primitives.size() == 0 && size == 0 && least.isEmpty()) {
            fast = reader != null;
        }
        if (pool != null && !fast) {
            return byValue(entity -> pool.has(entity) ? field.read(pool, entity) : null);
        }
        Gatherer missing = byValue(entity -> null);
        if (pool == null || reader == null) {
            return missing;
        }
        return (block, matches) -> {
            long read = reader.read(block.word(), matches & pool.word(block.word()));
            int next = 0;
            if (reader.type() == String.class) {
                for (long rest = read; rest != 0; rest &= rest - 1) {
                    add(block.firstOf(rest), reader.valueAt(next++));
                }
            } else if (wantsAny(reader.keys(), Long.bitCount(read))) {
                for (long rest = read; rest != 0; rest &= rest - 1) {
                    addPrimitive(reader.keys()[next++], block, rest);
                }
            }
            missing.add(block, matches & ~read);
        };
    }

    /** Once a few blocks have set a bound, most blocks have no key that could be on one of the first pages. */
    private boolean wantsAny(long[] keys, int count) {
        long flip = descending ? -1 : 0;
        for (int i = 0; i < count; i++) {
            if (primitives.wants(keys[i] ^ flip)) {
                return true;
            }
        }
        return false;
    }

    private Gatherer byValue(LongFunction<@Nullable Value> keys) {
        return (block, matches) -> {
            for (long rest = matches; rest != 0; rest &= rest - 1) {
                long entity = block.firstOf(rest);
                add(entity, keys.apply(entity));
            }
        };
    }

    private void addPrimitive(long key, SlotBlock block, long slots) {
        long directed = descending ? ~key : key;
        if (primitives.wants(directed)) {
            primitives.add(directed, block.firstOf(slots));
        }
    }

    private void add(long entity, @Nullable Value key) {
        if (HeapBudget.isActive()) {
            // A string is the game's own. Anything else may be a copy, and is compared as text.
            charge(
                    key instanceof Value.Items || key instanceof Value.Struct
                            ? ValueSize.ofTree(key) + ValueSize.ofText(key)
                            : BYTES_A_KEY);
        }
        if (size % CHUNK == 0) {
            chunks.add(new Chunk());
        }
        Chunk chunk = chunks.get(size / CHUNK);
        chunk.entities[size++ % CHUNK] = entity;
        chunk.keys.add(key);
    }

    private void charge(long bytes) {
        HeapBudget.charge(bytes);
        charged += bytes;
    }

    /** Whether so many keys have come that {@link #prune} would drop most of them. */
    boolean needsPruning() {
        return size > Math.max(KEYS_BETWEEN_PRUNINGS, (long) offset + limit);
    }

    /** Sorts the keys so far, and drops those that cannot be on the page. Off the world's thread. */
    void prune() {
        List<Keyed> all = new ArrayList<>(least);
        for (int i = 0; i < size; i++) {
            Chunk chunk = chunks.get(i / CHUNK);
            all.add(keyed(chunk.entities[i % CHUNK], chunk.keys.get(i % CHUNK)));
        }
        chunks.clear();
        size = 0;
        Comparator<Keyed> order = QuerySorter::compare;
        Comparator<Keyed> missingLast = (a, b) -> Boolean.compare(a.rank == Rank.MISSING, b.rank == Rank.MISSING);
        all.sort(missingLast.thenComparing(descending ? order.reversed() : order));
        least = List.copyOf(all.subList(0, (int) Math.min((long) offset + limit, all.size())));
        charge(-charged * (all.size() - least.size()) / Math.max(1, all.size()));
    }

    /** The page of the order. Ties stay in slot order, and entities with no key come last, in either direction. */
    long[] page() {
        long[] first = primitives.page(offset, limit).toArray();
        return first.length == limit
                ? first
                : LongStream.concat(
                                Arrays.stream(first),
                                pageOfValues(Math.max(0, offset - primitives.size()), limit - first.length))
                        .toArray();
    }

    private LongStream pageOfValues(int from, int count) {
        prune();
        return least.stream().skip(from).limit(count).mapToLong(Keyed::entity);
    }

    private Keyed keyed(long entity, @Nullable Value key) {
        if (key == null || key.isNull()) {
            return new Keyed(entity, Rank.MISSING, 0, "");
        }
        if (key instanceof Value.Ref ref) {
            return new Keyed(entity, Rank.NUMBER, HandleBits.index(HandleBits.parse(ref.target())), "");
        }
        if (key instanceof Value.Text name && constants.contains(name.value())) {
            return new Keyed(entity, Rank.NUMBER, constants.indexOf(name.value()), "");
        }
        if (key instanceof Num || (kind != Kind.Scalar.STRING && NumberComparisons.isNumber(key))) {
            String spelling = NumberComparisons.numberText(key);
            double number = Double.parseDouble(spelling);
            boolean rounded = Double.isFinite(number) && Math.abs(number) >= EXACT_BELOW;
            return new Keyed(entity, Rank.NUMBER, number, rounded ? spelling : "");
        }
        return new Keyed(entity, Rank.TEXT, 0, FieldComparisons.textOf(key));
    }

    private static int compare(Keyed a, Keyed b) {
        if (a.rank != b.rank) {
            return a.rank.compareTo(b.rank);
        }
        if (a.rank != Rank.NUMBER) {
            return FieldComparisons.compare(a.text, b.text);
        }
        int order = Double.compare(a.number, b.number);
        return order != 0 ? order : NumberComparisons.breakTie(a.text, b.text);
    }
}
