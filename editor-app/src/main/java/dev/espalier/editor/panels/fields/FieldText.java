package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Formats a value as one line of text, and parses it back. Any value that fits its kind reads back the same. Null is
 * {@code null}; text is in quotes only where it would otherwise read as something else, or has line breaks.
 */
public final class FieldText {
    private static final String NULL = "null";
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,9})?");
    private static final Pattern CHAR_ESCAPE = Pattern.compile("\\\\u\\p{XDigit}{4}");

    private FieldText() {}

    /** Never fails: a value that does not fit its kind is shown as it is. */
    public static String format(Schema schema, Kind kind, Value value) {
        Kind bare = schema.bare(kind);
        if (value instanceof Value.Text text) {
            if (bare == Kind.Scalar.STRING) {
                return needsQuotes(text.value()) ? value.toString() : text.value();
            }
            if (bare == Kind.Scalar.CHAR && text.value().length() == 1) {
                char c = text.value().charAt(0);
                return isVisible(c) ? text.value() : String.format(Locale.ROOT, "\\u%04x", (int) c);
            }
            boolean quoted = hasControls(text.value()) || (bare == Kind.Scalar.ANY && !readsAsText(text.value()));
            return quoted ? value.toString() : text.value();
        }
        LinkTarget link = LinkTarget.of(value);
        if (link != null && bare == Kind.Scalar.ENTITY) {
            return link.toString();
        }
        if (value instanceof Value.Ref ref && bare == Kind.Scalar.ENTITY) {
            return ref.target();
        }
        if (value instanceof Value.Struct struct && bare != Kind.Scalar.ANY) {
            for (String key : List.of(ValueTrees.OPAQUE, ValueTrees.ASSET)) {
                if (struct.get(key) instanceof Value.Text text) {
                    return text.value();
                }
            }
        }
        return value.toString();
    }

    /** Returns the canonical value, or throws {@link ValueException} with a message fit to show beside the field. */
    public static Value parse(Schema schema, Kind kind, String text) {
        Kind bare = schema.bare(kind);
        if (bare instanceof Kind.Opaque) {
            throw problem("this value can only be shown, not edited");
        }
        if (bare == Kind.Scalar.STRING) {
            String inner = unquote(text);
            return Value.of(text.equals(NULL) ? null : inner != null && needsQuotes(inner) ? inner : text);
        }
        if (bare == Kind.Scalar.CHAR && text.length() == 1) {
            return Value.of(text);
        }
        String word = text.strip();
        if ((word.isEmpty() || word.equals(NULL)) && !KindQueries.isPrimitive(kind)) {
            return Value.ofNull();
        }
        return schema.conform(bare, read(schema, bare, word));
    }

    private static Value read(Schema schema, Kind bare, String word) {
        if (bare instanceof Kind.Scalar scalar) {
            return switch (scalar) {
                case BOOLEAN -> flag(word);
                case BYTE, SHORT, INT, LONG -> number(word, "a whole number");
                case FLOAT, DOUBLE -> fraction(word);
                case CHAR ->
                    Value.of(
                            CHAR_ESCAPE.matcher(word).matches()
                                    ? String.valueOf((char) Integer.parseInt(word.substring(2), 16))
                                    : word);
                case STRING, UUID -> Value.of(word);
                case ENTITY -> {
                    LinkTarget link = word.startsWith("/") ? null : LinkTarget.parse(word);
                    yield link != null ? link.toValue() : new Value.Ref(word);
                }
                case ANY -> readsAsText(word) ? Value.of(word) : JsonValueReader.parse(word);
            };
        }
        TypeDef type = KindQueries.typeOf(schema, bare);
        if (type != null && (type.form() == TypeDef.Form.ENUM || type.form() == TypeDef.Form.ASSET)) {
            List<String> alike =
                    type.constants().stream().filter(word::equalsIgnoreCase).toList();
            return Value.of(alike.size() == 1 ? alike.get(0) : word);
        }
        return JsonValueReader.parse(word);
    }

    private static Value flag(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> Value.of(true);
            case "false", "no", "off", "0" -> Value.of(false);
            default -> throw ValueException.expected("true or false", Value.of(word));
        };
    }

    private static Value fraction(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "nan" -> Value.of(Double.NaN);
            case "infinity", "+infinity", "inf", "+inf", "∞" -> Value.of(Double.POSITIVE_INFINITY);
            case "-infinity", "-inf", "-∞" -> Value.of(Double.NEGATIVE_INFINITY);
            default -> number(word, "a number");
        };
    }

    private static Value number(String word, String expected) {
        if (!DECIMAL.matcher(word).matches()) {
            throw word.isEmpty()
                    ? problem("expected " + expected + ", found nothing")
                    : ValueException.expected(expected, Value.of(word));
        }
        BigDecimal exact = new BigDecimal(word);
        // BigDecimal has no negative zero.
        return Num.parse((exact.signum() == 0 && word.startsWith("-") ? "-" : "") + exact);
    }

    /** Whether an untyped value typed like this is a string, and not JSON or an attempt at it. */
    private static boolean readsAsText(String text) {
        if (text.isEmpty() || !text.equals(text.strip()) || "{[\"".indexOf(text.charAt(0)) >= 0) {
            return false;
        }
        return !List.of(NULL, "true", "false").contains(text)
                && !DECIMAL.matcher(text).matches();
    }

    private static boolean needsQuotes(String text) {
        if (text.equals(NULL) || hasControls(text)) {
            return true;
        }
        String inner = unquote(text);
        return inner != null && needsQuotes(inner);
    }

    private static @Nullable String unquote(String text) {
        if (!text.startsWith("\"") || !text.endsWith("\"")) {
            return null;
        }
        try {
            return JsonValueReader.parse(text).asText();
        } catch (ValueException notJson) {
            return null;
        }
    }

    /** Whether a one-line text box would drop some of this text. */
    static boolean hasControls(String text) {
        return text.chars().anyMatch(c -> c < ' ' || c == 0x7f);
    }

    private static boolean isVisible(char c) {
        return !Character.isISOControl(c) && !Character.isSurrogate(c) && Character.isDefined(c);
    }

    private static ValueException problem(String message) {
        return new ValueException(FieldPath.root(), message);
    }
}
