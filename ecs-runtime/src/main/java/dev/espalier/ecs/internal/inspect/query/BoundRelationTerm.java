package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.index.SparseSlotSet;
import dev.espalier.ecs.internal.feature.relations.PairEnds;
import dev.espalier.ecs.internal.feature.relations.PairIndex;
import dev.espalier.ecs.internal.feature.relations.RelationPair;
import dev.espalier.ecs.internal.inspect.protocol.QuerySyntaxException;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One relation term, bound to a world. */
final class BoundRelationTerm {
    /** More children than this are found by a scan, which can stop for the next frame. */
    private static final int MAX_LISTED = 4096;

    private final WorldAccess world;
    private final @Nullable PairIndex index;
    private final QueryTerm.Relation term;
    private final ToLongFunction<QueryLiteral> entities;
    private final PairEnds ends;

    BoundRelationTerm(WorldAccess world, QueryTerm.Relation term, ToLongFunction<QueryLiteral> entities) {
        this.world = world;
        this.index = PairIndex.find(world);
        this.term = term;
        this.entities = entities;
        this.ends = new PairEnds(end(term.relation(), "relation"), end(term.other(), "type"));
        if (ends.target() instanceof Value.Text && (term.reverse() || ends.isChildOf())) {
            throw term.other().expected("an entity or *");
        }
    }

    private @Nullable Value end(QueryLiteral literal, String what) {
        if (literal.form() == QueryLiteral.Form.WILDCARD) {
            return null;
        }
        if (literal.form() != QueryLiteral.Form.WORD) {
            return RelationPair.ref(entities.applyAsLong(literal));
        }
        String written = TypeNames.shorten(literal.text());
        Value name = Value.of(index == null ? written : index.names().current(written));
        boolean used = index != null
                && index.sources(new PairEnds(name, null)).size()
                                + index.sources(new PairEnds(null, name)).size()
                        > 0;
        if (used
                || name.equals(PairEnds.CHILD_OF)
                || !world.schema().candidates(name.asText()).isEmpty()) {
            return name;
        }
        List<String> known = new ArrayList<>(index == null ? List.of() : index.namesInUse());
        known.add(PairEnds.CHILD_OF.asText());
        throw QuerySyntaxException.at(
                literal.column(),
                "this world has no " + what + " named " + written + QueryNameHints.after(written, known));
    }

    /** The matches, ignoring any test of the pair's data, or null if no index lists them. */
    @Nullable
    SparseSlotSet slots() {
        long other = RelationPair.handle(ends.target());
        if (ends.isChildOf()) {
            boolean listed = !term.reverse()
                    && world.entities().isAlive(other)
                    && world.tree().childCount(other) <= MAX_LISTED;
            return listed
                    ? QueryCandidates.slotsOf(world, LongStream.of(world.tree().children(other, 0, MAX_LISTED)))
                    : null;
        }
        if (index == null) {
            return new SparseSlotSet();
        }
        if (!term.reverse()) {
            return index.sources(ends);
        }
        return ends.target() == null
                ? index.targets(ends)
                : QueryCandidates.slotsOf(
                        world, pairs(other, ends.anyTarget()).mapToLong(pair -> RelationPair.handle(pair.target())));
    }

    LongPredicate test() {
        QueryTerm.Test data = term.data();
        if (data != null && ends.isChildOf()) {
            throw QuerySyntaxException.at(data.subject().column(), "ChildOf has no data");
        }
        if (data != null) {
            QueryField field =
                    QueryField.below(world.schema(), dataType(), data.subject().steps());
            Predicate<Value> passes = field.any(FieldComparisons.of(field, data.operator(), data.literal(), entities));
            return entity -> pairs(entity, ends).anyMatch(pair -> passes.test(field.within(pair.data())));
        }
        SparseSlotSet slots = slots();
        return slots != null ? entity -> slots.has(HandleBits.index(entity)) : inHierarchy(world.tree());
    }

    private LongPredicate inHierarchy(HierarchyAccess tree) {
        long other = RelationPair.handle(ends.target());
        if (ends.target() == null) {
            return entity -> term.reverse() ? tree.childCount(entity) > 0 : tree.parent(entity) != HandleBits.NONE;
        }
        long parent = term.reverse() && world.entities().isAlive(other) ? tree.parent(other) : HandleBits.NONE;
        return entity -> term.reverse() ? entity == parent : tree.parent(entity) == other;
    }

    private TypeDef dataType() {
        TypeDef type = PairIndex.dataType(world, ends);
        return type == null ? TypeDef.untyped(ends.toString()) : type;
    }

    private Stream<RelationPair> pairs(long source, PairEnds pattern) {
        PairIndex known = index;
        return known == null || !world.entities().isAlive(source)
                ? Stream.empty()
                : known.pairs(HandleBits.index(source)).stream().filter(pair -> pattern.covers(known.ends(pair)));
    }
}
