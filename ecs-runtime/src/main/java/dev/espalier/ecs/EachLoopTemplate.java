package dev.espalier.ecs;

import dev.espalier.ecs.internal.core.scan.ViewScan;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The loop template that {@link EachLoop} copies. A copy only ever takes one arm of its switch, so the JIT drops the
 * others and is left with a counted loop around the inlined callback. It must have no lambda or nested class.
 */
final class EachLoopTemplate extends EachLoop {
    @Override
    // The view's type arguments name its pools. Null comes out only for a type that the caller made optional.
    @SuppressWarnings({"unchecked", "NullAway"})
    int visitRun(Cursor cursor, int types, boolean withEntity, Object action) {
        char[] offsets = cursor.offsets;
        boolean counting = ViewScan.isCounting(offsets);
        int length = cursor.length;
        int arity = withEntity ? types + 1 : types;
        // A callback may cut the run short, or close the cursor by ending the frame.
        for (int i = 0; i < length && cursor.length == length; i++) {
            cursor.position = i + 1;
            int at = counting ? i : offsets[i];
            Object a = types > 0 ? from(cursor, cursor.page1, 0, at) : null;
            Object b = types > 1 ? from(cursor, cursor.page2, 1, at) : null;
            Object c = types > 2 ? from(cursor, cursor.page3, 2, at) : null;
            Object d = types > 3 ? from(cursor, cursor.page4, 3, at) : null;
            Object e = types > 4 ? from(cursor, cursor.page5, 4, at) : null;
            Object f = types > 5 ? from(cursor, cursor.page6, 5, at) : null;
            Object g = null;
            if (withEntity) {
                g = f;
                f = e;
                e = d;
                d = c;
                c = b;
                b = a;
                a = Entity.of(cursor.bitsAt(at));
            }
            switch (arity) {
                case 1 -> ((Consumer<Object>) action).accept(a);
                case 2 -> ((BiConsumer<Object, Object>) action).accept(a, b);
                case 3 -> ((Visitor.Of3<Object, Object, Object>) action).accept(a, b, c);
                case 4 -> ((Visitor.Of4<Object, Object, Object, Object>) action).accept(a, b, c, d);
                case 5 -> ((Visitor.Of5<Object, Object, Object, Object, Object>) action).accept(a, b, c, d, e);
                case 6 ->
                    ((Visitor.Of6<Object, Object, Object, Object, Object, Object>) action).accept(a, b, c, d, e, f);
                default ->
                    ((Visitor.Of7<Object, Object, Object, Object, Object, Object, Object>) action)
                            .accept(a, b, c, d, e, f, g);
            }
        }
        return length;
    }

    // This avoids Cursor.from, whose null test has a single JIT profile for the whole game.
    private static @Nullable Object from(Cursor cursor, @Nullable Object[] page, int term, int at) {
        Object component = page[at];
        return component != null ? component : cursor.find(term, at);
    }
}
