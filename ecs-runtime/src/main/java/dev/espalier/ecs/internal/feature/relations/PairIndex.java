package dev.espalier.ecs.internal.feature.relations;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.core.index.IndexWatchers;
import dev.espalier.ecs.internal.core.index.SlotIndex;
import dev.espalier.ecs.internal.core.index.SparseSlotSet;
import dev.espalier.ecs.internal.core.index.StoredTypeNames;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.EntityObserver;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.ecs.internal.core.world.WorldExtensions;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.migration.RenameCheck;
import dev.espalier.reflect.internal.migration.TypeEvolution;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An index of entities by pair, kept in sync with the {@link RelationPairs} pool. It drops dead entities' pairs. */
public final class PairIndex implements StoreObserver, EntityObserver, WorldExtensions.Listener {
    /** The pairs of a relation, or of any for null, that point at a slot. */
    private record TargetKey(@Nullable Value relation, int slot) {}

    /** A pair that was dropped only when its source came back, since the source was absent when the other end died. */
    public record Dropped(long source, int place, RelationPair pair) {}

    static final class Wiring implements PoolSetup.Initializer {
        @Override
        public void attach(LocalWorld world, ComponentStore store) {
            PairIndex index = world.extensions().get(PairIndex.class, inside -> new PairIndex(inside, store));
            store.observe(index);
            world.entities().observe(index);
        }
    }

