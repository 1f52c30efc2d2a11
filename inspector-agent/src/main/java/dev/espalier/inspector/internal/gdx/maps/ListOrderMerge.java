package dev.espalier.inspector.internal.gdx.maps;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Merges two sets of changes to a list whose items are told apart by identity. */
final class ListOrderMerge {
    private ListOrderMerge() {}

    /** The live list with what differs between base and next. It keeps its own order unless next has changed that. */
    static List<Object> merge(List<Object> base, List<Object> next, List<Object> live) {
        Set<Object> inBase = setOf(base);
        Set<Object> inNext = setOf(next);
        Set<Object> inLive = setOf(live);
        Predicate<Object> added = item -> inNext.contains(item) && !inBase.contains(item);
        if (isSame(only(base, inNext::contains), only(next, inBase::contains))) {
            return inserted(only(live, item -> inBase.contains(item) == inNext.contains(item)), next, added);
        }
        return inserted(
                only(next, added.or(inLive::contains)), live, item -> !inBase.contains(item) && !inNext.contains(item));
    }

    /** Puts each chosen item of the source after the nearest one before it there that the list has. */
    private static List<Object> inserted(List<Object> list, List<Object> source, Predicate<Object> chosen) {
        Set<Object> present = setOf(list);
        IdentityHashMap<@Nullable Object, List<Object>> followers = new IdentityHashMap<>();
        Object anchor = null;
        for (Object item : source) {
            if (chosen.test(item)) {
                followers.computeIfAbsent(anchor, first -> new ArrayList<>()).add(item);
            } else if (present.contains(item)) {
                anchor = item;
            }
        }
        List<Object> result = new ArrayList<>(followers.getOrDefault(null, List.of()));
        for (Object item : list) {
            result.add(item);
            result.addAll(followers.getOrDefault(item, List.of()));
        }
        return result;
    }

    @SuppressWarnings("ReferenceEquality") // A game's own layers and objects may define their own equality.
    static boolean isSame(List<?> one, List<?> other) {
        return one.size() == other.size() && IntStream.range(0, one.size()).allMatch(i -> one.get(i) == other.get(i));
    }

    static List<Object> only(List<Object> items, Predicate<Object> kept) {
        return items.stream().filter(kept).toList();
    }

    static Set<Object> setOf(List<?> items) {
        Set<Object> set = Collections.newSetFromMap(new IdentityHashMap<>());
        set.addAll(items);
        return set;
    }
}
