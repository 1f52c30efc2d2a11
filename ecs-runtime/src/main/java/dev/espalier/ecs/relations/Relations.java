package dev.espalier.ecs.relations;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.Cursor;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.View;
import dev.espalier.ecs.Visitor;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.relations.PairDataMigrator;
import dev.espalier.ecs.internal.feature.relations.PairEnds;
import dev.espalier.ecs.internal.feature.relations.PairIndex;
import dev.espalier.ecs.internal.feature.relations.RelationPair;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.GraphEncoder;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pairs of a world's entities. An entity, the pair's <em>source</em>, may have any number, but each only once. When
 * an entity dies, every pair that has it at either end goes too.
 *
 * <p>Filters, {@link #has} and {@link #sources} use an index. Other calls take time in proportion to the source's own
 * pairs. Pairs may change while a view is iterated; whether that pass sees the change is not promised.
 */
@Opaque
public final class Relations {
    private final World world;
    private final LocalWorld inside;
    private final PairIndex index;

    private Relations(World world) {
        this.world = world;
        this.inside = WorldInternals.inside(world);
        this.index = PairIndex.of(inside);
    }

    public static Relations of(World world) {
        return new Relations(world);
    }

    /** Matches the entities that have a pair like this. */
    public static Filter with(Pair pattern) {
        return WorldInternals.filter((world, reads) -> PairFilters.sources(world, pattern));
    }

    /** Matches the entities that are a target of a relation: give {@link Pair#anyTarget} or {@link Pair#ANY}. */
    public static Filter targetOf(Pair pattern) {
        if (pattern.targetEntity() != null || pattern.targetType() != null) {
            throw new EcsException(Reason.BAD_VALUE, pattern + " names its target already; use Pair.anyTarget");
        }
        return WorldInternals.filter((world, reads) -> PairFilters.targets(world, pattern));
    }

    /** Gives an entity a pair, and says whether that is new. One that it has already keeps its data. */
    public boolean add(Entity source, Pair pair) {
        if (!pair.isPattern() && has(source, pair)) {
            return false;
        }
        Class<?> type = dataType(pair);
        store(
                source,
                pair,
                type == null
                        ? Value.ofNull()
                        : encode(type, world.registry().type(type).newDefault()));
        return true;
    }

    /**
     * Gives an entity a pair with data, or new data for a pair. The data is a record of the relation's type, or of
     * the target's where the relation has no fields. It is stored by value: to change it, put another.
     */
    public void put(Entity source, Pair pair, Record data) {
        requireDataType(pair, data.getClass());
        Value value = encode(data.getClass(), data);
        if (ValueTrees.holdsOpaque(value)) {
            throw refusal(
                    Reason.BAD_VALUE,
                    source,
                    "cannot keep " + value + " in " + pair
                            + ", as a part is opaque; register a codec or an asset for it");
        }
        store(source, pair, data.getClass() == dataType(pair) ? value : Value.ofNull());
    }

    private <D> Value encode(Class<D> type, Object data) {
        return GraphEncoder.standalone(
                RegistryInternals.entryOf(world.registry().type(type)).model(), type.cast(data));
    }

    private void store(Entity source, Pair pair, Value data) {
        int slot = inside.slots().require(source.bits());
        PairEnds ends = ends(pair);
        if (ends.relation() == null || ends.target() == null) {
            throw refusal(Reason.BAD_VALUE, source, "cannot have the pattern " + pair + "; use Pair.of");
        }
        RelationPair stored = new RelationPair(ends.relation(), ends.target(), data);
        if (stored.mentions(index::isGone)) {
            throw refusal(
                    Reason.NO_SUCH_ENTITY,
                    source,
                    "cannot have " + pair + ", which names a dead entity; check isAlive on a handle that you keep");
        }
        Entity parent = pair.targetEntity();
        if (!ends.isChildOf()) {
            index.requireLoaded(source.bits());
            index.set(slot, index.with(index.pairs(slot), stored, false));
        } else if (parent != null) {
            world.hierarchy().adopt(parent, source);
        } else {
            throw refusal(Reason.BAD_VALUE, source, "cannot have " + pair + "; a parent is an entity");
        }
    }

    /** Removes every pair like this, and says whether there was one. */
    public boolean remove(Entity source, Pair pattern) {
        if (!has(source, pattern)) {
            return false;
        }
        if (pattern.relationType() == ChildOf.class) {
            world.hierarchy().orphan(source);
        } else {
            index.set(source.index(), index.without(index.pairs(source.index()), ends(pattern)));
        }
        return true;
    }

    /** Whether the entity is alive and has a pair like this. */
    public boolean has(Entity source, Pair pattern) {
        Class<?> relation = pattern.relationType();
        Entity target = pattern.targetEntity();
        if (relation != null && relation != ChildOf.class && target != null) {
            return world.isAlive(source)
                    && index.has(source.index(), index.names().of(relation), target.bits());
        }
        return pattern.relationType() == ChildOf.class
                ? !pairs(source, pattern).isEmpty()
                : world.isAlive(source) && index.sources(ends(pattern)).has(source.index());
    }

    /** The entity's pairs that are like this, oldest first; none if it is dead. */
    public List<Pair> pairs(Entity source, Pair pattern) {
        PairEnds ends = ends(pattern);
        if (!world.isAlive(source)) {
            return List.of();
        }
        if (ends.isChildOf()) {
            return Stream.ofNullable(world.hierarchy().parent(source))
                    .map(parent -> Pair.of(ChildOf.class, parent))
                    .filter(pair -> ends.covers(ends(pair)))
                    .toList();
        }
        return index.pairs(source.index()).stream()
                .map(index::ends)
                .filter(ends::covers)
                .distinct()
                .map(found -> Pair.from(found, index.names()))
                .toList();
    }

    /** The entities that this one points at by a relation, oldest pair first. */
    public List<Entity> targets(Entity source, Class<?> relation) {
        return pairs(source, Pair.anyTarget(relation)).stream()
                .flatMap(pair -> Stream.ofNullable(pair.targetEntity()))
                .toList();
    }

    /** The one entity that this one points at by a relation, or null. Refuses if there are several. */
    public @Nullable Entity target(Entity source, Class<?> relation) {
        List<Entity> all = targets(source, relation);
        if (all.size() > 1) {
            throw refusal(
                    Reason.AMBIGUOUS,
                    source,
                    "has " + all.size() + " " + relation.getSimpleName()
                            + " targets; use targets, or mark the relation @ToOne");
        }
        return all.isEmpty() ? null : all.get(0);
    }

    /** The reverse look-up: every entity that has a pair like this, disabled or not, in slot order. */
    public List<Entity> sources(Pair pattern) {
        if (pattern.relationType() == ChildOf.class) {
            return world.view().includingDisabled().where(with(pattern)).collect();
        }
        return index.sources(ends(pattern)).stream()
                .mapToObj(slot -> Entity.of(inside.slots().handle(slot)))
                .toList();
    }

    /** The data of the oldest pair like this, or null if the entity has none. */
    public <D extends Record> @Nullable D find(Entity source, Pair pattern, Class<D> type) {
        requireDataType(pattern, type);
        PairEnds ends = ends(pattern);
        if (world.isAlive(source)) {
            for (RelationPair pair : index.pairs(source.index())) {
                if (ends.covers(index.ends(pair))) {
                    return data(source.bits(), pair, type);
                }
            }
        }
        return null;
    }

    /** The data of a pair that the entity must have. */
    public <D extends Record> D get(Entity source, Pair pair, Class<D> type) {
        inside.slots().require(source.bits());
        D data = find(source, pair, type);
        if (data == null) {
            throw refusal(
                    Reason.NO_SUCH_COMPONENT,
                    source,
                    index.isUnloaded(source.bits())
                            ? "is unloaded, so it has no " + pair + " now; load its cluster first, or use find"
                            : "has no " + pair + "; use find or has where it may be absent");
        }
        return data;
    }

    /**
     * Visits a view with a pair's data as one more term: once for each pair like this on each of its entities. The
     * visitor gets the view's cursor, the pair and its data.
     */
    public <V extends View<V, K>, K extends Cursor, D extends Record> void each(
            View<V, K> view, Pair pattern, Class<D> type, Visitor.Of3<? super K, Pair, ? super D> visitor) {
        requireDataType(pattern, type);
        PairEnds ends = ends(pattern);
        try (K cursor = view.where(with(pattern)).cursor()) {
            while (cursor.next()) {
                for (RelationPair pair : index.pairs(HandleBits.index(cursor.bits()))) {
                    PairEnds found = index.ends(pair);
                    if (ends.covers(found)) {
                        Pair exact = pattern.isPattern() ? Pair.from(found, index.names()) : pattern;
                        visitor.accept(cursor, exact, data(cursor.bits(), pair, type));
                    }
                }
            }
        }
    }

    private <D> D data(long source, RelationPair pair, Class<D> type) {
        try {
            return index.data(pair, type);
        } catch (ValueException e) {
            throw refusal(
                    Reason.BAD_VALUE,
                    Entity.of(source),
                    "has data in " + index.ends(pair) + " that is no " + type.getSimpleName() + " (" + e.getMessage()
                            + "); put new data, or correct the file");
        }
    }

    /** Calls a hook with the source and the pair, once the change that added a pair like this is complete. */
    public Connection onAdd(Pair pattern, BiConsumer<Entity, Pair> hook) {
        return watch(pattern, true, hook);
    }

    /**
     * As {@link #onAdd}, for a pair that was removed, whatever the cause. Its source or its target may be dead by then.
     */
    public Connection onRemove(Pair pattern, BiConsumer<Entity, Pair> hook) {
        return watch(pattern, false, hook);
    }

    private Connection watch(Pair pattern, boolean additions, BiConsumer<Entity, Pair> hook) {
        PairEnds ends = ends(pattern);
        if (ends.isChildOf()) {
            throw inside.signals()
                    .violation(
                            Reason.ILLEGAL_STATE, "ChildOf has no hooks; link the entities by a relation of your own");
        }
        return index.watchers().connect((slot, pair, added) -> {
            Entity source = Entity.of(inside.slots().handle(slot));
            return added == additions && ends.covers(pair)
                    ? () -> hook.accept(source, Pair.from(pair, index.names()))
                    : null;
        })::run;
    }

    private PairEnds ends(Pair pair) {
        PairEnds ends = pair.ends(index.names());
        PairDataMigrator.catchUp(inside);
        return ends;
    }

    private @Nullable Class<?> dataType(Pair pair) {
        return holdsData(pair.relationType())
                ? pair.relationType()
                : holdsData(pair.targetType()) ? pair.targetType() : null;
    }

    private boolean holdsData(@Nullable Class<?> type) {
        return type != null && type.isRecord() && !world.registry().type(type).isTag();
    }

    private void requireDataType(Pair pair, Class<?> type) {
        Class<?> expected = dataType(pair);
        if (type != (expected == null ? pair.relationType() : expected)) {
            throw inside.signals()
                    .violation(
                            Reason.BAD_VALUE,
                            pair + " holds no " + type.getSimpleName()
                                    + "; a pair's data is its relation's record, or its target's where the relation has no fields");
        }
    }

    private EcsException refusal(Reason reason, Entity source, String what) {
        String who = world.isAlive(source) ? inside.tree().describe(source.index()) : source.toString();
        return inside.signals().violation(reason, who + " " + what);
    }
}
