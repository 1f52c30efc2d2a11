package dev.espalier.reflect.internal.catalog;

/** Detects classes that may use random numbers, without running them. */
final class RandomnessDetector {
    /** Every open file has a registry of its own, which would otherwise read the same class files again. */
    private static final ClassValue<Boolean> MENTIONS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            // Matches Random, random and ThreadLocalRandom.
            return ClassFileSearch.mentions(type, "andom", true);
        }
    };

    private RandomnessDetector() {}

    /** Whether the code of a class or its superclasses names anything random, or cannot be read. */
    static boolean isMentionedBy(Class<?> type) {
        for (Class<?> at = type; at != null && at.getClassLoader() != null; at = at.getSuperclass()) {
            if (MENTIONS.get(at)) {
                return true;
            }
        }
        return false;
    }
}
