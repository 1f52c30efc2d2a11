package dev.espalier.editor.importing.draft;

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
 */
public record Typed(String kind, Value value, Value.Struct hints) {
    private static final String PATH = "assetPath";
    private static final Value.Struct NO_HINTS = Value.struct().build();

    /** A kind cannot be nested without end, so deeper lists go untyped. */
    private static final String DEEPEST_LIST = "list<".repeat(16);

    private static final Set<String> NUMBERS = Set.of("int", "long", "float", "double");
    /** The non-finite numbers, as Tiled writes them. */
    private static final Map<String, Float> NOT_FINITE =
            Map.of("inf", Float.POSITIVE_INFINITY, "-inf", Float.NEGATIVE_INFINITY, "nan", Float.NaN);

    public static Typed of(String kind, Value value) {
        return new Typed(kind, value, NO_HINTS);
    }

    public static Typed of(String text) {
        return of("string", Value.of(text));
    }

    public static Typed of(int number) {
        return of("int", Value.of(number));
    }

    public static Typed of(float number) {
        return of("float", Value.of(number));
    }

    public static Typed of(boolean flag) {
        return of("boolean", Value.of(flag));
    }

    public static Typed text(Node node) {
        return of("string", node.isAbsent() ? Value.ofNull() : Value.of(node.text()));
    }

    public static Typed text(Node node, String otherwise) {
        return of(node.isAbsent() ? otherwise : node.text());
    }

    public static Typed flag(Node node) {
        return of("boolean", Value.of(node.flag(false)));
    }

    public static Typed whole(Node node) {
        if (node.text().isEmpty()) {
            return of("int", Value.ofNull());
        }
        long number = node.whole(-(1L << 53), 1L << 53);
        return of(number == (int) number ? "int" : "long", Value.of(number));
    }

    /** A float, unless that would lose digits. */
    public static Typed decimal(Node node) {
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

    public static Typed color(Node node) {
        Value color = node.text().isEmpty() ? Value.ofNull() : Value.of(hex(node.color(0)));
        return of("string", color).hinted("color", Value.of(true));
    }

    /** Formats ARGB as {@code #rrggbb} or {@code #rrggbbaa}. */
    public static String hex(int argb) {
        String rgb = String.format(Locale.ROOT, "#%06x", argb & 0xffffff);
        return argb >>> 24 == 0xff ? rgb : rgb + String.format(Locale.ROOT, "%02x", argb >>> 24);
    }

    public static Typed list(List<Typed> items) {
        return list(of("", Value.ofNull()), items);
    }

    /** A list whose items are at least as wide as {@code sample}, of which only the description counts. */
    public static Typed list(Typed sample, List<Typed> items) {
        Typed all = items.stream().reduce(sample, Typed::widen);
        boolean gaps = items.stream().anyMatch(item -> item.value.isNull());
        return new Typed(
                "list<" + (all.kind.startsWith(DEEPEST_LIST) ? "any" : gaps ? optional(all.kind) : all.kind) + ">",
                Value.items(items.stream().map(Typed::value).toList()),
                all.hints);
    }

    public Typed hinted(String key, Value hint) {
        return hint.isNull() ? this : new Typed(kind, value, hints.with(key, hint));
    }

    public Typed asPath() {
        return hinted(PATH, Value.of(true));
    }

    boolean isPath() {
        return hints.has(PATH);
    }

    /** Whether it holds nothing, and so says little of its field. */
    boolean isBlank() {
        return value.isNull() || value.equals(Value.of(""));
    }

    /** A description that holds both values. */
    Typed widen(Typed other) {
        boolean same = hints.equals(other.hints) || other.isUntold();
        return new Typed(widen(kind, other.kind), value, same ? hints : isUntold() ? other.hints : NO_HINTS);
    }

    private boolean isUntold() {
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
