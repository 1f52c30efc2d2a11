package dev.espalier.editor.panels.viewport.mapping;

import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place in a type that a mapping could name.
 *
 * @param kind what it holds, without its wrappers; {@code ANY} inside an undeclared value
 * @param field the last declared field on the way
 */
public record MappingTarget(
        Schema schema, FieldPath path, Kind kind, @Nullable FieldDef field) {
    private static final int MAX_DEPTH = 3;

    /** Throws {@link ValueException} if the type has no such place. */
    static MappingTarget of(Schema schema, TypeDef type, FieldPath path) {
        MappingTarget at = root(schema, type);
        for (FieldPath.Step step : path.steps()) {
            at = at.then(step);
        }
        return at;
    }

    /** The places in a declared type, down a few levels. */
    public static List<MappingTarget> allIn(Schema schema, TypeDef type) {
        return root(schema, type).below().toList();
    }

    private static MappingTarget root(Schema schema, TypeDef type) {
        return new MappingTarget(schema, FieldPath.root(), schema.bare(new Kind.Named(type.name())), null);
    }

    private Stream<MappingTarget> below() {
        TypeDef type = declared();
        return type == null || path.steps().size() == MAX_DEPTH
                ? Stream.empty()
                : type.fields().stream()
                        .map(each -> then(new FieldPath.Key(each.name())))
                        .flatMap(each -> Stream.concat(Stream.of(each), each.below()));
    }

    private @Nullable TypeDef declared() {
        return KindQueries.typeOf(schema, kind);
    }

    private MappingTarget then(FieldPath.Step step) {
        FieldPath next = path.then(new FieldPath(List.of(step)));
        TypeDef type = declared();
        FieldDef found = type != null && step instanceof FieldPath.Key key ? type.field(key.name()) : null;
        if (found != null) {
            return new MappingTarget(schema, next, schema.bare(found.kind()), found);
        }
        if (kind instanceof Kind.ListOf list && step instanceof FieldPath.Index) {
            return new MappingTarget(schema, next, schema.bare(list.item()), field);
        }
        if (kind instanceof Kind.MapOf map && step instanceof FieldPath.Key) {
            return new MappingTarget(schema, next, schema.bare(map.value()), field);
        }
        if (kind == Kind.Scalar.ANY
                || (type != null
                        && (type.form() == TypeDef.Form.SEALED
                                || !type.subtypes().isEmpty()))) {
            return new MappingTarget(schema, next, Kind.Scalar.ANY, field);
        }
        throw new ValueException(next, "no such field");
    }

    public boolean suits(MappedAspect aspect) {
        TypeDef type = declared();
        if (kind == Kind.Scalar.ANY) {
            return true;
        }
        if (aspect.isText()) {
            return kind == Kind.Scalar.STRING
                    || (type != null && (type.form() == TypeDef.Form.ENUM || type.form() == TypeDef.Form.ASSET));
        }
        return aspect.isPoints() == (kind instanceof Kind.ListOf) && ResolvedMappings.isNumber(leaf());
    }

    /** Its own kind, or that of a list's coordinates. */
    private Kind leaf() {
        if (!(kind instanceof Kind.ListOf)) {
            return kind;
        }
        MappingTarget item = then(new FieldPath.Index(0));
        TypeDef type = item.declared();
        return type != null && type.field("x") != null && type.field("y") != null
                ? item.then(new FieldPath.Key("x")).kind
                : item.kind;
    }

    Kind.Scalar number() {
        return leaf() instanceof Kind.Scalar scalar ? scalar : Kind.Scalar.ANY;
    }

    String angleUnit() {
        Angle.Unit unit = field == null ? null : field.angleUnit();
        return unit == null ? "" : unit.name().toLowerCase(Locale.ROOT);
    }

    boolean isAssetPath() {
        return field != null && field.isAssetPath();
    }
}
