package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A text preview of an opaque object's plain fields, such as {@code {dps=2, left=3.0}}, read without running its code.
 * In a marker it comes after the object's identity.
 */
public final class OpaquePreview {
    private static final int MAX_FIELDS = 8;
    private static final int MAX_CHARACTERS = 40;
    private static final Pattern MARKED = Pattern.compile("([^\\s@]+@\\p{XDigit}+) \\{");

    /** A subclass's own fields come first, since they say most about it. */
    private static final ClassValue<List<Field>> SHOWN = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> shown = new ArrayList<>();
            for (Class<?> owner = type;
                    owner != null && !LibraryClasses.isPlatform(owner);
                    owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    if (shown.size() < MAX_FIELDS && isPlain(field) && field.trySetAccessible()) {
                        shown.add(field);
                    }
                }
            }
            return List.copyOf(shown);
        }
    };

    private OpaquePreview() {}

    private static boolean isPlain(Field field) {
        Class<?> type = field.getType();
        return !Modifier.isStatic(field.getModifiers())
                && !field.isSynthetic()
                && (type.isPrimitive() || type == String.class || type.isEnum());
    }

    /** With a leading space; empty if the object has no plain field. */
    static String of(Object object) {
        StringJoiner text = new StringJoiner(", ", " {", "}").setEmptyValue("");
        if (object instanceof Enum<?> constant) {
            text.add(constant.name());
        }
        for (Field field : SHOWN.get(object.getClass())) {
            Object held = ReflectiveFields.get(field, object);
            String value = held instanceof Enum<?> constant ? constant.name() : String.valueOf(held);
            boolean brief =
                    value.length() <= MAX_CHARACTERS || value.codePointCount(0, value.length()) <= MAX_CHARACTERS;
            text.add(field.getName() + "="
                    + (brief ? value : value.substring(0, value.offsetByCodePoints(0, MAX_CHARACTERS)) + "..."));
        }
        return text.toString();
    }

    /** A marker's text for a narrow space. If it has a preview, the identity and any outer class are left out. */
    public static String caption(String marker) {
        Matcher marked = MARKED.matcher(marker);
        if (!marked.lookingAt()) {
            return marker;
        }
        String name = marker.substring(0, marker.indexOf('@'));
        return name.replaceFirst("^.*\\$(?=\\D)", "") + marker.substring(marked.end(1));
    }

    /** The value with bare identities, by which an edit finds its objects again however they have changed since. */
    static Value removeFrom(Value value) {
        if (value instanceof Value.Items list) {
            return Value.items(
                    list.items().stream().map(OpaquePreview::removeFrom).toList());
        }
        if (!(value instanceof Value.Struct struct)) {
            return value;
        }
        if (struct.get(ValueTrees.OPAQUE) instanceof Value.Text text) {
            Matcher marked = MARKED.matcher(text.value());
            return marked.lookingAt() ? ObjectEncoder.marker(marked.group(1)) : value;
        }
        Value.Struct.Builder bare = Value.struct();
        struct.fields().forEach((key, field) -> bare.put(key, removeFrom(field)));
        return bare.build();
    }
}
