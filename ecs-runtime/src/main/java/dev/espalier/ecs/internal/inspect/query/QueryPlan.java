package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.PrimitiveFieldReader;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.objects.SharedValueResolver;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.index.SparseSlotSet;
import dev.espalier.ecs.internal.core.world.BoundedComponentReader;
import dev.espalier.ecs.internal.feature.kinds.KindIndex;
import dev.espalier.ecs.internal.feature.relations.PairEnds;
import dev.espalier.ecs.internal.feature.relations.PairIndex;
import dev.espalier.ecs.internal.inspect.protocol.QuerySyntaxException;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A query bound to a world's pools. Valid for one sync point, since pools may be added, dropped or converted. */
final class QueryPlan {

    private final WorldAccess world;
    private final HierarchyAccess tree;
    private final Schema schema;
    private final SharedValueResolver shared;
    private final Map<String, Long> paths;
    private final Map<String, PoolAccess> pools = new HashMap<>();
    private final Map<String, PoolAccess> named = new LinkedHashMap<>();
    private final Map<String, PoolAccess> globals = new LinkedHashMap<>();
    private final EntityPredicate filter;
    private final boolean unfiltered;
    private QueryCandidates rarest;
    private boolean matchesNothing;
    private int firstSlot;

    /** Binds a query. {@code paths} remembers the entity at each name path, so that a long scan means one thing. */
    QueryPlan(WorldAccess world, QueryTerm query, Map<String, Long> paths) {
        this.world = world;
        this.tree = world.tree();
        this.schema = world.schema();
        this.paths = paths;
        this.shared = new SharedValueResolver(world);
        // Asking the world for a type's pool would create one, and a read must not change the world.
        world.pools().forEach(pool -> pools.put(pool.type().name(), pool));
        rarest = QueryCandidates.of(world.entities().count(), world.entities()::next);
        List<QueryTerm> terms = query instanceof QueryTerm.All all ? all.terms() : List.of(query);
        List<QueryTerm> tests = terms.stream()
                .filter(term -> !(term instanceof QueryTerm.Maybe))
                .toList();
        unfiltered = tests.isEmpty()
                || (tests.size() == 1
                        && tests.get(0) instanceof QueryTerm.Has has
                        && has.subject().isComponent());
        filter = bind(query, true);
    }

    Schema schema() {
        return schema;
    }

    QueryField field(QuerySubject subject) {
        return QueryField.of(world, schema, subject);
    }

    @Nullable
    PoolAccess pool(TypeDef type) {
        return pools.get(type.name());
    }

    /** The first entity at or after a slot that could match, or 0. */
    long candidate(int slot) {
        if (matchesNothing) {
            return HandleBits.NONE;
        }
        int from = Math.max(slot, firstSlot);
        return rarest.next().applyAsLong(from);
    }

    /** Moves a block to the first candidate at or after a slot, and gives its candidates from there; 0 at the end. */
    long advance(SlotBlock block, int slot) {
        long first = candidate(slot);
        if (first == HandleBits.NONE) {
            return 0;
        }
        block.moveTo(HandleBits.index(first));
        return rarest.word().applyAsLong(block.word()) & (-1L << HandleBits.index(first));
    }

    boolean matches(long entity) {
        return filter.test(entity);
    }

    long matches(SlotBlock block, long candidates) {
        return filter.among(block, candidates);
    }

    @Nullable
    PrimitiveFieldReader reader(PoolAccess pool, QueryField field) {
        return field.reader(world.registry(), pool);
    }

    /** Whether every candidate matches, so that {@link #candidates} is the total. */
    boolean isUnfiltered() {
        return unfiltered;
    }

    int candidates() {
        return matchesNothing ? 0 : rarest.size();
    }

    QueryRow row(long entity, boolean brief) {
        HeapBudget.charge(2 * ValueSize.CONTAINER + (2L + named.size()) * ValueSize.SCALAR);
        Value.Struct.Builder components = Value.struct();
        named.forEach((name, pool) -> {
            if (pool.has(entity)) {
                components.put(name, read(pool, entity, brief));
            }
        });
        globals.forEach((name, place) -> components.put(name, read(place, WorldAccess.GLOBALS, brief)));
        return new QueryRow(HandleBits.text(entity), tree.name(entity), components.build());
    }

    private Value read(PoolAccess pool, long entity, boolean brief) {
        try {
            Value value = brief ? BoundedComponentReader.read(world, pool, entity) : pool.read(entity);
            return pool.javaType() != null || SharedObjects.is(pool.type())
                    ? value
                    : shared.shown(pool.type(), value, !brief);
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            return Value.struct().put(ValueTrees.OPAQUE, "unreadable: " + e).build();
        }
    }

