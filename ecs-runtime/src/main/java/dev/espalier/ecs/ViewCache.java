package dev.espalier.ecs;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cache of the views behind {@code World.each}, so that calling it every frame allocates nothing. */
@SuppressWarnings("unchecked") // A view is found by exactly the classes that it was made from.
final class ViewCache {
    private record Entry(
            @Nullable Class<?> second, @Nullable Class<?> third, View<?, ?> view) {}

    private final World world;
    private final IdentityHashMap<Class<?>, List<Entry>> byFirst = new IdentityHashMap<>();

    ViewCache(World world) {
        this.world = world;
    }

    <A> View1<A> of(Class<A> a) {
        return (View1<A>) find(a, null, null);
    }

    <A, B> View2<A, B> of(Class<A> a, Class<B> b) {
        return (View2<A, B>) find(a, b, null);
    }

    <A, B, C> View3<A, B, C> of(Class<A> a, Class<B> b, Class<C> c) {
        return (View3<A, B, C>) find(a, b, c);
    }

    private View<?, ?> find(Class<?> a, @Nullable Class<?> b, @Nullable Class<?> c) {
        List<Entry> entries = byFirst.computeIfAbsent(a, first -> new ArrayList<>());
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).second() == b && entries.get(i).third() == c) {
                return entries.get(i).view();
            }
        }
        View<?, ?> view = b == null ? world.view(a) : c == null ? world.view(a, b) : world.view(a, b, c);
        entries.add(new Entry(b, c, view));
        return view;
    }
}
