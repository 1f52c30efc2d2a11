package dev.espalier.reflect.internal.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Searches a class's file, which runs none of its code. */
final class ClassFiles {
    private ClassFiles() {}

    /** Whether the file spells out this text; {@code unreadable} if there is no file to read. */
    static boolean mentions(Class<?> type, String text, boolean unreadable) {
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return in == null ? unreadable : new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).contains(text);
        } catch (IOException e) {
            return unreadable;
        }
    }
}
