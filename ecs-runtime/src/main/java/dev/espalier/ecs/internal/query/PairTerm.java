package dev.espalier.ecs.internal.query;

import dev.espalier.ecs.internal.access.TreeAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.index.SparseSlots;
import dev.espalier.ecs.internal.index.TypeNames;
import dev.espalier.ecs.internal.relation.Ends;
import dev.espalier.ecs.internal.relation.PairIndex;
import dev.espalier.ecs.internal.relation.RelationPair;
import dev.espalier.reflect.internal.tree.Handles;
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
final class PairTerm {
    /** More children than this are found by a scan, which can stop for the next frame. */
    private static final int MAX_LISTED = 4096;

    private final WorldAccess world;
    private final @Nullable PairIndex index;
    private final Term.Relation term;
    private final ToLongFunction<Literal> entities;
    private final Ends ends;

    PairTerm(WorldAccess world, Term.Relation term, ToLongFunction<Literal> entities) {
        this.world = world;
        this.index = PairIndex.find(world);
        this.term = term;
        this.entities = entities;
        this.ends = new Ends(end(term.relation(), "relation"), end(term.other(), "type"));
        if (ends.target() instanceof Value.Text && (term.reverse() || ends.isChildOf())) {
            throw term.other().expected("an entity or *");
        }
    }

    private @Nullable Value end(Literal literal, String what) {
        if (literal.form() == Literal.Form.WILDCARD) {
            return null;
        }
        if (literal.form() != Literal.Form.WORD) {
            return RelationPair.ref(entities.applyAsLong(literal));
        }
        String written = TypeNames.shorten(literal.text());
        Value name = Value.of(index == null ? written : index.names().current(written));
        boolean used = index != null
                && index.sources(new Ends(name, null)).size()
                                + index.sources(new Ends(null, name)).size()
                        > 0;
        if (used
                || name.equals(Ends.CHILD_OF)
                || !world.schema().candidates(name.asText()).isEmpty()) {
            return name;
        }
        List<String> known = new ArrayList<>(index == null ? List.of() : index.namesInUse());
        known.add(Ends.CHILD_OF.asText());
        throw QuerySyntaxException.at(
                literal.column(), "this world has no " + what + " named " + written + Hints.after(written, known));
    }

    /** The matches, ignoring any test of the pair's data, or null if no index lists them. */
    @Nullable
    SparseSlots slots() {
        long other = RelationPair.handle(ends.target());
        if (ends.isChildOf()) {
            boolean listed = !term.reverse()
                    && world.entities().isAlive(other)
                    && world.tree().childCount(other) <= MAX_LISTED;
            return listed
                    ? Candidates.slotsOf(world, LongStream.of(world.tree().children(other, 0, MAX_LISTED)))
                    : null;
        }
        if (index == null) {
            return new SparseSlots();
        }
        if (!term.reverse()) {
            return index.sources(ends);
        }
        return ends.target() == null
                ? index.targets(ends)
                : Candidates.slotsOf(
                        world, pairs(other, ends.anyTarget()).mapToLong(pair -> RelationPair.handle(pair.target())));
    }

    LongPredicate test() {
        Term.Test data = term.data();
        if (data != null && ends.isChildOf()) {
            throw QuerySyntaxException.at(data.subject().column(), "ChildOf has no data");
        }
        if (data != null) {
            Field field = Field.below(world.schema(), dataType(), data.subject().steps());
            Predicate<Value> passes = field.any(Comparisons.of(field, data.operator(), data.literal(), entities));
            return entity -> pairs(entity, ends).anyMatch(pair -> passes.test(field.within(pair.data())));
        }
        SparseSlots slots = slots();
        return slots != null ? entity -> slots.has(Handles.index(entity)) : inHierarchy(world.tree());
    }

    private LongPredicate inHierarchy(TreeAccess tree) {
        long other = RelationPair.handle(ends.target());
        if (ends.target() == null) {
            return entity -> term.reverse() ? tree.childCount(entity) > 0 : tree.parent(entity) != Handles.NONE;
        }
        long parent = term.reverse() && world.entities().isAlive(other) ? tree.parent(other) : Handles.NONE;
        return entity -> term.reverse() ? entity == parent : tree.parent(entity) == other;
    }

    private TypeDef dataType() {
        TypeDef type = PairIndex.dataType(world, ends);
        return type == null ? TypeDef.untyped(ends.toString()) : type;
    }

    private Stream<RelationPair> pairs(long source, Ends pattern) {
        PairIndex known = index;
        return known == null || !world.entities().isAlive(source)
                ? Stream.empty()
                : known.pairs(Handles.index(source)).stream().filter(pair -> pattern.covers(known.ends(pair)));
    }
}
