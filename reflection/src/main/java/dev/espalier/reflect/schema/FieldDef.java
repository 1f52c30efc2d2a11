package dev.espalier.reflect.schema;

import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.annotation.ShownWhen;
import dev.espalier.reflect.annotation.Spatial;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One field of a {@link TypeDef}: a view of its stored description, whose unknown keys it keeps. */
public final class FieldDef {
    private final Value.Struct stored;
    private final String name;
    private final Kind kind;
    private final Kind accepted;
    private final boolean assetPath;

    FieldDef(Value.Struct stored) {
        this.stored = stored;
        this.name = DescriptionKeys.required(stored, "name", Value::asText);
        this.kind = DescriptionKeys.required(stored, "kind", text -> Kind.parse(text.asText()));
        DescriptionKeys.check(stored, DescriptionKeys::texts, "formerNames");
        DescriptionKeys.check(stored, Value::asDouble, "min", "max", "step");
        DescriptionKeys.check(stored, Value::asText, "tooltip", "angle");
        DescriptionKeys.check(stored, Value::asBoolean, "color", "assetPath", "readOnly", "hidden", "nullItems");
        this.assetPath = DescriptionKeys.flag(stored, "assetPath");
        this.accepted = DescriptionKeys.flag(stored, "nullItems") ? withNullItems(kind) : kind;
    }

    /** The stored name. */
    public String name() {
        return name;
    }

    public Kind kind() {
        return kind;
    }

    /** The kind that values must fit. A {@code List<Integer>} is a list of ints, but unlike an array it takes null. */
    Kind accepted() {
        return accepted;
    }

    private static Kind withNullItems(Kind kind) {
        if (kind instanceof Kind.ListOf list) {
            return new Kind.ListOf(orNull(list.item()));
        }
        if (kind instanceof Kind.SetOf set) {
            return new Kind.SetOf(orNull(set.item()));
        }
        if (kind instanceof Kind.MapOf map) {
            return new Kind.MapOf(
                    map.key() == Kind.Scalar.STRING ? map.key() : orNull(map.key()),
                    orNull(map.value()),
                    map.ordered());
        }
        return kind instanceof Kind.OptionalOf optional ? new Kind.OptionalOf(withNullItems(optional.inner())) : kind;
    }

    private static Kind orNull(Kind item) {
        return item instanceof Kind.Scalar ? new Kind.OptionalOf(item) : withNullItems(item);
    }

    /** The declared default, if there is one; {@link Schema#defaultOf(FieldDef)} always has an answer. */
    public @Nullable Value declaredDefault() {
        return stored.fields().get("default");
    }

    /** Whether only the game's constructor knows the default, so that an omitted field stays omitted. */
    boolean hasUnknownDefault() {
        return DescriptionKeys.flag(stored, "unknownDefault");
    }

    public List<String> formerNames() {
        return DescriptionKeys.texts(stored.get("formerNames"));
    }

    public OptionalDouble min() {
        return number("min");
    }

    public OptionalDouble max() {
        return number("max");
    }

    public OptionalDouble step() {
        return number("step");
    }

    /** The tooltip, or the empty string. */
    public String tooltip() {
        return DescriptionKeys.text(stored, "tooltip");
    }

    /** Whether this is a colour: an ARGB int, a {@code #rrggbb[aa]} string, or an object of r, g, b and a floats. */
    public boolean isColor() {
        return DescriptionKeys.flag(stored, "color");
    }

    /** Whether this string is the path of a file, relative to the scene that holds it. */
    public boolean isAssetPath() {
        return assetPath;
    }

    /** The unit of an angle, or null if this is none. */
    public Angle.@Nullable Unit angleUnit() {
        return switch (DescriptionKeys.text(stored, "angle")) {
            case "degrees" -> Angle.Unit.DEGREES;
            case "radians" -> Angle.Unit.RADIANS;
            default -> null;
        };
    }

    /** What place or extent in the level this is, or null if its declaration does not say. */
    public Spatial.@Nullable Form spatialForm() {
        return switch (DescriptionKeys.text(stored, "spatial")) {
            case "point" -> Spatial.Form.POINT;
            case "path" -> Spatial.Form.PATH;
            case "loop" -> Spatial.Form.LOOP;
            case "area" -> Spatial.Form.AREA;
            case "radius" -> Spatial.Form.RADIUS;
            case "none" -> Spatial.Form.NONE;
            default -> null;
        };
    }

    /** As {@link Spatial#relative}. */
    public boolean isRelative() {
        return DescriptionKeys.flag(stored, "relative");
    }

    /** As {@link Spatial#cell}; 0 if the field does not count cells. */
    public double cellSize() {
        return stored.get("cell") instanceof Num cell && cell.asDouble() > 0 ? cell.asDouble() : 0;
    }

    /** How many items the editor lets a list have. */
    public int maxItems() {
        return stored.get("maxItems") instanceof Num limit ? (int) limit.asDouble() : Integer.MAX_VALUE;
    }

    /** Whether the field applies to this value of the object that declares it, as {@link ShownWhen} says. */
    public boolean appliesTo(Value.Struct owner) {
        if (!(stored.get("shownWhen") instanceof Value.Struct when && when.get("is") instanceof Value.Items wanted)) {
            return true;
        }
        Value found = owner.fields().get(DescriptionKeys.text(when, "field"));
        return found == null
                || wanted.items().contains(found instanceof Value.Text ? found : Value.of(found.toString()));
    }

    public boolean isReadOnly() {
        return DescriptionKeys.flag(stored, "readOnly");
    }

    public boolean isHidden() {
        return DescriptionKeys.flag(stored, "hidden");
    }

    private OptionalDouble number(String key) {
        Value value = stored.get(key);
        return value.isNull() ? OptionalDouble.empty() : OptionalDouble.of(value.asDouble());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FieldDef field && stored.equals(field.stored);
    }

    @Override
    public int hashCode() {
        return stored.hashCode();
    }

    @Override
    public String toString() {
        return name + ": " + kind;
    }
}
