package dev.espalier.ecs.internal.query;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.TreeAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.ecs.internal.index.SparseSlots;
import dev.espalier.ecs.internal.kind.KindIndex;
import dev.espalier.ecs.internal.local.Brief;
import dev.espalier.ecs.internal.objects.WorldValues;
import dev.espalier.ecs.internal.relation.Ends;
import dev.espalier.ecs.internal.relation.PairIndex;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.internal.tree.ValueSize;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A query bound to a world's pools. Valid for one sync point, since pools may be added, dropped or converted. */
final class Plan {
    private static final String DISABLED_LIST = "dev.espalier.ecs.toggle.ComponentsDisabled";

    /** With fewer candidates, reading them as values takes less time than the frame that warming up would cost. */
    private static final int WORTH_WARMING = 2048;

    private final WorldAccess world;
    private final TreeAccess tree;
    private final Schema schema;
    private final WorldValues shared;
    private final Map<String, Long> paths;
    private final Map<String, PoolAccess> pools = new HashMap<>();
    private final Map<String, PoolAccess> named = new LinkedHashMap<>();
    private final Map<String, PoolAccess> globals = new LinkedHashMap<>();
    private final List<Runnable> warming = new ArrayList<>();
    private final Check filter;
    private final boolean unfiltered;
    private Candidates rarest;
    private boolean hopeless;
    private int firstSlot;

    /** Binds a query. {@code paths} remembers the entity at each name path, so that a long scan means one thing. */
    Plan(WorldAccess world, Term query, Map<String, Long> paths) {
        this.world = world;
        this.tree = world.tree();
        this.schema = world.schema();
        this.paths = paths;
        this.shared = new WorldValues(world);
        // Asking the world for a type's pool would create one, and a read must not change the world.
        world.pools().forEach(pool -> pools.put(pool.type().name(), pool));
        rarest = Candidates.of(world.entities().count(), world.entities()::next);
        List<Term> terms = query instanceof Term.All all ? all.terms() : List.of(query);
        List<Term> tests =
                terms.stream().filter(term -> !(term instanceof Term.Maybe)).toList();
        unfiltered = tests.isEmpty()
                || (tests.size() == 1
                        && tests.get(0) instanceof Term.Has has
                        && has.subject().isComponent());
        filter = bind(query, true);
    }

    Schema schema() {
        return schema;
    }

    Field field(Subject subject) {
        return Field.of(world, schema, subject);
    }

    @Nullable
    PoolAccess pool(TypeDef type) {
        return pools.get(type.name());
    }

    /** The first entity at or after a slot that could match, or 0. */
    long candidate(int slot) {
        if (hopeless) {
            return Handles.NONE;
        }
        int from = Math.max(slot, firstSlot);
        return rarest.next().applyAsLong(from);
    }

    /** Moves a block to the first candidate at or after a slot, and gives its candidates from there; 0 at the end. */
    long advance(Block block, int slot) {
        long first = candidate(slot);
        if (first == Handles.NONE) {
            return 0;
        }
        block.moveTo(Handles.index(first));
        return rarest.word().applyAsLong(block.word()) & (-1L << Handles.index(first));
    }

    boolean matches(long entity) {
        return filter.test(entity);
    }

    long matches(Block block, long candidates) {
        return filter.among(block, candidates);
    }

    /** The fast reader of a field, if it has one yet. */
    @Nullable
    Primitives primitives(PoolAccess pool, Field field) {
        return Primitives.find(world.registry(), pool, field, warming);
    }

    /** Work for another thread, after which a new plan scans faster. */
    List<Runnable> warming() {
        return candidates() < WORTH_WARMING ? List.of() : warming;
    }

    /** Whether every candidate matches, so that {@link #candidates} is the total. */
    boolean isUnfiltered() {
        return unfiltered;
    }

    int candidates() {
        return hopeless ? 0 : rarest.size();
    }

    Value row(long entity, boolean brief) {
        HeapBudget.charge(2 * ValueSize.CONTAINER + (2L + named.size()) * ValueSize.SCALAR);
        Value.Struct.Builder components = Value.struct();
        named.forEach((name, pool) -> {
            if (pool.has(entity)) {
                components.put(name, read(pool, entity, brief));
            }
        });
        globals.forEach((name, place) -> components.put(name, read(place, WorldAccess.GLOBALS, brief)));
        return Value.struct()
                .put("entity", Handles.text(entity))
                .put("name", tree.name(entity))
                .put("components", components.build())
                .build();
    }

