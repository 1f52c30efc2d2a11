package dev.espalier.inspector.internal.gdx.entities;

import dev.espalier.inspector.internal.engines.common.NamingField;

/** Makes the labels of objects that have no name. */
public final class GdxLabels {
    private static final int MAX_TEXT = 40;

    private static final ClassValue<String> SHORT_NAMES = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            // getSimpleName can throw for a nested class that another compiler, or a shrinker, has written.
            String own = type.getName().replaceFirst(".*[.$]\\d*", "");
            Class<?> parent = type.getSuperclass();
            return own.isEmpty() && parent != null ? get(parent) : own;
        }
    };

    private GdxLabels() {}

    /** The name without its package and outer classes. An anonymous class goes by its superclass. */
    public static String shortName(Class<?> type) {
        return SHORT_NAMES.get(type);
    }

    /** Such as {@code oak (Image)}, from a field that names the object or else from its art. */
    public static String labelOf(Object object, String kind) {
        String text = NamingField.describe(object);
        return text == null || text.equalsIgnoreCase(kind) ? kind : label(text, kind);
    }

    /** Such as {@code Start (TextButton)}, or only the kind if the text is no short line. */
    public static String label(CharSequence text, String kind) {
        String line = text.length() > MAX_TEXT ? "" : text.toString().strip();
        return line.isEmpty() || line.indexOf('\n') >= 0 ? kind : line + " (" + kind + ")";
    }
}
