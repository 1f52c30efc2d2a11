package dev.espalier.ecs.internal.scan;

import dev.espalier.ecs.internal.storage.Store;
import java.util.Arrays;
import java.util.List;

/** A test of 64 slots at once. */
public interface Condition {
    /** The slots of this word that pass. Dead slots may pass too. */
    long word(int index);

    /** The words of this page in which a slot might pass. */
    default long summary(int page) {
        return -1;
    }

    /** Called on the world's thread before each pass, count or single test. */
    default void prepare() {}

    /** Whether the answers change only with the versions of the stores that it declared, so that they can be kept. */
    default boolean isStable() {
        return false;
    }

    /** Has a component, which must be enabled unless the view says otherwise. */
    record Has(Store store, boolean evenDisabled) implements Condition {
        @Override
        public long word(int index) {
            return evenDisabled ? store.present().word(index) : store.enabledWord(index);
        }

        @Override
        public long summary(int page) {
            return store.present().summary(page);
        }

        @Override
        public boolean isStable() {
            return true;
        }
    }

    /** Fails another condition. */
    record Not(Condition inner) implements Condition {
        @Override
        public long word(int index) {
            return ~inner.word(index);
        }

        @Override
        public void prepare() {
            inner.prepare();
        }

        @Override
        public boolean isStable() {
            return inner.isStable();
        }
    }

    /** Passes all of some conditions, or any of them. */
    final class Group implements Condition {
        private final boolean all;
        private final Condition[] parts;

        public Group(boolean all, List<Condition> parts) {
            this.all = all;
            this.parts = parts.toArray(Condition[]::new);
        }

        @Override
        public long word(int index) {
            long result = all ? -1 : 0;
            for (Condition part : parts) {
                result = all ? result & part.word(index) : result | part.word(index);
            }
            return result;
        }

        @Override
        public long summary(int page) {
            long result = all ? -1 : 0;
            for (Condition part : parts) {
                result = all ? result & part.summary(page) : result | part.summary(page);
            }
            return result;
        }

        @Override
        public void prepare() {
            for (Condition part : parts) {
                part.prepare();
            }
        }

        @Override
        public boolean isStable() {
            return Arrays.stream(parts).allMatch(Condition::isStable);
        }
    }
}