    private Value read(PoolAccess pool, long entity, boolean brief) {
        try {
            Value value = brief ? Brief.read(world, pool, entity) : pool.read(entity);
            return pool.javaType() != null || SharedObjects.is(pool.type())
                    ? value
                    : shared.shown(pool.type(), value, !brief);
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            return Value.struct().put(Trees.OPAQUE, "unreadable: " + e).build();
        }
    }

    /** {@code required} says that the whole query fails where this term does. */
    private Check bind(Term term, boolean required) {
        if (term instanceof Term.All all) {
            Check[] parts = bindEach(all.terms(), required);
            return Check.all(parts);
        }
        if (term instanceof Term.Any any) {
            Check[] parts = bindEach(any.terms(), false);
            if (required && any.terms().stream().allMatch(Plan::namesOneEntity)) {
                narrow(any.terms().stream().mapToLong(one -> entity(literal((Term.Test) one))));
            }
            return Check.any(parts);
        }
        if (term instanceof Term.Not not) {
            return Check.not(bind(not.term(), false));
        }
        if (term instanceof Term.Maybe maybe) {
            bind(maybe.term(), false);
            return Check.always(true);
        }
        if (term instanceof Term.Has has) {
            return has(has.subject(), required);
        }
        if (term instanceof Term.Disabled disabled) {
            return disabled(disabled.subject(), required);
        }
        return term instanceof Term.Test test
                ? test(new Term.Test(test.subject(), test.operator(), literal(test)), required)
                : relation((Term.Relation) term, required);
    }

    private static boolean namesOneEntity(Term term) {
        return term instanceof Term.Test test && test.subject().is(Subject.ENTITY) && test.operator() == Operator.EQUAL;
    }

    /** A test's right side, with a global replaced by its value. */
    private Literal literal(Term.Test test) {
        Subject global = test.literal().global();
        return global == null ? test.literal() : GlobalRead.of(world, global).asLiteral(global.column());
    }

    private Check[] bindEach(List<Term> terms, boolean required) {
        return terms.stream().map(term -> bind(term, required)).toArray(Check[]::new);
    }

    private Check has(Subject subject, boolean required) {
        TypeDef type = wholeType(subject);
        if (subject.global() != null) {
            return global(subject, value -> true, required);
        }
        requireComponent(type, subject);
        PoolAccess pool = mention(type, required);
        return pool == null ? Check.always(false) : Check.has(pool);
    }

    /** Refuses the bare name of a relation or a kind, which would otherwise match nothing without explanation. */
    private void requireComponent(TypeDef type, Subject subject) {
        if (pool(type) != null) {
            return;
        }
        String name = type.shortName();
        PairIndex pairs = PairIndex.find(world);
        if (pairs != null && pairs.sources(new Ends(Value.of(name), null)).size() > 0) {
            throw QuerySyntaxException.at(
                    subject.column(), name + " is a relation, not a component; write " + name + "(*)");
        }
        KindIndex kinds = KindIndex.find(world);
        if (kinds != null && kinds.members(name).size() > 0) {
            throw QuerySyntaxException.at(
                    subject.column(), name + " is a kind, not a component; write kind == " + name);
        }
    }

