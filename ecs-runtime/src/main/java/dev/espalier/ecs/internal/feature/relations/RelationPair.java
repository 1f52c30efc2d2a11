package dev.espalier.ecs.internal.feature.relations;

import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.Value;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One pair as it is stored. Each end is a type's short name or a reference, and is null once a load has lost it.
 *
 * @param data the fields of the pair's record; null if it has none
 */
@Hidden
@StoredName("dev.espalier.ecs.relations.RelationPair")
public record RelationPair(Value relation, Value target, Value data) {
    public RelationPair {
        relation = end(relation);
        target = end(target);
        data = data == null ? Value.ofNull() : data;
    }

    private static Value end(@Nullable Value given) {
        if (given instanceof Value.Text name) {
            Value end = name.value().indexOf('.') < 0 ? name : Value.of(TypeNames.shorten(name.value()));
            if (!end.asText().isBlank()) {
                return end;
            }
        }
        if (given == null || given.isNull()) {
            return Value.ofNull();
        }
        if (given instanceof Value.Ref) {
            return given;
        }
        throw new IllegalArgumentException(
                "an end of a pair is a type's name or {\"$entity\": ...}, which " + given + " is not");
    }

    public static Value ref(long entity) {
        return new Value.Ref(HandleBits.text(entity));
    }

    /** The entity at an end, or 0 where that is a type or a wildcard. */
    public static long handle(@Nullable Value end) {
        return end instanceof Value.Ref ref ? HandleBits.parse(ref.target()) : HandleBits.NONE;
    }

    /** Whether either end is an entity that passes the test. */
    public boolean mentions(LongPredicate test) {
        return (relation instanceof Value.Ref && test.test(handle(relation)))
                || (target instanceof Value.Ref && test.test(handle(target)));
    }
}
