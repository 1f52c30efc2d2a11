package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.QuerySyntaxException;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A global that a query names, with its value at this sync point. */
record QueryGlobal(String key, QueryField field, @Nullable PoolAccess place) {
    static QueryGlobal of(WorldAccess world, QuerySubject subject) {
        QueryField field = QueryField.of(world, world.schema(), subject);
        String name = Objects.requireNonNull(subject.global());
        PoolAccess place = world.globals().stream()
                .filter(global -> global.type().name().equals(field.type().name())
                        && name.equals(Objects.requireNonNullElse(global.globalName(), "")))
                .findFirst()
                .orElse(null);
        return new QueryGlobal(world.schema().nameOf(field.type()) + "#" + name, field, place);
    }

    /** Null if it is not set or cannot be read. */
    @Nullable
    Value value() {
        return place == null ? null : field.read(place, WorldAccess.GLOBALS);
    }

    /** The value as if it had been typed at this column. */
    QueryLiteral asLiteral(int column) {
        Value value = value();
        if (value == null) {
            throw QuerySyntaxException.at(column, "the global " + key + " is not set");
        }
        if (value instanceof Value.Items || value instanceof Value.Struct) {
            throw QuerySyntaxException.at(column, "compare with one field of " + key + ", not with " + value);
        }
        QueryLiteral.Form form = value instanceof Value.Ref
                ? QueryLiteral.Form.HANDLE
                : value instanceof Value.Text
                        ? QueryLiteral.Form.STRING
                        : value instanceof Num ? QueryLiteral.Form.NUMBER : QueryLiteral.Form.WORD;
        return new QueryLiteral(form, FieldComparisons.textOf(value), column);
    }
}
