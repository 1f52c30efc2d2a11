package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query that is evaluated repeatedly, also between systems. It binds to the world again only when needed. */
public final class StandingQuery {
    private final WorldAccess world;
    private final QueryTerm query;
    private final Map<String, Long> paths = new HashMap<>();
    private final List<FieldLocation> inputs;
    private final long @Nullable [] pinned;
    private final boolean local;
    private QueryPlan plan;
    private boolean lasting;

    /** Refuses text that does not parse or does not fit the world's types. */
    public StandingQuery(WorldAccess world, String text) {
        this.world = world;
        query = QueryParser.query(text);
        plan = new QueryPlan(world, query, paths);
        Map<String, FieldLocation> distinct = new LinkedHashMap<>();
        query.subjects().stream()
                .filter(QuerySubject::isComponent)
                .map(subject -> new FieldLocation(world.schema(), subject))
                .forEach(location -> distinct.putIfAbsent(location.toString(), location));
        inputs = List.copyOf(distinct.values());
        pinned = pins(query);
        local = isLocal(query);
    }

    /** The components and fields that it names, in the order of the text. */
    public List<FieldLocation> inputs() {
        return inputs;
    }

    /** Whether it tests the value of one of its inputs, and not only its presence. */
    public boolean testsValue(FieldLocation input) {
        return tests(query)
                .filter(QuerySubject::isComponent)
                .anyMatch(subject ->
                        new FieldLocation(world.schema(), subject).toString().equals(input.toString()));
    }

    private static Stream<QuerySubject> tests(QueryTerm term) {
        if (term instanceof QueryTerm.Not not) {
            return tests(not.term());
        }
        List<QueryTerm> parts = term instanceof QueryTerm.All all
                ? all.terms()
                : term instanceof QueryTerm.Any any ? any.terms() : List.of();
        return term instanceof QueryTerm.Test test
                ? Stream.of(test.subject())
                : parts.stream().flatMap(StandingQuery::tests);
    }

    /** The only entities that can match, where it says {@code entity == …}; otherwise null. */
    public long @Nullable [] pinned() {
        return pinned;
    }

    /** Whether an entity can start or stop matching only when one of its own {@link #inputs} changes. */
    public boolean followsInputs() {
        return local && needsComponent(query);
    }

    /** Call it once the world may have changed, before {@link #candidate} or {@link #matches}. */
    public void refresh() {
        if (!lasting) {
            plan = new QueryPlan(world, query, paths);
            // A pool with a class is never dropped or converted, so a plan that uses only such pools stays valid.
            lasting = local
                    && inputs.stream().map(location -> location.pool(world)).allMatch(StandingQuery::hasClass);
        }
    }

    /** The first entity at or after a slot that could match, or 0. */
    public long candidate(int slot) {
        return plan.candidate(slot);
    }

    public boolean matches(long entity) {
        return world.entities().isAlive(entity) && plan.matches(entity);
    }

    private static boolean hasClass(@Nullable PoolAccess pool) {
        return pool != null && pool.javaType() != null;
    }

    private long @Nullable [] pins(QueryTerm term) {
        if (term instanceof QueryTerm.All all) {
            for (QueryTerm part : all.terms()) {
                long[] found = pins(part);
                if (found != null) {
                    return found;
                }
            }
        }
        List<QueryTerm> choices = term instanceof QueryTerm.Any any ? any.terms() : List.of(term);
        return choices.stream().allMatch(StandingQuery::isPin)
                ? choices.stream()
                        .mapToLong(pin -> WorldLookup.entity(
                                world, ((QueryTerm.Test) pin).literal().text()))
                        .distinct()
                        .toArray()
                : null;
    }

    private static boolean isPin(QueryTerm term) {
        return term instanceof QueryTerm.Test test
                && test.subject().is(QuerySubject.ENTITY)
                && test.operator() == QueryOperator.EQUAL
                && test.literal().global() == null;
    }

    /** Whether it looks at nothing but an entity's handle and its own components. */
    private static boolean isLocal(QueryTerm term) {
        if (term instanceof QueryTerm.All all) {
            return all.terms().stream().allMatch(StandingQuery::isLocal);
        }
        if (term instanceof QueryTerm.Any any) {
            return any.terms().stream().allMatch(StandingQuery::isLocal);
        }
        if (term instanceof QueryTerm.Not not) {
            return isLocal(not.term());
        }
        if (term instanceof QueryTerm.Maybe maybe) {
            return isLocal(maybe.term());
        }
        if (term instanceof QueryTerm.Test test) {
            return test.literal().global() == null && (test.subject().is(QuerySubject.ENTITY) || isOwn(test.subject()));
        }
        return term instanceof QueryTerm.Has has && isOwn(has.subject());
    }

    private static boolean isOwn(QuerySubject subject) {
        return subject.isComponent() && !subject.isLabel();
    }

    private static boolean needsComponent(QueryTerm term) {
        if (term instanceof QueryTerm.All all) {
            return all.terms().stream().anyMatch(StandingQuery::needsComponent);
        }
        if (term instanceof QueryTerm.Any any) {
            return any.terms().stream().allMatch(StandingQuery::needsComponent);
        }
        return term instanceof QueryTerm.Has || (term instanceof QueryTerm.Test test && isOwn(test.subject()));
    }
}
