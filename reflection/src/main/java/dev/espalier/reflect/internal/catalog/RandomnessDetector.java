package dev.espalier.reflect.internal.catalog;

/** Detects classes that may use random numbers, without running them. */
final class RandomnessDetector {
    private RandomnessDetector() {}

    /** Whether the code of a class or its superclasses names anything random, or cannot be read. */
    static boolean isMentionedBy(Class<?> type) {
        for (Class<?> at = type; at != null && at.getClassLoader() != null; at = at.getSuperclass()) {
            // Matches Random, random and ThreadLocalRandom.
            if (ClassFileSearch.mentions(at, "andom", true)) {
                return true;
            }
        }
        return false;
    }
}
