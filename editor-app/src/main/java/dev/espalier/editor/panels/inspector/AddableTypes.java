package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.reflect.internal.values.NameSuggestions;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The types that can be added, best match first. */
final class AddableTypes {
    private static final Pattern NEW_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*(\\.[\\p{L}_][\\p{L}\\p{N}_]*)*");

    /** A type to add, by the name that edits use. */
    record Offer(String name, String detail, boolean isNew) {}

    private AddableTypes() {}

    /**
     * Types that only ever appear inside others come last.
     *
     * @param present names to leave out
     * @param pools the types that some entity has had
     * @param untyped offers the text as a new untyped component, if it names nothing yet
     */
    static List<Offer> search(Schema schema, String typed, Set<String> present, Set<String> pools, boolean untyped) {
        String text = typed.strip();
        String wanted = text.toLowerCase(Locale.ROOT);
        Set<String> nested = nestedTypes(schema);
        List<Offer> offers = new ArrayList<>(schema.types().stream()
                .filter(type -> !type.isHidden()
                        && !BuiltInComponent.covers(type)
                        && !type.isOpen()
                        && !NameSuggestions.isOfPlatform(type.name())
                        && !NameSuggestions.isOfBox2d(type.name())
                        && !NameSuggestions.isOfScene2d(type.name())
                        && !SharedObjects.is(type)
                        && type.form() != TypeDef.Form.ASSET
                        && !(type.kind() instanceof Kind.Opaque))
                .filter(type -> !present.contains(schema.nameOf(type)) && rank(type, wanted) >= 0)
                .sorted(Comparator.<TypeDef>comparingInt(type -> rank(type, wanted))
                        .thenComparing(type -> nested.contains(type.name()) && !pools.contains(schema.nameOf(type)))
                        .thenComparing(schema::nameOf, String.CASE_INSENSITIVE_ORDER))
                .map(type -> new Offer(schema.nameOf(type), detail(type), false))
                .toList());
        if (untyped
                && NEW_NAME.matcher(text).matches()
                && schema.candidates(text).isEmpty()
                && !present.contains(text)) {
            offers.add(new Offer(text, "new, untyped", true));
        }
        return offers;
    }

    /** Whether the text could be the short name of a type. */
    static boolean isTypeName(String text) {
        return NEW_NAME.matcher(text).matches() && !text.contains(".");
    }

    /** The names that hold some text, in any case; an exact match comes first. */
    static List<String> containing(List<String> names, String text) {
        return names.stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT)))
                .sorted(Comparator.comparing(name -> !name.equals(text)))
                .toList();
    }

    /** Lower is better, and -1 is no match. */
    private static int rank(TypeDef type, String wanted) {
        String name = type.shortName().toLowerCase(Locale.ROOT);
        if (name.startsWith(wanted)) {
            return name.equals(wanted) ? 0 : 1;
        }
        String initials = type.shortName().replaceAll("\\p{Ll}", "").toLowerCase(Locale.ROOT);
        if (name.contains(wanted) || initials.startsWith(wanted)) {
            return 2;
        }
        return wanted.contains(".") && type.name().toLowerCase(Locale.ROOT).contains(wanted) ? 3 : -1;
    }

    private static String detail(TypeDef type) {
        if (type.isTag()) {
            return "tag";
        }
        return type.form() == TypeDef.Form.STRUCT
                ? type.tooltip()
                : type.form().name().toLowerCase(Locale.ROOT);
    }

    private static Set<String> nestedTypes(Schema schema) {
        Set<String> names = new HashSet<>();
        for (TypeDef type : schema.types()) {
            names.addAll(type.cases());
            names.addAll(type.subtypes());
            type.fields().forEach(field -> KindQueries.eachName(field.kind(), names::add));
        }
        return names;
    }
}
