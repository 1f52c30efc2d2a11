package dev.espalier.editor.panels.fields;

import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Converts the three stored forms of a colour to and from ARGB. */
public final class ColorValues {
    private static final Pattern HEX = Pattern.compile("#?(\\p{XDigit}{3}|\\p{XDigit}{6}|\\p{XDigit}{8})");
    // From the lowest byte of an ARGB int to the highest.
    private static final List<String> CHANNELS = List.of("b", "g", "r", "a");
    private static final int FULL = 255;

    private ColorValues() {}

    static boolean hasChannels(TypeDef type) {
        return CHANNELS.stream().allMatch(name -> {
            FieldDef field = type.field(name);
            return field == null ? name.equals("a") : KindQueries.isNumber(field.kind());
        });
    }

    /** The colour that a value stands for, if any. */
    public static OptionalInt argb(FieldShape shape, Value value) {
        if (value instanceof Value.Text text) {
            return HEX.matcher(text.value()).matches() ? OptionalInt.of(parse(text.value())) : OptionalInt.empty();
        }
        TypeDef type = shape.type();
        if (type == null || !(value instanceof Value.Struct struct)) {
            return value instanceof Num ? OptionalInt.of(value.asInt()) : OptionalInt.empty();
        }
        int argb = 0;
        for (int i = 0; i < CHANNELS.size(); i++) {
            FieldDef field = type.field(CHANNELS.get(i));
            argb |= (field == null ? FULL : channel(field, struct.get(field.name()))) << (8 * i);
        }
        return OptionalInt.of(argb);
    }

    private static int channel(FieldDef field, Value value) {
        double level = value instanceof Num ? Double.parseDouble(value.toString()) : 0;
        if (field.kind() == Kind.Scalar.BYTE) {
            return (int) level & FULL;
        }
        return (int) Math.max(0, Math.min(FULL, Math.round(KindQueries.isWhole(field.kind()) ? level : level * FULL)));
    }

    /** The colour in the form of {@code old}. A channel that looks the same keeps its exact value. */
    public static Value stored(FieldShape shape, Value old, int argb) {
        TypeDef type = shape.type();
        if (type == null) {
            return shape.kind() == Kind.Scalar.STRING ? Value.of(hex(argb)) : Value.of(argb);
        }
        Value.Struct color = old.asStruct();
        for (int i = 0; i < CHANNELS.size(); i++) {
            FieldDef field = type.field(CHANNELS.get(i));
            int level = (argb >>> (8 * i)) & FULL;
            if (field != null && channel(field, color.get(field.name())) != level) {
                int whole = field.kind() == Kind.Scalar.BYTE ? (byte) level : level;
                color = color.with(
                        field.name(),
                        KindQueries.isWhole(field.kind()) ? Value.of(whole) : Value.of(level / (float) FULL));
            }
        }
        return color;
    }

    /** {@code #rrggbb}, or {@code #rrggbbaa} unless it is opaque. */
    static String hex(int argb) {
        String rgba = String.format(Locale.ROOT, "#%08x", Integer.rotateLeft(argb, 8));
        return argb >>> 24 == FULL ? rgba.substring(0, 7) : rgba;
    }

    static int parse(String typed) {
        String text = typed.strip();
        if (!HEX.matcher(text).matches()) {
            throw ValueException.expected("a colour such as #ff8800 or #ff880080", Value.of(text));
        }
        return ArgbColors.parse(text.startsWith("#") ? text : "#" + text);
    }
}
