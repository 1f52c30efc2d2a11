package dev.espalier.ecs.internal.scan;

import dev.espalier.ecs.internal.storage.Bits;
import java.util.List;

/** A test of 64 slots at once. */
public sealed interface Condition {
    /** The slots of this word that pass. Dead slots may pass too. */
    long word(int index);

    /** The words of this page in which a slot might pass. */
    long summary(int page);

    /** Has a component. */
    record Has(Bits present) implements Condition {
        @Override
        public long word(int index) {
            return present.word(index);
        }

        @Override
        public long summary(int page) {
            return present.summary(page);
        }
    }

    /** Fails another condition. */
    record Not(Condition inner) implements Condition {
        @Override
        public long word(int index) {
            return ~inner.word(index);
        }

        @Override
        public long summary(int page) {
            return -1;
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
    }
}