    /** {@code required} says that the whole query fails where this term does. */
    private EntityPredicate bind(QueryTerm term, boolean required) {
        if (term instanceof QueryTerm.All all) {
            EntityPredicate[] parts = bindEach(all.terms(), required);
            return EntityPredicate.all(parts);
        }
        if (term instanceof QueryTerm.Any any) {
            EntityPredicate[] parts = bindEach(any.terms(), false);
            if (required && any.terms().stream().allMatch(QueryPlan::namesOneEntity)) {
                narrow(any.terms().stream().mapToLong(one -> entity(literal((QueryTerm.Test) one))));
            }
            return EntityPredicate.any(parts);
        }
        if (term instanceof QueryTerm.Not not) {
            return EntityPredicate.not(bind(not.term(), false));
        }
        if (term instanceof QueryTerm.Maybe maybe) {
            bind(maybe.term(), false);
            return EntityPredicate.always(true);
        }
        if (term instanceof QueryTerm.Has has) {
            return has(has.subject(), required);
        }
        if (term instanceof QueryTerm.Disabled disabled) {
            return disabled(disabled.subject(), required);
        }
        return term instanceof QueryTerm.Test test
                ? test(new QueryTerm.Test(test.subject(), test.operator(), literal(test)), required)
                : relation((QueryTerm.Relation) term, required);
    }

    private static boolean namesOneEntity(QueryTerm term) {
        return term instanceof QueryTerm.Test test
                && test.subject().is(QuerySubject.ENTITY)
                && test.operator() == QueryOperator.EQUAL;
    }

    /** A test's right side, with a global replaced by its value. */
    private QueryLiteral literal(QueryTerm.Test test) {
        QuerySubject global = test.literal().global();
        return global == null ? test.literal() : QueryGlobal.of(world, global).asLiteral(global.column());
    }

    private EntityPredicate[] bindEach(List<QueryTerm> terms, boolean required) {
        return terms.stream().map(term -> bind(term, required)).toArray(EntityPredicate[]::new);
    }

    private EntityPredicate has(QuerySubject subject, boolean required) {
        TypeDef type = wholeType(subject);
        if (subject.global() != null) {
            return global(subject, value -> true, required);
        }
        requireComponent(type, subject);
        PoolAccess pool = mention(type, required);
        return pool == null ? EntityPredicate.always(false) : EntityPredicate.has(pool);
    }

    /** Refuses the bare name of a relation or a kind, which would otherwise match nothing without explanation. */
    private void requireComponent(TypeDef type, QuerySubject subject) {
        if (pool(type) != null) {
            return;
        }
        String name = type.shortName();
        PairIndex pairs = PairIndex.find(world);
        if (pairs != null && pairs.sources(new PairEnds(Value.of(name), null)).size() > 0) {
            throw QuerySyntaxException.at(
                    subject.column(), name + " is a relation, not a component; write " + name + "(*)");
        }
        KindIndex kinds = KindIndex.find(world);
        if (kinds != null && kinds.members(name).size() > 0) {
            throw QuerySyntaxException.at(
                    subject.column(), name + " is a kind, not a component; write kind == " + name);
        }
    }

    private TypeDef wholeType(QuerySubject subject) {
        QueryField field = QueryField.of(world, schema, subject);
        if (!field.path().isRoot() || !field.rest().isEmpty()) {
            throw QuerySyntaxException.at(
                    subject.steps().isEmpty()
                            ? subject.column()
                            : subject.steps().get(subject.steps().size() - 1).column(),
                    "a field needs a test after it, such as == true or < 20");
        }
        return field.type();
    }

    /** A global is the same for every entity. */
    private EntityPredicate global(QuerySubject subject, Predicate<Value> test, boolean required) {
        QueryGlobal global = QueryGlobal.of(world, subject);
        Value value = global.value();
        PoolAccess place = global.place();
        if (place != null) {
            globals.put(WorldLookup.nameOf(schema, place), place);
        }
        boolean passes = value != null && test.test(value);
        matchesNothing |= required && !passes;
        return EntityPredicate.always(passes);
    }

    private EntityPredicate disabled(QuerySubject subject, boolean required) {
        TypeDef type = wholeType(subject);
        PoolAccess pool = mention(type, required);
        PoolAccess lists = pools.get(TypeNames.COMPONENTS_DISABLED);
        if (pool == null || lists == null) {
            return EntityPredicate.always(false);
        }
        return entity -> pool.has(entity)
                && lists.has(entity)
                && lists.read(entity).asStruct().get("types").asList().stream()
                        .anyMatch(name -> type.equals(schema.find(name.asText())));
    }

