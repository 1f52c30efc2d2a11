package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.mapping.StructModel.Member;
import dev.espalier.reflect.internal.mapping.library.art.SpriteRegions;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds an instance of a {@link StructModel} from a value, for a load or in place of an old one for an edit. */
final class StructDecoder {
    private final StructModel struct;

    StructDecoder(StructModel struct) {
        this.struct = struct;
    }

    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        @Nullable Value[] given = arrange(value.asStruct());
        try {
            Object made = build(given, previous, decoder);
            if (struct.isSprite) {
                SpriteRegions.follow(made, value.asStruct(), previous);
            }
            return made;
        } catch (NullPointerException | IllegalArgumentException refused) {
            // A reference to an entity that a file left out is null, which a record's constructor may not take.
            Object made = struct.record && struct.mayHoldReferences()
                    ? decoder.withoutNullReferences(() -> build(given, previous, decoder))
                    : null;
            if (made == null) {
                throw refused;
            }
            return made;
        }
    }

    private Object build(@Nullable Value[] given, @Nullable Object previous, ObjectDecoder decoder) {
        // Every field of a replacement is set below, so running its constructor would only add side effects.
        Object target = struct.record ? null : previous != null ? struct.instantiator.allocate() : struct.start();
        decoder.created(struct, target);
        if (target != null && previous != null) {
            decoder.succeed(previous, target);
            struct.unstored.carry(previous, target);
        }
        @Nullable Object[] values = new Object[given.length];
        @Nullable Object[] defaults = null;
        for (int i = 0; i < given.length; i++) {
            Member member = struct.members().get(i);
            Value field = given[i];
            boolean opaque = member.model() instanceof OpaqueModel;
            boolean unsaid = field == null || (opaque && field.isNull());
            if (struct.record && previous == null && member.model().isEditedInPlace() && !unsaid) {
                values[i] = decoder.decode(
                        member.name(),
                        member.model(),
                        Objects.requireNonNull(field),
                        ContainerFactory.emptyLike(struct.defaultCollection(i)));
                continue;
            }
            Object before = previous != null ? member.get(previous) : target != null ? member.get(target) : null;
            if (previous == null ? unsaid || ValueTrees.isOpaque(Objects.requireNonNull(field)) : unsaid && !opaque) {
                if (defaults == null) {
                    defaults = struct.defaults();
                }
                before = struct.configured == null
                        ? defaults[i]
                        : ObjectCopier.copySharingResources(member.model(), defaults[i], null);
                if (before == null
                        && field == null
                        && struct.isForeign()
                        && !decoder.isLoad()
                        && !struct.instantiator.canConstruct()) {
                    before = filler(member);
                }
            }
            if (target != null
                    && previous == null
                    && before != null
                    && member.model().isEditedInPlace()
                    && ContainerFactory.comparatorOf(before) != null) {
                // The constructor's comparator may read the fields before it.
                for (int earlier = 0; earlier < i; earlier++) {
                    struct.members().get(earlier).set(target, values[earlier]);
                }
            }
            values[i] =
                    field == null || unsaid || (previous != null && decoder.isUnchanged(member.model(), field, before))
                            ? before
                            : decoder.member(struct, i, field, before);
        }
        Object made = struct.assemble(values, target);
        struct.markDirty(made);
        if (struct.record && decoder.isInCycle()) {
            struct.completeCopies(made, values, decoder::atTheEnd);
        }
        if (previous == null) {
            struct.viewsIn(made).forEach(view -> view.renew(made));
        }
        return struct.constants.resolve(made);
    }

    /** For a field that the game's constructors take as an argument, and that an edit has left out. */
    private @Nullable Object filler(Member member) {
        if (member.model() instanceof StructModel part && part.instantiator.canConstruct()) {
            return part.fresh();
        }
        if (member.model() instanceof ForeignHandleModel && !member.isPinned()) {
            return null;
        }
        throw ObjectPart.problem(struct.type().getSimpleName() + " has no constructor without arguments, so "
                + member.name() + " would be null; duplicate one that the game has made");
    }

    /** The given fields in declared order, null where absent. */
    private @Nullable Value[] arrange(Value.Struct stored) {
        @Nullable Value[] given = new Value[struct.members().size()];
        int first = stored.size() - given.length;
        boolean inOrder = first == 0 || (first == 1 && stored.keyAt(0).equals(ValueTrees.TYPE));
        for (int i = 0; inOrder && i < given.length; i++) {
            inOrder = stored.keyAt(first + i).equals(struct.keys.keyAt(i));
            given[i] = stored.valueAt(first + i);
        }
        if (inOrder) {
            return given;
        }
        Arrays.fill(given, null);
        stored.fields().forEach((name, value) -> {
            Integer position = struct.positions.get(name);
            for (int i = 0; position == null && i < given.length; i++) {
                if (struct.members().get(i).formerNames().contains(name)
                        && !stored.has(struct.members().get(i).name())) {
                    position = i;
                }
            }
            if (position != null) {
                given[position] = value;
            } else if (!ObjectDecoder.isTag(name)) {
                throw struct.noSuchField().under(FieldPath.root().key(name));
            }
        });
        return given;
    }
}
