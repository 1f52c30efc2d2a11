package dev.espalier.ecs.internal.archive.model;

/** Detects Java strings that are not valid Unicode. */
public final class SurrogatePairs {
    private SurrogatePairs() {}

    /** Whether the string holds half a surrogate pair, which has no UTF-8 form. */
    public static boolean hasLone(String text) {
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
                return true;
            }
            i += Character.charCount(c);
        }
        return false;
    }
}
