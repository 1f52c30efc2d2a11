package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.feature.relations.PairEnds;
import dev.espalier.ecs.internal.feature.relations.PairIndex;
import dev.espalier.ecs.internal.feature.relations.RelationPair;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The edits that change an entity's relations. Each returns its inverse. */
final class PairEdits {
    private final PatchJournal journal;
    private final WorldAccess world;
    private final PatchTargetResolver targets;

    PairEdits(PatchJournal journal, PatchTargetResolver targets) {
        this.journal = journal;
        this.world = journal.world();
        this.targets = targets;
    }

    /** The ends that an edit names: a handle, a path or a label is an entity, {@code *} any, and the rest a type. */
    PairEnds ends(EditArguments edit) {
        return new PairEnds(end(edit.text("relation")), end(edit.text("target")));
    }

    private @Nullable Value end(String text) {
        if (text.equals("*")) {
            return null;
        }
        long handle = HandleBits.parse(text);
        if (handle != HandleBits.NONE || text.startsWith("/") || text.startsWith("$")) {
            return RelationPair.ref(handle != HandleBits.NONE ? handle : targets.entity(text));
        }
        String name = TypeNames.shorten(text);
        if (name.isEmpty() || !name.codePoints().allMatch(Character::isJavaIdentifierPart)) {
            throw EditArguments.bad("\"" + text + "\" is neither a type's name, a handle such as 12v3 nor a path");
        }
        return Value.of(name);
    }

    Edit relate(long source, PairEnds ends, Value data, boolean only) {
        PairIndex index = index();
        if (ends.relation() == null || ends.target() == null) {
            throw EditArguments.bad("relate takes no wildcard");
        }
        for (Value end : List.of(ends.relation(), ends.target())) {
            if (end instanceof Value.Ref ref && index.isGone(RelationPair.handle(ref))) {
                throw new EcsException(Reason.NO_SUCH_ENTITY, "entity " + ref.target() + " is not alive");
            }
        }
        List<RelationPair> pairs = index.pairs(HandleBits.index(source));
        Value old = pairs.stream()
                .filter(pair -> ends.equals(index.ends(pair)))
                .map(RelationPair::data)
                .findFirst()
                .orElse(Value.ofNull());
        Value checked = data.isNull() && !old.isNull() ? old : checked(source, ends, data, old);
        return change(source, index.with(pairs, new RelationPair(ends.relation(), ends.target(), checked), only));
    }

    /** Data in its type's canonical form. Where no type is known, it is kept as written. */
    private Value checked(long source, PairEnds ends, Value data, Value old) {
        TypeDef type = PairIndex.dataType(world, ends);
        if (type == null) {
            return targets.resolve(data, old);
        }
        try {
            Kind kind = new Kind.Named(type.name());
            Value given =
                    world.schema().conform(kind, data.isNull() ? Value.struct().build() : data);
            Value checked = world.schema().conform(kind, targets.resolve(given, old));
            Class<?> javaType = index().names().classOf(type.shortName());
            if (javaType != null) {
                // A record's constructor may refuse what its schema allows.
                world.registry().type(javaType).fromValue(checked, null);
            }
            return checked;
        } catch (ValueException e) {
            throw new EcsException(
                    Reason.BAD_VALUE,
                    WorldLookup.describe(world.tree(), source) + " " + ends + ": " + e.getMessage(),
                    e);
        }
    }

    Edit unrelate(long source, PairEnds pattern) {
        List<RelationPair> pairs = index().pairs(HandleBits.index(source));
        List<RelationPair> rest = index().without(pairs, pattern);
        if (rest.size() == pairs.size()) {
            throw new EcsException(
                    Reason.NO_SUCH_COMPONENT, WorldLookup.describe(world.tree(), source) + " has no " + pattern);
        }
        return change(source, rest);
    }

    private Edit change(long source, List<RelationPair> pairs) {
        return journal.tokenFor(PairChange.make(journal, index(), source, pairs));
    }

    private PairIndex index() {
        if (world instanceof LocalWorld local) {
            return PairIndex.of(local);
        }
        throw new EcsException(Reason.ILLEGAL_STATE, "a world of " + world.engine() + " has no relations");
    }
}