    /** Like a name, a kind or a cluster is null on an entity that has none. */
    private EntityPredicate label(QueryTerm.Test test, boolean required) {
        QueryField field = QueryField.of(world, schema, test.subject());
        Predicate<@Nullable String> passes = FieldComparisons.ofText(test.operator(), test.literal());
        boolean needed = required && !passes.test(null);
        PoolAccess pool = mention(field.type(), needed);
        KindIndex kinds = test.subject().is(QuerySubject.KIND) ? KindIndex.find(world) : null;
        if (kinds == null) {
            return entity -> passes.test(
                    pool != null && pool.has(entity) && field.read(pool, entity) instanceof Value.Text name
                            ? name.value()
                            : null);
        }
        if (needed && test.operator() == QueryOperator.EQUAL) {
            narrow(QueryCandidates.of(world, kinds.members(test.literal().text())));
        }
        return entity -> passes.test(kinds.kindOf(HandleBits.index(entity)));
    }

    private EntityPredicate test(QueryTerm.Test test, boolean required) {
        QueryOperator operator = test.operator();
        if (test.subject().is(QuerySubject.NAME)) {
            Predicate<@Nullable String> passes = FieldComparisons.ofText(operator, test.literal());
            return entity -> passes.test(tree.name(entity));
        }
        if (test.subject().isLabel()) {
            return label(test, required);
        }
        if (test.subject().is(QuerySubject.ENTITY)) {
            if (operator == QueryOperator.CONTAINS) {
                throw QuerySyntaxException.at(test.subject().column(), "entity does not take ~; try name ~");
            }
            long other = entity(test.literal());
            if (required && operator == QueryOperator.EQUAL) {
                narrow(LongStream.of(other));
            }
            if (required && operator == QueryOperator.GREATER) {
                // An export asks for each page this way, and need not scan the earlier ones again.
                firstSlot = Math.max(firstSlot, HandleBits.index(other));
            }
            return operator.isEquality()
                    ? entity -> operator.accepts(entity == other ? 0 : 1)
                    : entity -> operator.accepts(
                            Integer.compareUnsigned(HandleBits.index(entity), HandleBits.index(other)));
        }
        QueryField field = QueryField.of(world, schema, test.subject());
        Predicate<Value> passes = field.any(FieldComparisons.of(field, operator, test.literal(), this::entity));
        if (test.subject().global() != null) {
            return global(test.subject(), passes, required);
        }
        requireComponent(field.type(), test.subject());
        PoolAccess pool = mention(field.type(), required);
        if (pool == null) {
            return EntityPredicate.always(false);
        }
        PrimitiveFieldReader reader = reader(pool, field);
        if (reader != null) {
            PrimitiveKeyRange range = PrimitiveKeyRange.of(field.kind(), operator, test.literal());
            return new FieldPredicate(
                    pool, reader, passes, range, field.constants().size());
        }
        return entity -> {
            Value value = pool.has(entity) ? field.read(pool, entity) : null;
            return value != null && passes.test(value);
        };
    }

    private EntityPredicate relation(QueryTerm.Relation written, boolean required) {
        QueryTerm.Test data = written.data();
        QueryTerm.Test resolved =
                data == null ? null : new QueryTerm.Test(data.subject(), data.operator(), literal(data));
        BoundRelationTerm term = new BoundRelationTerm(
                world,
                new QueryTerm.Relation(written.relation(), written.other(), written.reverse(), resolved),
                this::entity);
        SparseSlotSet slots = required ? term.slots() : null;
        if (slots != null) {
            narrow(QueryCandidates.of(world, slots));
        }
        return term.test()::test;
    }

    private void narrow(LongStream entities) {
        narrow(QueryCandidates.of(world, QueryCandidates.slotsOf(world, entities)));
    }

    private void narrow(QueryCandidates candidates) {
        rarest = candidates.size() <= rarest.size() ? candidates : rarest;
    }

    private @Nullable PoolAccess mention(TypeDef type, boolean required) {
        PoolAccess pool = pool(type);
        if (pool == null) {
            matchesNothing |= required;
            return null;
        }
        named.put(schema.nameOf(type), pool);
        if (required) {
            narrow(QueryCandidates.of(pool));
        }
        return pool;
    }

    /** Accepts a dead handle, because it is useful to search for what still refers to one. */
    private long entity(QueryLiteral literal) {
        long handle = HandleBits.parse(literal.text());
        if (handle != HandleBits.NONE) {
            return handle;
        }
        if (!literal.text().startsWith("/")) {
            throw literal.expected("a handle such as 12v3 or a path such as \"/Level/Hero\"");
        }
        try {
            return paths.computeIfAbsent(literal.text(), path -> WorldLookup.entity(world, path));
        } catch (EcsException e) {
            throw QuerySyntaxException.at(literal.column(), e.getMessage());
        }
    }
}
