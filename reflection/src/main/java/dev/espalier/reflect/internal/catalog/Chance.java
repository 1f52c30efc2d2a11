package dev.espalier.reflect.internal.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Tells which classes may draw random numbers, without running them. */
final class Chance {
    private Chance() {}

    /** Whether the code of a class or its superclasses names anything random, or cannot be read. */
    static boolean isMentionedBy(Class<?> type) {
        for (Class<?> at = type; at != null && at.getClassLoader() != null; at = at.getSuperclass()) {
            try (InputStream in = at.getResourceAsStream("/" + at.getName().replace('.', '/') + ".class")) {
                // Random, random and ThreadLocalRandom alike, among the names that the class file spells out.
                if (in == null || new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).contains("andom")) {
                    return true;
                }
            } catch (IOException e) {
                return true;
            }
        }
        return false;
    }
}
