package dev.espalier.ecs.internal.core.scan;

import dev.espalier.ecs.internal.access.ComponentFilter;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A test of 64 slots at once. */
public interface SlotCondition {
    /** The slots of this word that pass. Dead slots may pass too. */
    long word(int index);

    /** The words of this page in which a slot might pass. */
    default long summary(int page) {
        return -1;
    }

    /** The same test in terms of component classes; null if it asks for anything else. */
    default @Nullable ComponentFilter asFilter() {
        return null;
    }

    /** Called on the world's thread before each pass, count or single test. */
    default void prepare() {}

    /** Whether the answers change only with the versions of the stores that it declared, so that they can be kept. */
    default boolean isStable() {
        return false;
    }

    /** Has a component, which must be enabled unless the view says otherwise. */
    record Has(ComponentStore store, boolean evenDisabled) implements SlotCondition {
        @Override
        public @Nullable ComponentFilter asFilter() {
            Class<?> type = store.binding().javaType();
            return type == null ? null : new ComponentFilter.Has(type);
        }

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
    record Not(SlotCondition inner) implements SlotCondition {
        @Override
        public @Nullable ComponentFilter asFilter() {
            ComponentFilter filter = inner.asFilter();
            return filter == null ? null : new ComponentFilter.Not(filter);
        }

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
    final class Group implements SlotCondition {
        private final boolean all;
        private final SlotCondition[] parts;

        public Group(boolean all, List<SlotCondition> parts) {
            this.all = all;
            this.parts = parts.toArray(SlotCondition[]::new);
        }

        @Override
        public @Nullable ComponentFilter asFilter() {
            List<ComponentFilter> filters = Arrays.stream(parts)
                    .map(SlotCondition::asFilter)
                    .filter(Objects::nonNull)
                    .toList();
            return filters.size() < parts.length ? null : new ComponentFilter.Group(all, filters);
        }

        @Override
        public long word(int index) {
            long result = all ? -1 : 0;
            for (SlotCondition part : parts) {
                result = all ? result & part.word(index) : result | part.word(index);
            }
            return result;
        }

        @Override
        public long summary(int page) {
            long result = all ? -1 : 0;
            for (SlotCondition part : parts) {
                result = all ? result & part.summary(page) : result | part.summary(page);
            }
            return result;
        }

        @Override
        public void prepare() {
            for (SlotCondition part : parts) {
                part.prepare();
            }
        }

        @Override
        public boolean isStable() {
            return Arrays.stream(parts).allMatch(SlotCondition::isStable);
        }
    }
}
