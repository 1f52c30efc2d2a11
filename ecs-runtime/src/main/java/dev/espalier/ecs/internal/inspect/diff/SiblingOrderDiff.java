package dev.espalier.ecs.internal.inspect.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds which entities moved, so that dragging one past a hundred siblings is one change. */
public final class SiblingOrderDiff {
    private SiblingOrderDiff() {}

    /**
     * Returns the entities with another parent, and those outside the longest run of siblings that kept their order.
     */
    static Set<String> moved(SceneContents before, SceneContents after) {
        Map<String, Integer> oldRows = new HashMap<>();
        before.entities().keySet().forEach(id -> oldRows.put(id, oldRows.size()));
        Set<String> moved = new HashSet<>();
        Map<@Nullable String, List<String>> stayed = new HashMap<>();
        for (EntityContents now : after.entities().values()) {
            EntityContents was = before.entities().get(now.id());
            if (was != null && Objects.equals(was.parent(), now.parent())) {
                stayed.computeIfAbsent(now.parent(), parent -> new ArrayList<>())
                        .add(now.id());
            } else if (was != null) {
                moved.add(now.id());
            }
        }
        for (List<String> siblings : stayed.values()) {
            boolean[] kept = longestIncreasingSubsequence(siblings.stream()
                    .mapToInt(id -> oldRows.getOrDefault(id, 0))
                    .toArray());
            for (int i = 0; i < kept.length; i++) {
                if (!kept[i]) {
                    moved.add(siblings.get(i));
                }
            }
        }
        return moved;
    }

    /** Marks a longest increasing subsequence of distinct numbers, by patience sorting. */
    public static boolean[] longestIncreasingSubsequence(int[] numbers) {
        int[] tops = new int[numbers.length];
        int[] topAt = new int[numbers.length];
        int[] previous = new int[numbers.length];
        int piles = 0;
        for (int i = 0; i < numbers.length; i++) {
            int pile = -Arrays.binarySearch(tops, 0, piles, numbers[i]) - 1;
            tops[pile] = numbers[i];
            topAt[pile] = i;
            previous[i] = pile == 0 ? -1 : topAt[pile - 1];
            piles = Math.max(piles, pile + 1);
        }
        boolean[] kept = new boolean[numbers.length];
        for (int i = piles == 0 ? -1 : topAt[piles - 1]; i >= 0; i = previous[i]) {
            kept[i] = true;
        }
        return kept;
    }
}
