package dev.espalier.ecs.internal.query;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A global that a query names, with its value at this sync point. */
record GlobalRead(String key, Field field, @Nullable PoolAccess place) {
    static GlobalRead of(WorldAccess world, Subject subject) {
        Field field = Field.of(world, world.schema(), subject);
        String name = Objects.requireNonNull(subject.global());
        PoolAccess place = world.globals().stream()
                .filter(global -> global.type().name().equals(field.type().name())
                        && name.equals(Objects.requireNonNullElse(global.globalName(), "")))
                .findFirst()
                .orElse(null);
        return new GlobalRead(world.schema().nameOf(field.type()) + "#" + name, field, place);
    }

    /** Null if it is not set or cannot be read. */
    @Nullable
    Value value() {
        return place == null ? null : field.read(place, WorldAccess.GLOBALS);
    }

    /** The value as if it had been typed at this column. */
    Literal asLiteral(int column) {
        Value value = value();
        if (value == null) {
            throw QuerySyntaxException.at(column, "the global " + key + " is not set");
        }
        if (value instanceof Value.Items || value instanceof Value.Struct) {
            throw QuerySyntaxException.at(column, "compare with one field of " + key + ", not with " + value);
        }
        Literal.Form form = value instanceof Value.Ref
                ? Literal.Form.HANDLE
                : value instanceof Value.Text
                        ? Literal.Form.STRING
                        : value instanceof Num ? Literal.Form.NUMBER : Literal.Form.WORD;
        return new Literal(form, Comparisons.textOf(value), column);
    }
}
