package dev.espalier.ecs;

import dev.espalier.ecs.internal.core.scan.ViewScan;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import dev.espalier.ecs.internal.core.storage.TagStore;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.access.InternalMembers;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;

/**
 * A pass over a {@link View}, with the loop in your code:
 *
 * <pre>{@code
 * try (var c = movers.cursor()) {
 *     while (c.next()) {
 *         c.first().x += c.second().dx;
 *     }
 * }
 * }</pre>
 *
 * <p>Its other methods make sense only after {@link #next} returned true. A cursor that is left open keeps its pools
 * locked until its system returns or the frame ends. The component of an optional type is null where it is absent.
 */
@Opaque
public sealed class Cursor implements AutoCloseable {
    static {
        InternalMembers.registerSetter(Cursor.class, ViewScan.class, (cursor, share) -> cursor.open(share, false));
    }

    private static final @Nullable Object[] NO_PAGE = {};
    private static final char[] NO_OFFSETS = {};

    private final ViewSpec spec;
    final ViewScan.Reader reader = new ViewScan.Reader() {
        @Override
        public void abandon() {
            close();
        }

        @Override
        public int handedOut() {
            return position;
        }

        @Override
        public void cutRun() {
            length = position;
        }
    };

    private boolean writing;
    private @Nullable ViewScan scan;
    char[] offsets = NO_OFFSETS;
    int position;
    int length;
    private int base;
    private int offset;
    // There is one field per type, because an array of pages would cost the hot loop another load and bounds check.
    @Nullable
    Object[] page1 = NO_PAGE;

    @Nullable
    Object[] page2 = NO_PAGE;

    @Nullable
    Object[] page3 = NO_PAGE;

    @Nullable
    Object[] page4 = NO_PAGE;

    @Nullable
    Object[] page5 = NO_PAGE;

    @Nullable
    Object[] page6 = NO_PAGE;

    Cursor(ViewSpec spec) {
        this.spec = spec;
    }

    final boolean isOpen() {
        return scan != null;
    }

    final void open(ViewScan pass, boolean forWriting) {
        scan = pass;
        writing = forWriting && !spec.written.isEmpty();
    }

    /** Moves to the next entity, and says whether there is one. */
    public final boolean next() {
        int at = position;
        if (at >= length) {
            if (!nextRun()) {
                return false;
            }
            at = 0;
        }
        offset = offsets[at];
        position = at + 1;
        return true;
    }

    /** Moves to the start of the next run, or closes the cursor. */
    final boolean nextRun() {
        ViewScan current = scan;
        markVisited();
        position = 0;
        length = current == null ? 0 : current.nextRun();
        if (current == null || length == 0) {
            close();
            return false;
        }
        offsets = current.offsets();
        base = current.page() << SlotBitmap.PAGE_SHIFT;
        page1 = page(0);
        page2 = page(1);
        page3 = page(2);
        page4 = page(3);
        page5 = page(4);
        page6 = page(5);
        return true;
    }

    private @Nullable Object[] page(int term) {
        if (term >= spec.terms.length) {
            return NO_PAGE;
        }
        ComponentStore store = spec.terms[term];
        // The page of a tag, or of disabled components, does not show which entities lack an optional type.
        boolean unsure = (store instanceof TagStore || store.mayBeDisabled()) && spec.optional.contains(store);
        // With no page, each component comes through find, which says whose it is.
        return unsure || spec.world.slots().lookups != null
                ? ComponentStore.noPage()
                : store.page(base >>> SlotBitmap.PAGE_SHIFT);
    }

    private void markVisited() {
        if (writing && scan != null && position > 0) {
            int visited = position;
            position = 0;
            scan.markWritten(visited);
        }
    }

    /** The current entity's {@link Entity#bits()}, without an object. */
    public final long bits() {
        return spec.world.slots().handleInPass(base + offset);
    }

    final long bitsAt(int at) {
        return spec.world.slots().handle(base + at);
    }

    public final Entity entity() {
        return Entity.of(bits());
    }

    /** Ends the pass and unlocks its pools. */
    @Override
    public final void close() {
        if (position > 0 && length > 0 && scan != null && !scan.isShare()) {
            spec.world.scans().setStoppedAt(bitsAt(offsets[position - 1]));
        }
        markVisited();
        position = 0;
        length = 0;
        if (scan != null && !scan.isShare()) {
            spec.world.scans().end(scan);
        }
        scan = null;
    }

    // The view's type arguments name these pools. Null comes out only for a type that the caller made optional.
    @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"})
    final <T> T from(@Nullable Object[] page, int term) {
        Object component = page[offset];
        return (T) (component != null ? component : find(term, offset));
    }

    final @Nullable Object find(int term, int at) {
        ComponentStore store = spec.terms[term];
        int slot = base + at;
        spec.world.slots().noteLookup(slot);
        boolean hidden = !spec.evenDisabled && store.isDisabled(slot) && spec.optional.contains(store);
        return hidden ? null : store.find(slot);
    }

    /** A cursor over one type. */
    @NullUnmarked
    public static sealed class Of1<A> extends Cursor {
        Of1(ViewSpec spec) {
            super(spec);
        }

        /** The component of the view's first type. */
        public final A first() {
            return from(page1, 0);
        }
    }

    /** A cursor over two types. */
    @NullUnmarked
    public static sealed class Of2<A, B> extends Of1<A> {
        Of2(ViewSpec spec) {
            super(spec);
        }

        /** The component of the view's second type. */
        public final B second() {
            return from(page2, 1);
        }
    }

    /** A cursor over three types. */
    @NullUnmarked
    public static sealed class Of3<A, B, C> extends Of2<A, B> {
        Of3(ViewSpec spec) {
            super(spec);
        }

        /** The component of the view's third type. */
        public final C third() {
            return from(page3, 2);
        }
    }

    /** A cursor over four types. */
    @NullUnmarked
    public static sealed class Of4<A, B, C, D> extends Of3<A, B, C> {
        Of4(ViewSpec spec) {
            super(spec);
        }

        /** The component of the view's fourth type. */
        public final D fourth() {
            return from(page4, 3);
        }
    }

    /** A cursor over five types. */
    @NullUnmarked
    public static sealed class Of5<A, B, C, D, E> extends Of4<A, B, C, D> {
        Of5(ViewSpec spec) {
            super(spec);
        }

        /** The component of the view's fifth type. */
        public final E fifth() {
            return from(page5, 4);
        }
    }

    /** A cursor over six types. */
    @NullUnmarked
    public static final class Of6<A, B, C, D, E, F> extends Of5<A, B, C, D, E> {
        Of6(ViewSpec spec) {
            super(spec);
        }

        /** The component of the view's sixth type. */
        public final F sixth() {
            return from(page6, 5);
        }
    }
}
