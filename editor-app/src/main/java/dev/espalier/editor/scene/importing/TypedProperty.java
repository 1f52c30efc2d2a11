package dev.espalier.editor.scene.importing;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * A custom property's value with its field's description.
 *
 * @param kind as in a schema; empty while it is unknown, as for the items of an empty list
 * @param hints the field's other keys, such as {@code color}
 * @param parts the members of a struct by name, or the items of a list under the empty name
 */
public record TypedProperty(
        String kind, Value value, Value.Struct hints, List<Map.Entry<String, TypedProperty>> parts) {
    private static final String PATH = "assetPath";

    /** A kind cannot be nested without end, so deeper lists go untyped. */
    private static final String MAX_LIST_DEPTH = "list<".repeat(16);

    private static final Set<String> NUMBERS = Set.of("int", "long", "float", "double");
    /** The non-finite numbers, as Tiled writes them. */
    private static final Map<String, Float> NOT_FINITE =
            Map.of("inf", Float.POSITIVE_INFINITY, "-inf", Float.NEGATIVE_INFINITY, "nan", Float.NaN);

    public static TypedProperty of(String kind, Value value) {
        return new TypedProperty(kind, value, ValueTrees.EMPTY, List.of());
    }

    public static TypedProperty of(String text) {
        return of("string", Value.of(text));
    }

    public static TypedProperty of(int number) {
        return of("int", Value.of(number));
    }

    public static TypedProperty of(float number) {
        return of("float", Value.of(number));
    }

    public static TypedProperty of(boolean flag) {
        return of("boolean", Value.of(flag));
    }

    public static TypedProperty text(ImportNode node) {
        return of("string", node.isAbsent() ? Value.ofNull() : Value.of(node.text()));
    }

    public static TypedProperty text(ImportNode node, String otherwise) {
        return of(node.isAbsent() ? otherwise : node.text());
    }

    public static TypedProperty flag(ImportNode node) {
        return of("boolean", Value.of(node.flag(false)));
    }

    public static TypedProperty whole(ImportNode node) {
        if (node.text().isEmpty()) {
            return of("int", Value.ofNull());
        }
        long number = node.whole(-(1L << 53), 1L << 53);
        return of(number == (int) number ? "int" : "long", Value.of(number));
    }

    /** A float, unless that would lose digits. */
    public static TypedProperty decimal(ImportNode node) {
        if (node.text().isEmpty()) {
            return of("float", Value.ofNull());
        }
        Float special = NOT_FINITE.get(node.text().strip().toLowerCase(Locale.ROOT));
        if (special != null) {
            return of("float", Value.of((float) special));
        }
        double number = node.number();
        Value narrow = Value.of((float) number);
        boolean fits = narrow instanceof Num && new BigDecimal(narrow.toString()).doubleValue() == number;
        return fits ? of("float", narrow) : of("double", Value.of(number));
    }

    public static TypedProperty color(ImportNode node) {
        Value color = node.text().isEmpty() ? Value.ofNull() : Value.of(hex(node.color(0)));
        return of("string", color).hinted("color", Value.of(true));
    }

    /** Formats ARGB as {@code #rrggbb} or {@code #rrggbbaa}. */
    public static String hex(int argb) {
        String rgb = String.format(Locale.ROOT, "#%06x", argb & 0xffffff);
        return argb >>> 24 == 0xff ? rgb : rgb + String.format(Locale.ROOT, "%02x", argb >>> 24);
    }

    public static TypedProperty list(List<TypedProperty> items) {
        return list(of("", Value.ofNull()), items);
    }

    /** A list whose items are at least as wide as {@code sample}, of which only the description counts. */
    public static TypedProperty list(TypedProperty sample, List<TypedProperty> items) {
        TypedProperty all = items.stream().reduce(sample, TypedProperty::widen);
        boolean gaps = items.stream().anyMatch(item -> item.value.isNull());
        return new TypedProperty(
                "list<" + (all.kind.startsWith(MAX_LIST_DEPTH) ? "any" : gaps ? optional(all.kind) : all.kind) + ">",
                Value.items(items.stream().map(TypedProperty::value).toList()),
                all.hints,
                items.stream().map(item -> Map.entry("", item)).toList());
    }

    public TypedProperty hinted(String key, Value hint) {
        return hint.isNull() ? this : new TypedProperty(kind, value, hints.with(key, hint), parts);
    }

    public TypedProperty asPath() {
        return hinted(PATH, Value.of(true));
    }

    public boolean isPath() {
        return hints.has(PATH);
    }

    /** Whether it holds nothing, and so says little of its field. */
    boolean isBlank() {
        return value.isNull() || value.equals(Value.of(""));
    }

    /** A description that holds both values. */
    TypedProperty widen(TypedProperty other) {
        boolean same = hints.equals(other.hints) || other.isKindUnknown();
        return new TypedProperty(
                widen(kind, other.kind), value, same ? hints : isKindUnknown() ? other.hints : ValueTrees.EMPTY, parts);
    }

    private boolean isKindUnknown() {
        return kind.isEmpty() || kind.equals("list<>");
    }

    private static String widen(String a, String b) {
        if (a.equals(b) || a.isEmpty() || b.isEmpty()) {
            return a.isEmpty() ? b : a;
        }
        if (a.endsWith("?") || b.endsWith("?")) {
            return optional(widen(a.replaceAll("\\?$", ""), b.replaceAll("\\?$", "")));
        }
        if (a.startsWith("list<") && b.startsWith("list<")) {
            return "list<" + widen(a.substring(5, a.length() - 1), b.substring(5, b.length() - 1)) + ">";
        }
        if (NUMBERS.contains(a) && NUMBERS.contains(b)) {
            return Set.of(a, b).equals(Set.of("int", "long")) ? "long" : "double";
        }
        return "any";
    }

    /** The kind that also takes null. */
    static String optional(String kind) {
        return NUMBERS.contains(kind) || kind.equals("boolean") ? kind + "?" : kind;
    }
}
