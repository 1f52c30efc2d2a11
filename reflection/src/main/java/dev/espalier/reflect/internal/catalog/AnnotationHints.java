package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.annotation.AssetPath;
import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.annotation.ShownWhen;
import dev.espalier.reflect.annotation.Spatial;
import dev.espalier.reflect.annotation.Step;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Tooltip;
import dev.espalier.reflect.annotation.Version;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The annotation and builder settings of a type, field, method or parameter, as keys of its description. */
public final class AnnotationHints {
    public static final String NAME = "name";
    public static final String FORMER_NAMES = "formerNames";
    public static final String OPAQUE = "opaque";

    private static final List<String> WRITTEN = List.of(
            "version",
            FORMER_NAMES,
            "min",
            "max",
            "step",
            "angle",
            "color",
            "assetPath",
            "spatial",
            "relative",
            "cell",
            "shownWhen",
            "readOnly",
            "hidden",
            "tooltip");

    private final Map<String, Value> values = new HashMap<>();

    AnnotationHints(AnnotatedElement element, @Nullable Map<String, Value> configured) {
        Parameter inConstructor = element instanceof Field field ? KotlinProperties.parameterOf(field) : null;
        Stream.concat(Stream.ofNullable(inConstructor), Stream.of(element))
                .flatMap(place -> Stream.of(place.getDeclaredAnnotations()))
                .forEach(annotation -> read(annotation, element));
        if (configured != null) {
            values.putAll(configured);
        }
    }

    private void read(Object annotation, AnnotatedElement element) {
        if (annotation instanceof StoredName name) {
            values.put(NAME, name(name.value(), element));
        } else if (annotation instanceof FormerNames names) {
            values.put(FORMER_NAMES, texts(List.of(names.value())));
        } else if (annotation instanceof Version version) {
            values.put("version", version(version.value(), element));
        } else if (annotation instanceof Range range) {
            values.putAll(range(range.min(), range.max(), element));
        } else if (annotation instanceof Step step) {
            values.put("step", step(step.value(), element));
        } else if (annotation instanceof Tooltip tooltip) {
            values.put("tooltip", Value.of(tooltip.value()));
        } else if (annotation instanceof Angle angle) {
            values.put("angle", angle(angle.value()));
        } else if (annotation instanceof Color) {
            values.put("color", Value.of(true));
        } else if (annotation instanceof AssetPath) {
            values.put("assetPath", Value.of(true));
        } else if (annotation instanceof Spatial spatial) {
            values.putAll(spatial(spatial.value(), spatial.relative(), spatial.cell(), element));
        } else if (annotation instanceof ShownWhen when) {
            values.put("shownWhen", shownWhen(when.field(), List.of(when.is())));
        } else if (annotation instanceof ReadOnly) {
            values.put("readOnly", Value.of(true));
        } else if (annotation instanceof Hidden) {
            values.put("hidden", Value.of(true));
        } else if (annotation instanceof Opaque) {
            values.put(OPAQUE, Value.of(true));
        }
    }

    public static Value name(String name, Object owner) {
        boolean reserved = name.startsWith("$") || name.chars().anyMatch(c -> "<>,?".indexOf(c) >= 0);
        require(
                !name.isEmpty() && name.equals(name.strip()) && !reserved,
                owner,
                "\"" + name
                        + "\" cannot be a stored name, which is not blank, does not start with $ and has none of < > ,"
                        + " ?");
        return Value.of(name);
    }

    public static Value version(int version, Object owner) {
        require(version >= 1, owner, "a version starts at 1, found " + version);
        return Value.of(version);
    }

    public static Map<String, Value> range(double min, double max, Object owner) {
        require(min <= max, owner, "the range " + min + " to " + max + " is empty");
        return Map.of("min", number(min), "max", number(max));
    }

    public static Value step(double step, Object owner) {
        require(step > 0 && Double.isFinite(step), owner, "a step is above 0, found " + step);
        return number(step);
    }

    public static Value angle(Angle.Unit unit) {
        return Value.of(unit.name().toLowerCase(Locale.ROOT));
    }

    public static Map<String, Value> spatial(Spatial.Form form, boolean relative, double cell, Object owner) {
        require(cell >= 0 && Double.isFinite(cell), owner, "a cell's size is 0 or more, found " + cell);
        return Map.of(
                "spatial", Value.of(form.name().toLowerCase(Locale.ROOT)),
                "relative", relative ? Value.of(true) : Value.ofNull(),
                "cell", cell > 0 ? number(cell) : Value.ofNull());
    }

    public static Value shownWhen(String field, List<String> values) {
        return Value.struct().put("field", field).put("is", texts(values)).build();
    }

    public static Value texts(List<String> texts) {
        return Value.items(texts.stream().map(Value::of).toList());
    }

    private static Value number(double number) {
        if (Double.isInfinite(number)) {
            return Value.ofNull();
        }
        return number == Math.rint(number) && Math.abs(number) < 1e15 ? Value.of((long) number) : Value.of(number);
    }

    private static void require(boolean holds, Object owner, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(owner + ": " + problem);
        }
    }

    String nameOr(String javaName) {
        return values.get(NAME) instanceof Value.Text name ? name.value() : javaName;
    }

    List<String> formerNames() {
        return values.get(FORMER_NAMES) instanceof Value.Items names
                ? names.items().stream().map(Value::asText).toList()
                : List.of();
    }

    int version() {
        return values.getOrDefault("version", Value.of(1)).asInt();
    }

    boolean isOpaque() {
        return values.containsKey(OPAQUE);
    }

    /** The keys that go into a description, always in one order. */
    Value.Struct written() {
        Value.Struct.Builder out = Value.struct();
        for (String key : WRITTEN) {
            Value value = values.get(key);
            if (value != null && !value.isNull()) {
                out.put(key, value);
            }
        }
        return out.build();
    }
}
