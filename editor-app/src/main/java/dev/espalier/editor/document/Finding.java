package dev.espalier.editor.document;

import org.jspecify.annotations.Nullable;

/**
 * Something that was wrong in a load, or left out of a save.
 *
 * @param place where it is, in words
 * @param entity the handle to jump to, where one is known
 */
public record Finding(
        boolean error,
        String message,
        String place,
        @Nullable String entity) {}
