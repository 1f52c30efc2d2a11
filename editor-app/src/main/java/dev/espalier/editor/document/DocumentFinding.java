package dev.espalier.editor.document;

import org.jspecify.annotations.Nullable;

/**
 * Something that was wrong in a load, or left out of a save.
 *
 * @param place where it is, in words
 * @param entity the handle to jump to, where one is known
 * @param component the one to show on that entity, where one is known
 * @param loss whether a load left something out, which a save would take out of the file
 */
public record DocumentFinding(
        boolean error,
        String message,
        String place,
        @Nullable String entity,
        @Nullable String component,
        boolean loss) {
    /** The operation of reading a file, for {@link EditorDocument#found}. */
    public static final String LOAD = "load";

    /** The operation of reading a file again, after another program changed it. */
    public static final String RELOAD = "reload";

    public DocumentFinding(boolean error, String message, String place, @Nullable String entity) {
        this(error, message, place, entity, null, false);
    }
}
