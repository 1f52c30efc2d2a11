package dev.espalier.ecs.internal.query;

import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query that is evaluated repeatedly, also between systems. It binds to the world again only when needed. */
public final class StandingQuery {
    private final WorldAccess world;
    private final Term query;
    private final Map<String, Long> paths = new HashMap<>();
    private final List<Spot> inputs;
    private final long @Nullable [] pinned;
    private final boolean local;
    private Plan plan;
    private boolean lasting;

    /** Refuses text that does not parse or does not fit the world's types. */
    public StandingQuery(WorldAccess world, String text) {
        this.world = world;
        query = Parser.query(text);
        plan = new Plan(world, query, paths);
        Map<String, Spot> distinct = new LinkedHashMap<>();
        query.subjects().stream()
                .filter(Subject::isComponent)
                .map(subject -> new Spot(world.schema(), subject))
                .forEach(spot -> distinct.putIfAbsent(spot.toString(), spot));
        inputs = List.copyOf(distinct.values());
        pinned = pins(query);
        local = isLocal(query);
    }

    /** The components and fields that it names, in the order of the text. */
    public List<Spot> inputs() {
        return inputs;
    }

    /** Whether it tests the value of one of its inputs, and not only its presence. */
    public boolean testsValue(Spot input) {
        return tests(query)
                .filter(Subject::isComponent)
                .anyMatch(
                        subject -> new Spot(world.schema(), subject).toString().equals(input.toString()));
    }

    private static Stream<Subject> tests(Term term) {
        if (term instanceof Term.Not not) {
            return tests(not.term());
        }
        List<Term> parts =
                term instanceof Term.All all ? all.terms() : term instanceof Term.Any any ? any.terms() : List.of();
        return term instanceof Term.Test test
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
            plan = new Plan(world, query, paths);
            // A pool with a class is never dropped or converted, so a plan that uses only such pools stays valid.
            lasting = local && inputs.stream().map(spot -> spot.pool(world)).allMatch(StandingQuery::hasClass);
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

    private long @Nullable [] pins(Term term) {
        if (term instanceof Term.All all) {
            for (Term part : all.terms()) {
                long[] found = pins(part);
                if (found != null) {
                    return found;
                }
            }
        }
        List<Term> choices = term instanceof Term.Any any ? any.terms() : List.of(term);
        return choices.stream().allMatch(StandingQuery::isPin)
                ? choices.stream()
                        .mapToLong(pin ->
                                Lookup.entity(world, ((Term.Test) pin).literal().text()))
                        .distinct()
                        .toArray()
                : null;
    }

    private static boolean isPin(Term term) {
        return term instanceof Term.Test test
                && test.subject().is(Subject.ENTITY)
                && test.operator() == Operator.EQUAL
                && test.literal().global() == null;
    }

    /** Whether it looks at nothing but an entity's handle and its own components. */
    private static boolean isLocal(Term term) {
        if (term instanceof Term.All all) {
            return all.terms().stream().allMatch(StandingQuery::isLocal);
        }
        if (term instanceof Term.Any any) {
            return any.terms().stream().allMatch(StandingQuery::isLocal);
        }
        if (term instanceof Term.Not not) {
            return isLocal(not.term());
        }
        if (term instanceof Term.Maybe maybe) {
            return isLocal(maybe.term());
        }
        if (term instanceof Term.Test test) {
            return test.literal().global() == null && (test.subject().is(Subject.ENTITY) || isOwn(test.subject()));
        }
        return term instanceof Term.Has has && isOwn(has.subject());
    }

    private static boolean isOwn(Subject subject) {
        return subject.isComponent() && !subject.isLabel();
    }

    private static boolean needsComponent(Term term) {
        if (term instanceof Term.All all) {
            return all.terms().stream().anyMatch(StandingQuery::needsComponent);
        }
        if (term instanceof Term.Any any) {
            return any.terms().stream().allMatch(StandingQuery::needsComponent);
        }
        return term instanceof Term.Has || (term instanceof Term.Test test && isOwn(test.subject()));
    }
}
