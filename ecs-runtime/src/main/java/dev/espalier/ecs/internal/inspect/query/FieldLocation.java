package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.PrimitiveFieldReader;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.QuerySyntaxException;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A component, a global or a field of one, written as in a query: {@code Health.hp} or {@code Rules#.speed}. */
public final class FieldLocation {
    private final QueryField field;
    private final @Nullable String global;
    private final String component;

    FieldLocation(Schema schema, QuerySubject subject) {
        if (subject.is(QuerySubject.NAME) || subject.is(QuerySubject.ENTITY)) {
            throw QuerySyntaxException.at(subject.column(), "expected a component or a field, such as Health.hp");
        }
        field = QueryField.of(schema, subject);
        global = subject.global();
        component = schema.nameOf(field.type()) + (global == null || global.isEmpty() ? "" : "#" + global);
    }

    /** Reads the text from an index to its end. */
    public static FieldLocation parse(Schema schema, String text, int from) {
        return new FieldLocation(schema, QueryParser.subject(text, from));
    }

    /** Formats a location in a component, or in a global named {@code Type} or {@code Type#name}. */
    public static String format(String component, boolean global, FieldPath path) {
        int mark = global ? component.indexOf('#') : -1;
        String type = QueryText.typeName(mark < 0 ? component : component.substring(0, mark));
        StringBuilder text = new StringBuilder(type);
        if (global) {
            text.append('#').append(mark < 0 ? "" : QueryText.typeName(component.substring(mark + 1)));
        }
        for (FieldPath.Step step : path.steps()) {
            if (step instanceof FieldPath.Key key) {
                boolean plain = key.name().matches("[A-Za-z_$][\\w$]*");
                text.append(plain ? "." + key.name() : "[" + QueryText.quote(key.name()) + "]");
            } else if (step instanceof FieldPath.Index index) {
                text.append('[').append(index.position()).append(']');
            }
        }
        return text.toString();
    }

    /** The name that {@code world.get} lists it under. */
    public String component() {
        return component;
    }

    /** The path within the component; empty for the whole. */
    public String path() {
        StringBuilder text = new StringBuilder(field.path().toString());
        for (QuerySubject.Step each : field.rest()) {
            FieldPath.Step step = each.step();
            text.append(
                    step instanceof FieldPath.Key key
                            ? (text.isEmpty() ? "" : ".") + key.name()
                            : step instanceof FieldPath.Index index ? "[" + index.position() + "]" : "[*]");
        }
        return text.toString();
    }

    /** The steps of the path, up to any {@code [*]}. */
    public List<FieldPath.Step> steps() {
        return Stream.concat(
                        field.path().steps().stream(),
                        field.rest().stream().map(QuerySubject.Step::step).takeWhile(Objects::nonNull))
                .toList();
    }

    public boolean isGlobal() {
        return global != null;
    }

    /** Returns null while the world has no pool for it, or if it can only be {@link #read} as values. */
    public @Nullable PrimitiveFieldReader reader(WorldAccess world) {
        PoolAccess pool = pool(world);
        return pool == null ? null : field.reader(world.registry(), pool);
    }

    /** Refuses a location in which no change could ever be seen. */
    public void requireComparable(Schema schema) {
        TypeDef type = field.target();
        boolean struct = type != null && type.form() == TypeDef.Form.STRUCT;
        if (type != null && struct && type.fields().isEmpty()) {
            throw notComparable(
                    type.shortName() + " has no fields; use added(" + component + ") or removed(" + component + ")");
        }
        if (isOpaque(schema, field.kind(), new HashSet<>())) {
            throw notComparable(struct ? "all its fields are opaque" : "it is " + field.kind());
        }
    }

    /** Whether all that a value of this kind holds is opaque. A collection's size can change, whatever its items are. */
    private static boolean isOpaque(Schema schema, Kind kind, Set<Kind> seen) {
        Kind bare = schema.bare(kind);
        TypeDef type = KindQueries.typeOf(schema, bare);
        return bare instanceof Kind.Opaque
                || (type != null
                        && type.form() == TypeDef.Form.STRUCT
                        && !type.fields().isEmpty()
                        && seen.add(bare)
                        && type.fields().stream().allMatch(each -> isOpaque(schema, each.kind(), seen)));
    }

    public EcsException notComparable(String why) {
        return new EcsException(
                EcsException.Reason.BAD_QUERY, this + " cannot be compared, so no change to it would be seen: " + why);
    }

    /** Refuses a type that the world has only as a part of other components, as far as that can be told. */
    public void requireComponent(WorldAccess world) {
        if (!isGlobal() && !world.canHold(field.type())) {
            throw new EcsException(
                    EcsException.Reason.BAD_QUERY,
                    component + " is not a component; name the component and the path to the field");
        }
    }

    /** Returns the pool, or null while the world has none. It never creates a pool. */
    public @Nullable PoolAccess pool(WorldAccess world) {
        for (PoolAccess pool : global == null ? world.pools() : world.globals()) {
            if (pool.type().name().equals(field.type().name())
                    && (global == null || global.equals(Objects.requireNonNullElse(pool.globalName(), "")))) {
                return pool;
            }
        }
        return null;
    }

    /** The value here, for an entity of the pool: the null value where there is none, or it cannot be read. */
    public Value read(PoolAccess pool, long entity) {
        return Objects.requireNonNullElse(field.read(pool, entity), Value.ofNull());
    }

    @Override
    public String toString() {
        return ValueTrees.place(component, path());
    }
}