    private static final ClassValue<Boolean> TO_ONE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return Arrays.stream(type.getAnnotations())
                    .anyMatch(mark -> mark.annotationType().isAnnotationPresent(ExclusiveRelation.class));
        }
    };

    /** Up to this many of an entity's own pairs are faster to search than the index. */
    private static final int FEW_PAIRS = 8;

    private final LocalWorld world;
    private final ComponentStore store;
    private final StoredTypeNames names;
    private final SlotIndex<PairEnds> sources = new SlotIndex<>();
    private final SlotIndex<PairEnds> targets = new SlotIndex<>();
    // A slot can be reused before the pairs of its last entity are dropped, so two handles may point at it.
    private final Map<TargetKey, Integer> aims = new HashMap<>();
    private final IdentityHashMap<RelationPair, Object> decoded = new IdentityHashMap<>();
    // Keyed by the destroyed end, and kept for as long as undo can restore that entity.
    private final Map<Long, List<Dropped>> dropped = new HashMap<>();
    private final IndexWatchers<PairEnds> watchers;
    private int entityRelations;

    private PairIndex(LocalWorld world, ComponentStore store) {
        this.world = world;
        this.store = store;
        this.watchers = new IndexWatchers<>(world.signals());
        this.names = new StoredTypeNames(world.registry(), "relation", this::rebuild);
    }

    /** The index, which is made with its pool on first use. */
    public static PairIndex of(LocalWorld world) {
        if (find(world) == null) {
            world.stores().pool(world.stores().bind(RelationPairs.class));
        }
        return Objects.requireNonNull(find(world));
    }

    /** The index, or null if the world has never had a pair. */
    public static @Nullable PairIndex find(WorldAccess world) {
        return world instanceof LocalWorld local ? local.extensions().find(PairIndex.class) : null;
    }

    /** The type of a pair's data: the relation's if that has fields, or else the target's. Null if neither is known to. */
    public static @Nullable TypeDef dataType(WorldAccess world, PairEnds ends) {
        PairIndex index = find(world);
        for (Value end : Arrays.asList(ends.relation(), ends.target())) {
            if (end instanceof Value.Text name) {
                Class<?> known = index == null ? null : index.names.classOf(name.value());
                TypeDef type = known == null
                        ? world.schema().find(name.value())
                        : world.registry().type(known).def();
                if (type != null && !type.fields().isEmpty() && (known == null || known.isRecord())) {
                    return type;
                }
            }
        }
        return null;
    }

    public StoredTypeNames names() {
        return names;
    }

    public IndexWatchers<PairEnds> watchers() {
        return watchers;
    }

    public PoolAccess pool() {
        return world.pool(store.binding().def());
    }

    public List<RelationPair> pairs(int slot) {
        return store.find(slot) instanceof RelationPairs held ? held.pairs() : List.of();
    }

    public void set(int slot, List<RelationPair> pairs) {
        if (!pairs.isEmpty()) {
            store.put(slot, new RelationPairs(pairs));
        } else if (store.has(slot)) {
            store.remove(slot);
        }
    }

    /** A stored pair's ends under their present names. */
    public PairEnds ends(RelationPair pair) {
        return new PairEnds(current(pair.relation()), current(pair.target()));
    }

    private Value current(Value end) {
        return names.anyRenamed() && end instanceof Value.Text name ? Value.of(names.current(name.value())) : end;
    }

    /** The entities that have a pair like this. */
    public SparseSlotSet sources(PairEnds pattern) {
        return sources.get(pattern);
    }

    /** Whether an entity has a pair of a relation, by its current name, with another entity. */
    public boolean has(int slot, String relation, long target) {
        List<RelationPair> pairs = pairs(slot);
        if (pairs.size() > FEW_PAIRS) {
            return sources(new PairEnds(Value.of(relation), RelationPair.ref(target)))
                    .has(slot);
        }
        for (int i = 0; i < pairs.size(); i++) {
            RelationPair pair = pairs.get(i);
            if (current(pair.relation()) instanceof Value.Text name
                    && name.value().equals(relation)
                    && pair.target() instanceof Value.Ref
                    && RelationPair.handle(pair.target()) == target) {
                return true;
            }
        }
        return false;
    }

    /** The entities that a relation points at; the pattern's target is a wildcard. */
    public SparseSlotSet targets(PairEnds pattern) {
        return targets.get(pattern);
    }

    /** The entities that have a pair with this entity at either end. */
    public int[] mentioning(long entity) {
        Value end = RelationPair.ref(entity);
        return IntStream.concat(sources(new PairEnds(end, null)).stream(), sources(new PairEnds(null, end)).stream())
                .distinct()
                .toArray();
    }

    /** Every type name that is an end of some pair. */
    public List<String> namesInUse() {
        return sources.keys().stream()
                .flatMap(ends -> Stream.of(ends.relation(), ends.target()))
                .filter(Value.Text.class::isInstance)
                .map(Value::asText)
                .distinct()
                .sorted()
                .toList();
    }

    /** These pairs with one more: in the place of the one with its ends or of a to-one relation's, or else last. */
    public List<RelationPair> with(List<RelationPair> pairs, RelationPair added, boolean only) {
        PairEnds displaced = only ? ends(added).anyTarget() : displacedBy(added);
        List<RelationPair> next = new ArrayList<>(pairs.size() + 1);
        int place = -1;
        for (RelationPair pair : pairs) {
            if (!displaced.covers(ends(pair))) {
                next.add(pair);
            } else if (place < 0) {
                place = next.size();
            }
        }
        next.add(place < 0 ? next.size() : place, added);
        return next;
    }

    public List<RelationPair> without(List<RelationPair> pairs, PairEnds pattern) {
        return pairs.stream().filter(pair -> !pattern.covers(ends(pair))).toList();
    }

    /** The pairs that cannot stay beside this one. */
    public PairEnds displacedBy(RelationPair pair) {
        return isToOne(pair.relation()) ? ends(pair).anyTarget() : ends(pair);
    }

    private boolean isToOne(Value relation) {
        Class<?> type = relation instanceof Value.Text name ? names.classOf(name.value()) : null;
        return type != null && TO_ONE.get(type);
    }

    /** A stored pair's data as its record, which is built once. */
    public <D> D data(RelationPair pair, Class<D> type) {
        Object known = decoded.get(pair);
        if (!type.isInstance(known)) {
            TypeInfo<D> info = world.registry().type(type);
            Schema schema = world.registry().schema();
            Kind kind = new Kind.Named(info.name());
            // Fields that the record has lost stay in the pair, and are saved again.
            known = pair.data().isNull()
                    ? info.newDefault()
                    : info.fromValue(
                            ExtraFields.split(
                                            schema,
                                            kind,
                                            schema.conform(kind, checked(pair.data(), info), misfit -> {}))
                                    .known(),
                            null);
            decoded.put(pair, known);
        }
        return type.cast(known);
    }

    /** Data that its file did not describe may still hold a renamed field. */
    private Value checked(Value data, TypeInfo<?> info) {
        Schema schema = world.registry().schema();
        return new RenameCheck(schema, List.of(new TypeEvolution(TypeDef.untyped(info.name()), info.def())))
                .apply(data, rename -> {
                    throw rename;
                });
    }

    @Override
    public void added(int slot) {
        update(slot, List.of(), pairs(slot));
    }

    @Override
    public void replaced(int slot, Object old) {
        update(slot, ((RelationPairs) old).pairs(), pairs(slot));
    }

    @Override
    public void removed(int slot, Object old) {
        update(slot, ((RelationPairs) old).pairs(), List.of());
    }

    /** Most changes touch one pair of many, so the ends of the lists that are the same are skipped. */
    @SuppressWarnings("ReferenceEquality") // An unchanged pair is the same object, and its record is kept by identity.
    private void update(int slot, List<RelationPair> before, List<RelationPair> after) {
        int most = Math.min(before.size(), after.size());
        int head = 0;
        int tail = 0;
        while (head < most && before.get(head) == after.get(head)) {
            head++;
        }
        while (head + tail < most && before.get(before.size() - 1 - tail) == after.get(after.size() - 1 - tail)) {
            tail++;
        }
        List<RelationPair> gone = before.subList(head, before.size() - tail);
        if (!gone.isEmpty()) {
            Predicate<PairEnds> kept = gone.size() == 1
                    ? key -> after.stream().anyMatch(pair -> key.covers(ends(pair)))
                    : keysOf(after)::contains;
            gone.forEach(pair -> leave(slot, pair, kept));
        }
        after.subList(head, after.size() - tail).forEach(pair -> enter(slot, pair));
    }

    private Set<PairEnds> keysOf(List<RelationPair> pairs) {
        return pairs.stream().flatMap(pair -> keys(ends(pair)).stream()).collect(Collectors.toSet());
    }

    private static List<PairEnds> keys(PairEnds ends) {
        return List.of(ends, ends.anyTarget(), ends.anyRelation(), PairEnds.ANY);
    }

    private void enter(int slot, RelationPair pair) {
        PairEnds ends = ends(pair);
        if (!sources(ends).has(slot)) {
            file(slot, ends);
            watchers.notifyWatchers(slot, ends, true);
        }
        // Undo can bring back a source whose target has died since.
        if (pair.mentions(entity -> !world.slots().isAlive(entity))) {
            dropDeadLater(slot);
        }
    }

    private void file(int slot, PairEnds ends) {
        for (PairEnds key : keys(ends)) {
            if (sources.add(key, slot)) {
                aim(key, 1);
            }
        }
    }

    private void leave(int slot, RelationPair pair, Predicate<PairEnds> kept) {
        decoded.remove(pair);
        PairEnds ends = ends(pair);
        if (!kept.test(ends) && sources(ends).has(slot)) {
            watchers.notifyWatchers(slot, ends, false);
        }
        for (PairEnds key : keys(ends)) {
            if (!kept.test(key) && sources.remove(key, slot)) {
                aim(key, -1);
            }
        }
    }

    private void aim(PairEnds key, int change) {
        entityRelations += key.relation() instanceof Value.Ref ? change : 0;
        long target = RelationPair.handle(key.target());
        if (target == HandleBits.NONE) {
            return;
        }
        TargetKey aim = new TargetKey(key.relation(), HandleBits.index(target));
        if (aims.merge(aim, change, (count, more) -> count + more == 0 ? null : count + more) == null) {
            targets.remove(key.anyTarget(), aim.slot());
        } else {
            targets.add(key.anyTarget(), aim.slot());
        }
    }

    @Override
    public void entityDestroying(int slot) {
        // Most destroyed entities are in no pair, and formatting a handle for the look-up would cost more than the
        // destroy.
        if (entityRelations == 0 && !targets(PairEnds.ANY).has(slot)) {
            return;
        }
        for (int source : mentioning(world.slots().handle(slot))) {
            dropDeadLater(source);
        }
    }

    private void dropDeadLater(int slot) {
        long source = world.slots().handle(slot);
        world.signals().post(() -> {
            List<RelationPair> pairs = world.slots().isAlive(source) ? pairs(slot) : List.of();
            List<RelationPair> living =
                    pairs.stream().filter(pair -> !pair.mentions(this::isGone)).toList();
            if (living.size() < pairs.size()) {
                noteDropped(source, pairs);
                set(slot, living);
            }
        });
    }

    private void noteDropped(long source, List<RelationPair> pairs) {
        for (int place = 0; place < pairs.size(); place++) {
            RelationPair pair = pairs.get(place);
            for (Value end : List.of(pair.relation(), pair.target())) {
                long entity = RelationPair.handle(end);
                if (entity != HandleBits.NONE && world.slots().isBuried(entity)) {
                    keepDropped(entity, new Dropped(source, place, pair));
                }
            }
        }
    }

    public void keepDropped(long dead, Dropped pair) {
        dropped.computeIfAbsent(dead, first -> new ArrayList<>()).add(pair);
    }

    /** Gives and forgets the pairs that were dropped after a patch destroyed this entity. */
    public List<Dropped> takeDropped(long dead) {
        return Objects.requireNonNullElse(dropped.remove(dead), List.of());
    }

    /** Whether an entity is dead. An unloaded one is not. */
    public boolean isGone(long entity) {
        return !world.slots().isAlive(entity);
    }

    /** Whether an entity's own pairs are set aside with its other components, where new ones would displace them. */
    public boolean isUnloaded(long source) {
        return EntityUnloader.isUnloaded(world, source);
    }

    public void requireLoaded(long source) {
        if (isUnloaded(source)) {
            throw world.signals()
                    .violation(
                            EcsException.Reason.ILLEGAL_STATE,
                            world.tree().describe(HandleBits.index(source))
                                    + " is unloaded; load it before changing its relations");
        }
    }

    private void rebuild() {
        sources.clear();
        targets.clear();
        aims.clear();
        entityRelations = 0;
        for (int slot : store.slots()) {
            pairs(slot).forEach(pair -> file(slot, ends(pair)));
        }
    }

    @Override
    public void validate(List<String> problems) {
        Map<PairEnds, Set<Integer>> expected = new HashMap<>();
        for (int slot : store.slots()) {
            for (RelationPair pair : pairs(slot)) {
                keys(ends(pair))
                        .forEach(key -> expected.computeIfAbsent(key, first -> new HashSet<>())
                                .add(slot));
                if (pair.mentions(this::isGone)) {
                    problems.add(world.tree().describe(slot) + " has the pair " + ends(pair) + " of a dead entity");
                }
            }
        }
        Stream.concat(expected.keySet().stream(), sources.keys().stream())
                .distinct()
                .filter(key -> !sources(key).stream()
                        .boxed()
                        .collect(Collectors.toSet())
                        .equals(expected.get(key)))
                .forEach(key -> problems.add("the index of " + key + " differs from the pairs"));
    }
}
