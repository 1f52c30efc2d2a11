package dev.espalier.editor.panels.tables.console;

import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The completions that may follow some query text.
 *
 * @param start where the word begins that a choice replaces
 */
record QueryCompletions(int start, List<Choice> choices) {
    private static final String NAME = "(?:`[^`]*`|\\p{javaJavaIdentifierPart}+)";
    private static final String SUBJECT = NAME + "(?:\\." + NAME + "|\\[[^\\]]*])*";
    private static final Pattern MEMBER = Pattern.compile("(" + SUBJECT + ")\\.$");
    private static final Pattern OPERAND = Pattern.compile("(" + SUBJECT + ")\\s*(?:[<>=!]?=|[<>~])\\s*$");
    private static final Pattern STEP = Pattern.compile(NAME + "|\\[[^\\]]*]");
    private static final Pattern CLOSED_QUOTES =
            Pattern.compile("\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'|`[^`]*`");
    private static final int LOOK_BACK = 200;

    record Choice(String text, String detail) {}

    /** {@code words} are what a term may start with, besides a type. */
    static QueryCompletions after(String typed, Schema schema, List<Choice> words) {
        int start = typed.length();
        while (start > 0 && Character.isJavaIdentifierPart(typed.charAt(start - 1))) {
            start--;
        }
        if (CLOSED_QUOTES.matcher(typed).replaceAll("").matches("(?s).*[\"'`].*")) {
            return new QueryCompletions(start, List.of());
        }
        String word = typed.substring(start);
        String lower = word.toLowerCase(Locale.ROOT);
        List<Choice> fitting = candidates(typed.substring(Math.max(0, start - LOOK_BACK), start), schema, words)
                .filter(choice -> choice.text.toLowerCase(Locale.ROOT).contains(lower))
                .sorted(Comparator.comparing((Choice choice) -> !choice.text.startsWith(word))
                        .thenComparing(
                                choice -> !choice.text.toLowerCase(Locale.ROOT).startsWith(lower)))
                .toList();
        boolean whole = fitting.stream().anyMatch(choice -> choice.text.equals(word));
        return new QueryCompletions(start, whole ? List.of() : fitting);
    }

    private static Stream<Choice> candidates(String before, Schema schema, List<Choice> words) {
        Matcher member = MEMBER.matcher(before);
        if (member.find()) {
            Kind kind = kindOf(member.group(1), schema);
            if (kind instanceof Kind.ListOf || kind instanceof Kind.SetOf) {
                return Stream.of(new Choice("length", "int"));
            }
            return fields(kind, schema)
                    .filter(field -> !field.isHidden()
                            && FieldPath.root().key(field.name()).toString().equals(field.name()))
                    .map(field ->
                            new Choice(field.name(), field.kind().toString().replaceAll("[\\w$]+\\.", "")));
        }
        Matcher operand = OPERAND.matcher(before);
        if (operand.find()) {
            Kind kind = kindOf(operand.group(1), schema);
            TypeDef type = kind == null ? null : KindQueries.typeOf(schema, kind);
            List<String> values = kind == Kind.Scalar.BOOLEAN
                    ? List.of("true", "false")
                    : type == null ? List.of() : type.constants();
            return values.stream().map(value -> new Choice(value.matches(NAME) ? value : QueryText.quote(value), ""));
        }
        return Stream.concat(
                schema.types().stream()
                        .filter(type -> !type.isHidden())
                        .map(type -> new Choice(QueryText.typeName(schema.nameOf(type)), type.tooltip()))
                        .sorted(Comparator.comparing(Choice::text)),
                words.stream());
    }

    /** The kind of {@code Type.field[0].field}, without its wrappers; null if the schema does not say. */
    static @Nullable Kind kindOf(String subject, Schema schema) {
        List<String> steps = STEP.matcher(subject)
                .results()
                .map(step -> step.group().replace("`", ""))
                .toList();
        List<TypeDef> named = steps.isEmpty() ? List.of() : schema.candidates(steps.get(0));
        Kind kind = named.size() == 1 ? schema.bare(new Kind.Named(named.get(0).name())) : null;
        for (int i = 1; i < steps.size() && kind != null; i++) {
            Kind inner = inside(kind, steps.get(i), schema);
            kind = inner == null ? null : schema.bare(inner);
        }
        return kind;
    }

    private static @Nullable Kind inside(Kind kind, String step, Schema schema) {
        if (kind instanceof Kind.ListOf list) {
            return list.item();
        }
        if (kind instanceof Kind.SetOf set) {
            return set.item();
        }
        if (kind instanceof Kind.MapOf map) {
            return map.value();
        }
        return fields(kind, schema)
                .filter(field -> field.name().equals(step))
                .findFirst()
                .map(FieldDef::kind)
                .orElse(null);
    }

    private static Stream<FieldDef> fields(@Nullable Kind kind, Schema schema) {
        return Stream.ofNullable(kind == null ? null : KindQueries.typeOf(schema, kind))
                .flatMap(type -> Stream.concat(
                        Stream.of(type), type.cases().stream().flatMap(name -> Stream.ofNullable(schema.find(name)))))
                .flatMap(type -> type.fields().stream())
                .distinct();
    }
}
