package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.inspect.diff.SiblingOrderDiff;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Merges three orders of distinct items. The items that neither side moved keep their order, and every other item
 * follows the unmoved item that it follows on its side. The winner matters only if the sides disagree.
 */
public final class OrderMerger {
    private OrderMerger() {}

    /** Returns each kept item of the two sides once. Where both placed an item, the winner's position is used. */
    public static List<String> merge(
            List<String> base, List<String> winner, List<String> loser, Predicate<String> kept) {
        if (winner.equals(loser)) {
            return winner.stream().filter(kept).toList();
        }
        // Most of a long list is usually untouched, at its start and at its end.
        int most = Math.min(base.size(), Math.min(winner.size(), loser.size()));
        int head = 0;
        while (head < most && areAlike(base.get(head), winner.get(head), loser.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < most && areAlike(fromEnd(base, tail), fromEnd(winner, tail), fromEnd(loser, tail))) {
            tail++;
        }
        List<String> merged = new ArrayList<>(base.subList(0, head));
        merged.addAll(middle(
                base.subList(head, base.size() - tail),
                winner.subList(head, winner.size() - tail),
                loser.subList(head, loser.size() - tail),
                kept));
        merged.addAll(base.subList(base.size() - tail, base.size()));
        merged.removeIf(kept.negate());
        return merged;
    }

    private static boolean areAlike(String item, String second, String third) {
        return item.equals(second) && item.equals(third);
    }

    private static String fromEnd(List<String> items, int back) {
        return items.get(items.size() - 1 - back);
    }

    private static List<String> middle(
            List<String> base, List<String> winner, List<String> loser, Predicate<String> kept) {
        Map<String, Integer> places = new HashMap<>();
        base.forEach(item -> places.put(item, places.size()));
        Set<String> stillForWinner = unmoved(places, winner);
        Set<String> stillForLoser = unmoved(places, loser);
        Set<String> inWinner = new HashSet<>(winner);
        Set<String> inLoser = new HashSet<>(loser);
        Predicate<String> anchor = item -> stillForWinner.contains(item) && stillForLoser.contains(item);
        Predicate<String> byWinner =
                item -> inWinner.contains(item) && !(stillForWinner.contains(item) && inLoser.contains(item));
        Predicate<String> byLoser = item -> !(stillForLoser.contains(item) && inWinner.contains(item));
        Map<@Nullable String, List<String>> first = runs(winner, anchor, byWinner.and(kept));
        Map<@Nullable String, List<String>> second = runs(loser, anchor, byLoser.and(kept));
        List<String> merged = new ArrayList<>();
        Consumer<@Nullable String> after = item ->
                interleave(first.getOrDefault(item, List.of()), second.getOrDefault(item, List.of()), byWinner, merged);
        after.accept(null);
        for (String item : winner) {
            if (anchor.test(item)) {
                if (kept.test(item)) {
                    merged.add(item);
                }
                after.accept(item);
            }
        }
        return merged;
    }

    private static Set<String> unmoved(Map<String, Integer> places, List<String> side) {
        List<String> old = side.stream().filter(places::containsKey).toList();
        boolean[] rises = SiblingOrderDiff.longestIncreasingSubsequence(
                old.stream().mapToInt(item -> places.getOrDefault(item, 0)).toArray());
        return IntStream.range(0, rises.length)
                .filter(i -> rises[i])
                .mapToObj(old::get)
                .collect(Collectors.toSet());
    }

    /** What a side placed, by the anchor that it follows. */
    private static Map<@Nullable String, List<String>> runs(
            List<String> side, Predicate<String> anchor, Predicate<String> placed) {
        Map<@Nullable String, List<String>> runs = new HashMap<>();
        String last = null;
        for (String item : side) {
            if (anchor.test(item)) {
                last = item;
            } else if (placed.test(item)) {
                runs.computeIfAbsent(last, first -> new ArrayList<>()).add(item);
            }
        }
        return runs;
    }

    /** Joins two runs at the items that they share. */
    private static void interleave(
            List<String> first, List<String> second, Predicate<String> byWinner, List<String> out) {
        if (second.isEmpty()) {
            out.addAll(first);
            return;
        }
        Set<String> inFirst = new HashSet<>(first);
        Map<String, List<String>> before = new HashMap<>();
        List<String> theirGap = new ArrayList<>();
        for (String item : second) {
            if (inFirst.contains(item)) {
                before.put(item, theirGap);
                theirGap = new ArrayList<>();
            } else if (!byWinner.test(item)) {
                theirGap.add(item);
            }
        }
        List<String> gap = new ArrayList<>();
        for (String item : first) {
            List<String> other = before.get(item);
            if (other == null) {
                gap.add(item);
            } else {
                both(gap, other, out);
                out.add(item);
                gap.clear();
            }
        }
        both(gap, theirGap, out);
    }

    /** Each side's additions stay together, and both people get the same file. */
    private static void both(List<String> one, List<String> other, List<String> out) {
        boolean swap = !one.isEmpty() && !other.isEmpty() && one.get(0).compareTo(other.get(0)) > 0;
        out.addAll(swap ? other : one);
        out.addAll(swap ? one : other);
    }
}