    private TypeDef wholeType(Subject subject) {
        Field field = Field.of(world, schema, subject);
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
    private Check global(Subject subject, Predicate<Value> test, boolean required) {
        GlobalRead global = GlobalRead.of(world, subject);
        Value value = global.value();
        PoolAccess place = global.place();
        if (place != null) {
            globals.put(Lookup.nameOf(schema, place), place);
        }
        boolean passes = value != null && test.test(value);
        hopeless |= required && !passes;
        return Check.always(passes);
    }

    private Check disabled(Subject subject, boolean required) {
        TypeDef type = wholeType(subject);
        PoolAccess pool = mention(type, required);
        PoolAccess lists = pools.get(DISABLED_LIST);
        if (pool == null || lists == null) {
            return Check.always(false);
        }
        return entity -> pool.has(entity)
                && lists.has(entity)
                && lists.read(entity).asStruct().get("types").asList().stream()
                        .anyMatch(name -> type.equals(schema.find(name.asText())));
    }

    /** Like a name, a kind or a cluster is null on an entity that has none. */
    private Check label(Term.Test test, boolean required) {
        Field field = Field.of(world, schema, test.subject());
        Predicate<@Nullable String> passes = Comparisons.ofText(test.operator(), test.literal());
        boolean needed = required && !passes.test(null);
        PoolAccess pool = mention(field.type(), needed);
        KindIndex kinds = test.subject().is(Subject.KIND) ? KindIndex.find(world) : null;
        if (kinds == null) {
            return entity -> passes.test(
                    pool != null && pool.has(entity) && field.read(pool, entity) instanceof Value.Text name
                            ? name.value()
                            : null);
        }
        if (needed && test.operator() == Operator.EQUAL) {
            narrow(Candidates.of(world, kinds.members(test.literal().text())));
        }
        return entity -> passes.test(kinds.kindOf(Handles.index(entity)));
    }

    private Check test(Term.Test test, boolean required) {
        Operator operator = test.operator();
        if (test.subject().is(Subject.NAME)) {
            Predicate<@Nullable String> passes = Comparisons.ofText(operator, test.literal());
            return entity -> passes.test(tree.name(entity));
        }
        if (test.subject().isLabel()) {
            return label(test, required);
        }
        if (test.subject().is(Subject.ENTITY)) {
            if (operator == Operator.CONTAINS) {
                throw QuerySyntaxException.at(test.subject().column(), "entity does not take ~; try name ~");
            }
            long other = entity(test.literal());
            if (required && operator == Operator.EQUAL) {
                narrow(LongStream.of(other));
            }
            if (required && operator == Operator.GREATER) {
                // An export asks for each page this way, and need not scan the earlier ones again.
                firstSlot = Math.max(firstSlot, Handles.index(other));
            }
            return operator.isEquality()
                    ? entity -> operator.accepts(entity == other ? 0 : 1)
                    : entity -> operator.accepts(Integer.compareUnsigned(Handles.index(entity), Handles.index(other)));
        }
        Field field = Field.of(world, schema, test.subject());
        Predicate<Value> passes = field.any(Comparisons.of(field, operator, test.literal(), this::entity));
        if (test.subject().global() != null) {
            return global(test.subject(), passes, required);
        }
        requireComponent(field.type(), test.subject());
        PoolAccess pool = mention(field.type(), required);
        if (pool == null) {
            return Check.always(false);
        }
        Check byValue = entity -> {
            Value value = pool.has(entity) ? field.read(pool, entity) : null;
            return value != null && passes.test(value);
        };
        KeyRange range = KeyRange.of(field.kind(), operator, test.literal());
        boolean words = Primitives.isText(field) || !field.constants().isEmpty();
        Primitives reader = words || range != null ? primitives(pool, field) : null;
        if (reader == null) {
            return byValue;
        }
        return range != null
                ? range.over(pool, reader, byValue)
                : new WordTest(field, passes).over(pool, reader, byValue);
    }

    private Check relation(Term.Relation written, boolean required) {
        Term.Test data = written.data();
        Term.Test resolved = data == null ? null : new Term.Test(data.subject(), data.operator(), literal(data));
        PairTerm term = new PairTerm(
                world,
                new Term.Relation(written.relation(), written.other(), written.reverse(), resolved),
                this::entity);
        SparseSlots slots = required ? term.slots() : null;
        if (slots != null) {
            narrow(Candidates.of(world, slots));
        }
        return term.test()::test;
    }

    private void narrow(LongStream entities) {
        narrow(Candidates.of(world, Candidates.slotsOf(world, entities)));
    }

    private void narrow(Candidates candidates) {
        rarest = candidates.size() <= rarest.size() ? candidates : rarest;
    }

    private @Nullable PoolAccess mention(TypeDef type, boolean required) {
        PoolAccess pool = pool(type);
        if (pool == null) {
            hopeless |= required;
            return null;
        }
        named.put(schema.nameOf(type), pool);
        if (required) {
            narrow(Candidates.of(pool));
        }
        return pool;
    }

    /** Accepts a dead handle, because it is useful to search for what still refers to one. */
    private long entity(Literal literal) {
        long handle = Handles.parse(literal.text());
        if (handle != Handles.NONE) {
            return handle;
        }
        if (!literal.text().startsWith("/")) {
            throw literal.expected("a handle such as 12v3 or a path such as \"/Level/Hero\"");
        }
        try {
            return paths.computeIfAbsent(literal.text(), path -> Lookup.entity(world, path));
        } catch (EcsException e) {
            throw QuerySyntaxException.at(literal.column(), e.getMessage());
        }
    }
}
